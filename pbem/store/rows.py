"""What the classes for the store's tables share."""

import sqlite3
from typing import Any


class Table:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def _value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        row = self._db.execute(query, values).fetchone()
        return row[0] if row else None

    def _count(self, query: str, *values: object) -> int:
        return int(self._value(query, *values) or 0)

    def _column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self._db.execute(query, values)]

    def _update(self, table: str, where: dict[str, Any], **fields: Any) -> None:
        """Table and column names come from the code; only values come from users."""
        changes, tests = (" = ?, ".join(fields), " = ? AND ".join(where))
        query = f"UPDATE {table} SET {changes} = ? WHERE {tests} = ?"
        self._db.execute(query, (*fields.values(), *where.values()))
