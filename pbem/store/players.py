"""Who is registered. This is the only place where an address stands beside a name."""

import sqlite3
from typing import NamedTuple


class Player(NamedTuple):
    id: int
    address: str
    name: str
    key: str | None
    replies: bool
    """Whether plain replies count, although the player has a key."""


class Players:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, address: str, name: str, key: str | None, replies: bool) -> Player:
        cursor = self._db.execute(
            "INSERT INTO players (address, name, key, replies) VALUES (?, ?, ?, ?)",
            (address, name, key, replies),
        )
        return self.numbered(cursor.lastrowid or 0)

    def _one(self, column: str, value: str | int) -> Player | None:
        query = f"SELECT {', '.join(Player._fields)} FROM players WHERE {column} = ?"
        row = self._db.execute(query, (value,)).fetchone()
        return Player(*row) if row else None

    def at(self, address: str) -> Player | None:
        return self._one("address", address)

    def named(self, name: str) -> Player | None:
        return self._one("name", name)

    def numbered(self, number: int) -> Player:
        player = self._one("id", number)
        assert player, "a foreign key guarantees it"
        return player

    def count_bounce(self, address: str) -> None:
        self._db.execute("UPDATE players SET bounces = bounces + 1 WHERE address = ?", (address,))

    def clear_bounces(self, address: str) -> None:
        self._db.execute("UPDATE players SET bounces = 0 WHERE address = ?", (address,))

    def bouncing(self, times: int) -> list[str]:
        """Addresses that have bounced so often since their owner last moved."""
        query = "SELECT address FROM players WHERE bounces >= ? ORDER BY address"
        return [row[0] for row in self._db.execute(query, (times,))]
