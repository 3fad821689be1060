"""Recent positions of live games. Deleting any of them costs only time."""

from pbem.store.rows import Table


class Snapshots(Table):
    def put(self, game: str, number: int, body: str) -> None:
        self._db.execute("REPLACE INTO snapshots VALUES (?, ?, ?)", (game, number, body))

    def latest(self, game: str, up_to: int) -> str | None:
        query = "SELECT body FROM snapshots WHERE game = ? AND n <= ? ORDER BY n DESC LIMIT 1"
        row = self._db.execute(query, (game, up_to)).fetchone()
        return row[0] if row else None

    def thin(self, game: str, needed: int) -> None:
        """Keep those that can still bring a game to the entry `needed`, or to a later one."""
        query = """DELETE FROM snapshots WHERE game = ?1
            AND n < (SELECT max(n) FROM snapshots WHERE game = ?1 AND n <= ?2)"""
        self._db.execute(query, (game, needed))

    def drop(self, game: str) -> None:
        self._db.execute("DELETE FROM snapshots WHERE game = ?", (game,))
