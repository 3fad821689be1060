"""Opening the store, and its transactions."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from pbem.errors import Problem
from pbem.store.careers import Careers
from pbem.store.clocks import Clocks
from pbem.store.codes import Codes
from pbem.store.correspondence import Correspondence
from pbem.store.games import Games
from pbem.store.inbound import Inbound
from pbem.store.ladders import Ladders
from pbem.store.offers import Offers
from pbem.store.outbox import Outbox
from pbem.store.players import Players
from pbem.store.schema import MIGRATIONS
from pbem.store.seats import Seats
from pbem.store.series import AllSeries
from pbem.store.snapshots import Snapshots
from pbem.store.strangers import Strangers
from pbem.store.tallies import Tallies


class Marks:
    """Small named values, such as how far a mailbox has been read."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def get(self, name: str) -> Any:
        row = self._db.execute("SELECT value FROM marks WHERE name = ?", (name,)).fetchone()
        return json.loads(row[0]) if row else None

    def set(self, name: str, value: Any) -> None:
        self._db.execute("REPLACE INTO marks VALUES (?, ?)", (name, json.dumps(value)))


class Store:
    def __init__(self, path: Path) -> None:
        self._db = db = sqlite3.connect(path, timeout=60, isolation_level=None)
        try:
            db.execute("PRAGMA journal_mode = WAL")
            # A move is flagged on the mail server once it is committed, so a commit must last.
            db.execute("PRAGMA synchronous = FULL")
            # Some builds would write each sent mail over with zeros. `compact` is for erasing.
            db.execute("PRAGMA secure_delete = FAST")
            db.execute("PRAGMA foreign_keys = ON")
            self._migrate(path)
        except BaseException:
            db.close()
            raise
        self.marks = Marks(db)
        self.players = Players(db)
        self.games = Games(db)
        self.snapshots = Snapshots(db)
        self.seats = Seats(db)
        self.clocks = Clocks(db)
        self.offers = Offers(db)
        self.ladders = Ladders(db)
        self.careers = Careers(db)
        self.codes = Codes(db)
        self.correspondence = Correspondence(db)
        self.strangers = Strangers(db)
        self.series = AllSeries(db)
        self.inbound = Inbound(db)
        self.outbox = Outbox(db)
        self.tallies = Tallies(db)

    def _version(self) -> int:
        version: int = self._db.execute("PRAGMA user_version").fetchone()[0]
        return version

    def _migrate(self, path: Path) -> None:
        if self._version() > len(MIGRATIONS):
            raise Problem(f"{path} was written by a newer pbem; upgrade this one")
        if self._version() < len(MIGRATIONS):
            with self.transaction():
                for migration in MIGRATIONS[self._version() :]:
                    for statement in migration.split(";"):
                        self._db.execute(statement)
                self._db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self._db.execute("BEGIN IMMEDIATE")
        try:
            yield
            self._db.commit()
        except BaseException:
            self._db.rollback()
            raise

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Reads that all see one moment, and hold up no writer. It may be within a transaction."""
        with self.attempt():
            yield

    @contextmanager
    def attempt(self, *, keep: bool = True) -> Iterator[None]:
        """Within a transaction: work that is undone if it raises, or is only a rehearsal."""
        self._db.execute("SAVEPOINT attempt")
        try:
            yield
        except BaseException:
            keep = False
            raise
        finally:
            if self._db.in_transaction:  # On a full disk, SQLite has already undone it all.
                if not keep:
                    self._db.execute("ROLLBACK TO attempt")
                self._db.execute("RELEASE attempt")

    def snapshot(self) -> bytes:
        """The whole store as of one moment, even while a run is writing."""
        with closing(sqlite3.connect(":memory:")) as copy:
            self._db.backup(copy)
            return copy.serialize()

    def compact(self) -> None:
        """Leave no deleted text behind, in the file or in its journal."""
        self._db.execute("VACUUM")
        self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._db.close()
