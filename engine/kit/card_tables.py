"""Reading a scenario's table of cards, so that every fault is named by its row and column."""

from collections.abc import Callable, Iterable, Sequence

from engine.core.errors import Fault, Illegal, ScenarioError


class BadCell(Exception):
    """Its arguments are the column and the cause."""


def tidy(rows: Iterable[dict[str, str]], columns: Sequence[str]) -> list[dict[str, str]]:
    return [{column: " ".join(row.get(column, "").split()) for column in columns} for row in rows]


def read_rows(key: str, rows: list[dict[str, str]], read: Callable[[dict[str, str]], None]) -> None:
    """Raises `ScenarioError` with every `BadCell`. What is `Illegal` is blamed on `card`."""
    faults = []
    for index, row in enumerate(rows):
        try:
            read(row)
        except (BadCell, Illegal) as error:
            column, cause = error.args if isinstance(error, BadCell) else ("card", error)
            faults.append(Fault((key, index, column), f"{column}: {cause}"))
    if faults:
        raise ScenarioError(faults)
