"""How often something has lately been done for somebody, so that it can be capped."""

import sqlite3

from pbem.store.outbox import DAY


class Tallies:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def since(self, kind: str, who: str, moment: float) -> int:
        """Good for moments up to a day ago; older marks are thrown away."""
        query = "SELECT count(*) FROM tallies WHERE kind = ? AND who = ? AND at > ?"
        count: int = self._db.execute(query, (kind, who, moment)).fetchone()[0]
        return count

    def add(self, kind: str, who: str, now: float) -> None:
        self._db.execute(
            "DELETE FROM tallies WHERE kind = ? AND who = ? AND at <= ?", (kind, who, now - DAY)
        )
        self._db.execute("INSERT INTO tallies VALUES (?, ?, ?)", (kind, who, now))
