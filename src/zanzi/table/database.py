"""The SQLite file: one owner, one lock, and transactions that are on the disk when they end."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import resources
from pathlib import Path
from typing import Any

from zanzi.table.refusals import Broken

FORMAT_VERSION = 1
FILE_NAME = "zanzi.sqlite3"
DISK_REMEDY = "Check that the disk has room and can be written, then try again."


class Database:
    def __init__(self, folder: Path) -> None:
        self.lock = threading.RLock()  # the table's one lock
        self.when_committed: Callable[[], None] = lambda: None
        self._undo: list[Callable[[], object]] | None = None
        file = folder / FILE_NAME
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                file, 0, isolation_level=None, check_same_thread=False
            )
        except (OSError, sqlite3.Error) as error:
            raise Broken(
                f"Cannot open {file}: {error}.", "Choose another folder with --data."
            ) from error
        try:
            self._prepare(file)
        except BaseException:
            self._connection.close()
            raise

    def _prepare(self, file: Path) -> None:
        try:
            # Exclusive: a second Zanzi is refused, and the lock dies with this process.
            self._connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            (version,) = self._connection.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise Broken(
                    f"{file} comes from a later Zanzi (format {version}).", "Upgrade Zanzi."
                )
            self._connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; BEGIN EXCLUSIVE; COMMIT;"
            )
            if version == 0:
                schema = resources.files("zanzi.table").joinpath("schema.sql").read_text("utf-8")
                self._connection.executescript(f"BEGIN; {schema} COMMIT;")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Broken(
                    f"Another Zanzi is using {file.parent}.",
                    "Stop it, or choose another folder with --data.",
                ) from error
            raise Broken(
                f"Cannot open {file}: {error}.",
                "If it is damaged, put a copy in its place, or move it away to start afresh.",
            ) from error

    def run(self, statement: str, *values: object) -> list[Any]:
        with self.lock:
            try:
                return self._connection.execute(statement, values).fetchall()
            except sqlite3.Error as error:
                what = (
                    "The game is not being saved"
                    if self._undo is not None
                    else "The games cannot be read"
                )
                raise Broken(f"{what}: {error}.", DISK_REMEDY) from error

    def value(self, statement: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.run(statement, *values)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self, if_lost: Callable[[], object] = lambda: None) -> Iterator[None]:
        """An inner one joins the outer. `if_lost` puts memory right when nothing was saved."""
        with self.lock:
            if self._undo is not None:
                self._undo.append(if_lost)
                yield
                return
            self._undo = [if_lost]
            try:
                self.run("BEGIN IMMEDIATE")
                yield
                self.run("COMMIT")
            except BaseException:
                for undo in self._undo:
                    undo()
                if self._connection.in_transaction:
                    self.run("ROLLBACK")
                raise
            finally:
                self._undo = None
            self.when_committed()

    def close(self) -> None:
        with self.lock:
            self._connection.close()
