"""The people at each game: who plays, who has played, who watches, and what each has been told."""

from collections.abc import Iterable
from secrets import token_hex
from typing import Any, NamedTuple

from pbem.store.rows import Table

_LONGEST_HOLD = 900
"""A page may stand open with nobody before it."""


class StoredSeat(NamedTuple):
    """A seat that a person plays."""

    game: str
    seat: str
    player: int
    since: int
    reported: int
    """Its latest report told of the entries after `since`, up to this one."""
    offers_draw: bool
    confirms_head: bool
    link: str | None
    """The secret of its link to the board in a browser. It lasts until the seat's next move."""
    present_until: float
    """Its player counts as being at that page until then."""
    held_at: float | None
    """When a report was last held back for that reason, if none has gone since."""
    missed: bool
    """Whether the page has yet to show what that report would have told."""
    muted: bool
    """Its player has resigned, and wants no more reports."""


class Seats(Table):
    def fill(self, game: str, seat: str, player: int | None) -> None:
        """Give a seat to a person, who has been told nothing yet, or with `None` to a computer."""
        for table in ("seats", "news", "clocks", "devices"):
            self._db.execute(f"DELETE FROM {table} WHERE game = ? AND seat = ?", (game, seat))
        if player is not None:
            row = (game, seat, player)
            self._db.execute("INSERT INTO seats (game, seat, player) VALUES (?, ?, ?)", row)
            self._db.execute("INSERT INTO tenures VALUES (?, ?, ?)", row)
            self.unwatch(game, player)

    def of(self, game: str) -> dict[str, StoredSeat]:
        rows = self._db.execute("SELECT * FROM seats WHERE game = ?", (game,))
        return {row[1]: StoredSeat(*row) for row in rows}

    def live(self, player: int) -> list[StoredSeat]:
        query = "SELECT seats.* FROM seats JOIN games ON id = game WHERE player = ? AND NOT over"
        return [StoredSeat(*row) for row in self._db.execute(query, (player,))]

    def tenures(self, game: str) -> list[tuple[str, int]]:
        """Each seat and player that have ever gone together, oldest first."""
        query = "SELECT seat, player FROM tenures WHERE game = ? ORDER BY rowid"
        return self._db.execute(query, (game,)).fetchall()

    def change(self, game: str, seat: str, **fields: Any) -> None:
        self._update("seats", {"game": game, "seat": seat}, **fields)

    def revoke_links(self, player: int) -> None:
        query = "SELECT game, seat FROM seats WHERE player = ?"
        for game, seat in self._db.execute(query, (player,)).fetchall():
            self.sign_out(game, seat)

    def devices(self, game: str) -> dict[str, str]:
        """For each seat, the secret that its browsers were given when a link signed them in."""
        return dict(self._db.execute("SELECT seat, secret FROM devices WHERE game = ?", (game,)))

    def sign_in(self, game: str, seat: str) -> str:
        """The secret that keeps a browser at this seat. No mail holds it."""
        if seat not in self.devices(game):
            self._db.execute("INSERT INTO devices VALUES (?, ?, ?)", (token_hex(16), game, seat))
        return self.devices(game)[seat]

    def sign_out(self, game: str, seat: str) -> None:
        self._db.execute("DELETE FROM devices WHERE game = ? AND seat = ?", (game, seat))
        self.change(game, seat, link=None, present_until=0)

    def left_waiting(self, now: float) -> list[StoredSeat]:
        """Those with a report held back, whose players have gone or have long done nothing."""
        query = """SELECT * FROM seats INDEXED BY held_reports
            WHERE held_at NOT NULL AND (present_until <= ? OR held_at <= ?)"""
        return [StoredSeat(*row) for row in self._db.execute(query, (now, now - _LONGEST_HOLD))]

    def add_news(self, game: str, seats: Iterable[str], text: str) -> None:
        """Keep a paragraph for these seats' next reports."""
        self._db.executemany("INSERT INTO news VALUES (?, ?, ?)", [(game, s, text) for s in seats])

    def news(self, game: str, seat: str) -> list[str]:
        query = "SELECT text FROM news WHERE game = ? AND seat = ? ORDER BY rowid"
        return [text for (text,) in self._db.execute(query, (game, seat))]

    def take_news(self, game: str, seat: str) -> list[str]:
        news = self.news(game, seat)
        self._db.execute("DELETE FROM news WHERE game = ? AND seat = ?", (game, seat))
        return news

    def watchers(self, game: str) -> dict[int, int]:
        """Each with the last entry that they were told of."""
        query = "SELECT player, reported FROM watchers WHERE game = ?"
        return dict(self._db.execute(query, (game,)))

    def watch(self, game: str, player: int, reported: int) -> None:
        self._db.execute("REPLACE INTO watchers VALUES (?, ?, ?)", (game, player, reported))

    def unwatch(self, game: str, player: int) -> None:
        self._db.execute("DELETE FROM watchers WHERE game = ? AND player = ?", (game, player))
