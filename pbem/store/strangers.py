"""When an unregistered address was last written to. Only a hash of it is kept."""

import sqlite3
from typing import Literal

Why = Literal["invited", "answered", "moving"]


def _digest(address: str) -> str:
    import hashlib  # Not at the top: every run would wait for it.

    return hashlib.sha256(address.encode()).hexdigest()


class Strangers:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def last(self, address: str, why: Why) -> float | None:
        query = "SELECT at FROM strangers WHERE digest = ? AND why = ?"
        row = self._db.execute(query, (_digest(address), why)).fetchone()
        return row[0] if row else None

    def note(self, address: str, why: Why, now: float, inviter: int | None = None) -> None:
        row = (_digest(address), why, now, inviter)
        self._db.execute("REPLACE INTO strangers VALUES (?, ?, ?, ?)", row)

    def named_by(self, inviter: int, since: float) -> int:
        query = "SELECT count(*) FROM strangers WHERE inviter = ? AND at > ?"
        count: int = self._db.execute(query, (inviter, since)).fetchone()[0]
        return count
