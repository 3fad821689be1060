"""Mail that waits to be sent, as the very bytes that every attempt will use."""

import sqlite3
from typing import NamedTuple


class Queued(NamedTuple):
    id: int
    recipient: str
    raw: bytes


class Outbox:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, recipient: str, raw: bytes, now: float) -> None:
        self._db.execute(
            "INSERT INTO outbox (recipient, queued, raw) VALUES (?, ?, ?)", (recipient, now, raw)
        )

    def waiting(self) -> list[int]:
        return [row[0] for row in self._db.execute("SELECT id FROM outbox ORDER BY id")]

    def get(self, number: int) -> Queued:
        query = "SELECT id, recipient, raw FROM outbox WHERE id = ?"
        return Queued(*self._db.execute(query, (number,)).fetchone())

    def remove(self, number: int) -> None:
        self._db.execute("DELETE FROM outbox WHERE id = ?", (number,))
