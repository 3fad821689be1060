"""The options that players have earned, and carry from game to game."""

import json
import sqlite3
from collections.abc import Mapping
from typing import Any


class Careers:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def of(self, player: int, game: str) -> dict[str, Any]:
        query = "SELECT earned FROM careers WHERE player = ? AND game = ?"
        row = self._db.execute(query, (player, game)).fetchone()
        return json.loads(row[0]) if row else {}

    def put(self, player: int, game: str, earned: Mapping[str, Any]) -> None:
        self._db.execute(
            "REPLACE INTO careers VALUES (?, ?, ?)", (player, game, json.dumps(earned))
        )
