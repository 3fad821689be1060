"""A deck list, typed or saved from a spreadsheet, as the orders that bring it to a game."""

from typing import NamedTuple

from engine.core.decklists import Entry, read_entry
from engine.core.names import plain
from engine.core.syntax import Line
from pbem.errors import Problem
from pbem.sheets import Record, readings, under_headings
from pbem.text import one_line

_HEADINGS = {
    "card": {"card", "cards", "cardname", "name"},
    "copies": {"copies", "count", "quantity", "qty", "number", "amount", "no", "#"},
}
_MOST_ROWS = 500


class DeckList(NamedTuple):
    orders: list[Line]
    """Each is numbered as its row, so that a refusal names the row."""
    titles: list[str]
    """The rows above a list without headings. They are shown, in case one was meant as a card."""

    @property
    def text(self) -> str:
        """The orders, each on the line of its number."""
        rows = dict(self.orders)
        return "".join(f"{rows.get(row, '')}\n" for row in range(1, max(rows, default=0) + 1))


def read_deck(name: str, data: bytes) -> DeckList:
    cut = readings(name, data)
    titles: list[str] = []
    if (rows := under_headings(name, cut, _HEADINGS)) is not None:
        records = [Record(row, [cells["copies"], cells["card"]]) for row, cells in rows.items()]
    else:
        records = max(cut, key=lambda records: sum(bool(_entry(r.cells)) for r in records))
        records = [record for record in records if not record.cells[0].startswith(("#", "//"))]
        first = next((n for n, record in enumerate(records) if _entry(record.cells)), 0)
        titles = [one_line(" ".join(record.cells)) for record in records[:first]]
        records = records[first:]
    orders = []
    for row, cells in records:
        if row > _MOST_ROWS:
            raise Problem(f"{name}, row {row}: a deck list may have at most {_MOST_ROWS} rows")
        entry = _entry(cells)
        if entry is None:
            raise Problem(
                f"{name}, row {row}: '{one_line(' '.join(cells), 60)}' is not one count and one "
                "card; write it as '4 Name of the card', or head two columns 'card' and 'copies'"
            )
        if entry.copies and plain(entry.name) not in ("total", "sum"):
            orders.append(Line(row, entry.order.replace("#", "")))
    if not orders:
        raise Problem(f"{name} lists no card")
    return DeckList(orders, titles)


def _entry(cells: list[str]) -> Entry | None:
    filled = [cell for cell in cells if cell]
    if len(filled) == 2 and filled[1].isdigit():
        filled.reverse()
    if len(filled) > 2:
        return None
    return read_entry("deck " + " ".join(filled).partition(" #")[0].removeprefix("deck "))
