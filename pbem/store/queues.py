"""What one step of the referee hands on to the next: requests to resolve, and notices to write."""

from typing import NamedTuple

from pbem.store.rows import Table


class Requests(Table):
    def add(self, body: str, raw: bytes) -> int:
        """`raw` is the mail or the click, which is kept in case it has to be parked."""
        query = "INSERT INTO requests (body, raw) VALUES (?, ?)"
        return self._db.execute(query, (body, raw)).lastrowid or 0

    def waiting(self) -> list[tuple[int, str]]:
        return self._db.execute("SELECT id, body FROM requests WHERE id > 0 ORDER BY id").fetchall()

    def take(self, number: int) -> bytes | None:
        """Nothing if another process has taken it."""
        row = self._db.execute("SELECT raw FROM requests WHERE id = ?", (number,)).fetchone()
        self._db.execute("DELETE FROM requests WHERE id = ?", (number,))
        return row[0] if row else None


class Notice(NamedTuple):
    """A mail that is owed, and not yet written."""

    address: str
    player: int | None
    """None if it goes to the address whether or not a member there takes mail."""
    body: str
    game: str | None = None
    """That of a report."""
    seat: str | None = None
    """None in a watcher's."""
    owed_since: float | None = None
    """The seat's clock stands still from then until the mail is sent."""


class Notices(Table):
    def put(self, notice: Notice, number: int | None = None) -> None:
        self._db.execute("REPLACE INTO notices VALUES (?, ?, ?, ?, ?, ?, ?)", (number, *notice))

    def get(self, number: int) -> Notice | None:
        row = self._db.execute("SELECT * FROM notices WHERE id = ?", (number,)).fetchone()
        return Notice(*row[1:]) if row else None

    def last_report(self, game: str, seat: str | None, player: int) -> int | None:
        query = "SELECT max(id) FROM notices WHERE game = ? AND seat IS ? AND player = ?"
        number: int | None = self._value(query, game, seat, player)
        return number

    def next_after(self, number: int, thinking: bool) -> int:
        """0 if there is none. `thinking` takes in games in which the computer has yet to move."""
        query = """SELECT coalesce(min(notices.id), 0)
            FROM notices LEFT JOIN games ON games.id = game
            WHERE notices.id > ? AND (? OR thinking IS NULL)"""
        return self._count(query, number, thinking)

    def remove(self, number: int) -> None:
        self._db.execute("DELETE FROM notices WHERE id = ?", (number,))
