"""Every attempt of the tower, with its photograph."""

import numpy as np
from pydantic import BaseModel

from zanzi.dice import DiceSet
from zanzi.table import documents
from zanzi.table.database import Database
from zanzi.table.feed import Feed
from zanzi.table.refusals import NotNow, Unknown
from zanzi.tower.stillness import THUMBNAIL
from zanzi.vision.crops import Picture


class Attempt(BaseModel):
    throw: documents.Throw
    wanted: DiceSet
    shaken: DiceSet

    def becomes(
        self, status: documents.ThrowStatus, reason: str | None = None, **more: object
    ) -> "Attempt":
        throw = self.throw.model_copy(update={"status": status, "reason": reason, **more})
        return self.model_copy(update={"throw": throw})

    @property
    def is_open(self) -> bool:
        return self.throw.status in ("shaking", "unread")


class Throws:
    def __init__(self, database: Database, feed: Feed) -> None:
        self._database, self._feed = database, feed

    def add(self, attempt: Attempt, before: Picture) -> None:
        throw = attempt.throw
        with self._database.transaction():
            self._database.run(
                "INSERT INTO throws VALUES (NULL, ?, ?, 1, ?, ?, ?)",
                throw.id, throw.match, throw.hidden, attempt.model_dump_json(), before.tobytes(),
            )  # fmt: skip

    def update(self, attempt: Attempt, jpeg: bytes | None = None) -> None:
        with self._database.transaction():
            self._database.run(
                "UPDATE throws SET open = ?, attempt = ?, before = iif(?, before, NULL) "
                "WHERE id = ?",
                attempt.is_open, attempt.model_dump_json(), attempt.is_open, attempt.throw.id,
            )  # fmt: skip
            if jpeg:
                self._database.run("REPLACE INTO photos VALUES (?, ?)", attempt.throw.id, jpeg)
            if not attempt.is_open:
                self._feed.publish("throw", attempt.throw.public)

    def open_attempt(self) -> Attempt | None:
        return self._first("open")

    def latest(self, match_id: str | None) -> Attempt | None:
        """Of that match, or outside any."""
        return self._first("match IS ? ORDER BY serial DESC LIMIT 1", match_id)

    def in_the_chamber(self) -> Attempt | None:
        return self._first("1 ORDER BY serial DESC LIMIT 1")

    def since(self, serial: int, limit: int) -> list[tuple[int, Attempt]]:
        """Attempts of any status with their serials, oldest first."""
        rows = self._database.run(
            "SELECT serial, attempt, hidden FROM throws WHERE serial > ? ORDER BY serial LIMIT ?",
            serial, limit,
        )  # fmt: skip
        found = [(n, Attempt.model_validate_json(text)) for n, text, _ in rows]
        for (_, attempt), row in zip(found, rows, strict=True):
            attempt.throw.hidden = bool(row[2])
        return found

    def before(self, attempt: Attempt) -> Picture:
        pixels = self._database.value("SELECT before FROM throws WHERE id = ?", attempt.throw.id)
        return np.frombuffer(pixels, np.uint8).reshape(THUMBNAIL[::-1])

    def document(self, throw_id: str) -> documents.Throw:
        if attempt := self._first("id = ?", throw_id):
            return attempt.throw.public
        raise Unknown(f"There is no throw {throw_id!r}.")

    def photo(self, throw_id: str) -> bytes:
        if self.document(throw_id).hidden:
            raise NotNow("This throw is hidden until the game reveals it.")
        if jpeg := self._database.value("SELECT jpeg FROM photos WHERE throw = ?", throw_id):
            return bytes(jpeg)
        raise Unknown("This attempt ended before a photograph was taken.")

    def _first(self, where: str, *values: object) -> Attempt | None:
        for text, hidden in self._database.run(
            f"SELECT attempt, hidden FROM throws WHERE {where}", *values
        ):
            attempt = Attempt.model_validate_json(text)
            attempt.throw.hidden = bool(hidden)
            return attempt
        return None
