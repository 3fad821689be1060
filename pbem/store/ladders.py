"""Each game's ladder."""

import sqlite3
from collections.abc import Iterable
from dataclasses import astuple, dataclass


@dataclass(slots=True)
class Climber:
    player: int
    rung: int
    mu: float
    sigma: float
    won: int = 0
    drawn: int = 0
    lost: int = 0


class Ladders:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def of(self, game: str, below: int = 0, most: int = -1) -> list[Climber]:
        """From the top, or from below a rung."""
        query = "SELECT * FROM ladders WHERE game = ? AND rung > ? ORDER BY rung LIMIT ?"
        rows = self._db.execute(query, (game, below, most))
        return [Climber(*row[1:]) for row in rows]

    def put(self, game: str, climbers: Iterable[Climber]) -> None:
        rows = [(game, *astuple(climber)) for climber in climbers]
        self._db.executemany("REPLACE INTO ladders VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
