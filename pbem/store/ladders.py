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

    def of(self, game: str) -> list[Climber]:
        """From the top."""
        rows = self._db.execute("SELECT * FROM ladders WHERE game = ? ORDER BY rung", (game,))
        return [Climber(*row[1:]) for row in rows]

    def put(self, game: str, climbers: Iterable[Climber]) -> None:
        rows = [(game, *astuple(climber)) for climber in climbers]
        self._db.executemany("REPLACE INTO ladders VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
