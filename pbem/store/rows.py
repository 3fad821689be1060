"""The one piece of SQL that several tables share."""

import sqlite3
from typing import Any


def update(db: sqlite3.Connection, table: str, where: dict[str, Any], **fields: Any) -> None:
    """Table and column names come from the code; only values come from users."""
    changes, tests = (" = ?, ".join(fields), " = ? AND ".join(where))
    query = f"UPDATE {table} SET {changes} = ? WHERE {tests} = ?"
    db.execute(query, (*fields.values(), *where.values()))
