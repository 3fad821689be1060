"""Each game's log, and who has been told how much of it."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple


class StoredGame(NamedTuple):
    id: str
    secret: bytes
    due: float | None
    """When the turn at hand should be in."""


class StoredSeat(NamedTuple):
    """A seat that a person plays."""

    seat: str
    player: int
    since: int
    reported: int
    """Its latest report told of the entries after `since`, up to this one."""


class Games:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, game: str, secret: bytes, players: dict[str, int]) -> None:
        self._db.execute("INSERT INTO games (id, secret) VALUES (?, ?)", (game, secret))
        self._db.executemany(
            "INSERT INTO seats (game, seat, player) VALUES (?, ?, ?)",
            [(game, seat, player) for seat, player in players.items()],
        )

    def get(self, game: str) -> StoredGame | None:
        row = self._db.execute("SELECT id, secret, due FROM games WHERE id = ?", (game,)).fetchone()
        return StoredGame(*row) if row else None

    def log(self, game: str) -> list[tuple[str, str | None]]:
        query = "SELECT line, move FROM entries WHERE game = ? ORDER BY n"
        return self._db.execute(query, (game,)).fetchall()

    def length(self, game: str) -> int:
        query = "SELECT coalesce(max(n) + 1, 0) FROM entries WHERE game = ?"
        length: int = self._db.execute(query, (game,)).fetchone()[0]
        return length

    def append(self, game: str, rows: Iterable[tuple[int, str, str | None]], over: bool) -> None:
        self._db.executemany(
            "INSERT INTO entries VALUES (?, ?, ?, ?)", [(game, *row) for row in rows]
        )
        self._db.execute("UPDATE games SET saved = 0, over = ? WHERE id = ?", (over, game))

    def set_due(self, game: str, due: float | None) -> None:
        self._db.execute("UPDATE games SET due = ? WHERE id = ?", (due, game))

    def seats(self, game: str) -> dict[str, StoredSeat]:
        query = "SELECT seat, player, since, reported FROM seats WHERE game = ?"
        return {row[0]: StoredSeat(*row) for row in self._db.execute(query, (game,))}

    def mark_reported(self, game: str, seat: str, entry: int) -> None:
        self._db.execute(
            "UPDATE seats SET since = reported, reported = ? WHERE game = ? AND seat = ?",
            (entry, game, seat),
        )

    def add_news(self, game: str, seats: Iterable[str], text: str) -> None:
        """Keep a paragraph for these seats' next reports."""
        self._db.executemany("INSERT INTO news VALUES (?, ?, ?)", [(game, s, text) for s in seats])

    def take_news(self, game: str, seat: str) -> list[str]:
        where = "FROM news WHERE game = ? AND seat = ?"
        rows = self._db.execute(f"SELECT text {where} ORDER BY rowid", (game, seat)).fetchall()
        self._db.execute(f"DELETE {where}", (game, seat))
        return [text for (text,) in rows]

    def live(self) -> int:
        live: int = self._db.execute("SELECT count(*) FROM games WHERE NOT over").fetchone()[0]
        return live

    def unsaved(self) -> list[str]:
        """The games whose file in saves/ is behind their log."""
        return [row[0] for row in self._db.execute("SELECT id FROM games WHERE saved = 0")]

    def mark_saved(self, game: str) -> None:
        self._db.execute("UPDATE games SET saved = 1 WHERE id = ?", (game,))
