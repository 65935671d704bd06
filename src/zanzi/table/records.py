"""All that one data folder holds."""

import secrets
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from zanzi.table.corrections import Corrections
from zanzi.table.database import Database
from zanzi.table.feed import Feed
from zanzi.table.matches import Matches
from zanzi.table.receipts import Receipts
from zanzi.table.throws import Throws


def new_id() -> str:
    return secrets.token_hex(8)


class Records:
    def __init__(
        self, folder: Path, now: Callable[[], datetime] = lambda: datetime.now(UTC)
    ) -> None:
        self.folder, self.now = folder, now
        self.database = Database(folder)
        self.lock, self.transaction = self.database.lock, self.database.transaction
        self.feed = Feed(self.database)
        self.matches = Matches(self.database, self.feed, now)
        self.throws = Throws(self.database, self.feed)
        self.corrections = Corrections(self.database)
        self.receipts = Receipts(self.database)
