"""Who is registered. This is the only place where an address stands beside a name."""

import sqlite3
from typing import NamedTuple


class Player(NamedTuple):
    id: int
    address: str
    name: str
    key: str | None


class Players:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, address: str, name: str, key: str | None) -> Player:
        cursor = self._db.execute(
            "INSERT INTO players (address, name, key) VALUES (?, ?, ?)", (address, name, key)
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
