"""The lock that lets one run work at a time. The system frees it if its holder dies.

It is SQLite's write lock on an empty file: filelock takes a tenth of a quiet run to import.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

LOCK = "run.lock"


@contextmanager
def run_lock(home: Path, patience: float = 0) -> Iterator[bool]:
    """Gives whether the lock was had within so many seconds."""
    with closing(sqlite3.connect(home / LOCK, timeout=patience, isolation_level=None)) as db:
        try:
            db.executescript("PRAGMA journal_mode = OFF; BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if "locked" not in str(error):
                raise
        yield db.in_transaction
