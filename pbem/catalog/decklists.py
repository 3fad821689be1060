"""A deck list, typed or saved from a spreadsheet, as the orders that bring it to a game."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.core.names import Names, plain
from engine.core.syntax import Line
from engine.kit.decklists import Entry, read_entry
from pbem.catalog.decklines import entry_of
from pbem.catalog.sheets import Record, readings, under_headings
from pbem.errors import Problem
from pbem.text import one_line, visible

_HEADINGS = {
    "card": {"card", "cards", "cardname", "name"},
    "copies": {"copies", "count", "quantity", "qty", "number", "amount", "no", "#"},
}
_MOST_ROWS = 500
_GROUPS = re.compile(
    r"(?:total|sum|main|deck|list|card|unit|attachment|event|ship|weapon|upgrade|leader|troop"
    r"|character|vehicle|equipment|shield|scanner|drive|other|and|s)+"
)
"""Words for a group of cards, run together. They make a heading even if they are like a name."""
_WHOLE_DECK = ("total", "sum", "deck", "main", "card")
_MARKED = re.compile(r"[-=*_~\[<]{2}.*|\[.*\]|.*:")


class DeckList(NamedTuple):
    orders: list[Line]
    """Each is numbered as its row, so that a refusal names the row."""
    titles: list[str]
    """The rows taken for titles and headings. They are shown, in case one was meant as a card."""

    @property
    def text(self) -> str:
        """The orders, each on the line of its number."""
        rows = dict(self.orders)
        return "".join(f"{rows.get(row, '')}\n" for row in range(1, max(rows, default=0) + 1))


class _Row(NamedTuple):
    number: int
    text: str
    entry: Entry | None
    cells: int

    @property
    def name(self) -> str:
        return self.entry.name if self.entry else self.text

    @property
    def copies(self) -> int:
        return self.entry.copies if self.entry else 0


def read_deck(name: str, data: bytes, cards: Sequence[str] = ()) -> DeckList:
    """`cards` are the game's. Without them, only a row that is plainly a heading is one."""
    rows = _rows(name, data, Names(cards))
    headings = _headings(rows, cards)
    orders = []
    for row in rows:
        where = f"{name}, row {row.number}: '{one_line(row.text, 60)}'"
        if row in headings and plain(row.name) in ("sideboard", "maybeboard"):
            raise Problem(f"{where} heads cards that are not in the deck; take them out")
        if row in headings:
            continue
        if row.entry is None:
            near = Names(cards).nearest(row.text)
            raise Problem(
                f"{where} is not one count and one card; write it as "
                f"'{f'1 {near}' if near else '4 Name of the card'}', begin it with '#' if it is a "
                "heading, or head two columns 'card' and 'copies'"
            )
        if row.entry.copies:
            orders.append(Line(row.number, row.entry.order.replace("#", "")))
    if not orders:
        raise Problem(f"{name} lists no card")
    return DeckList(orders, [one_line(row.text) for row in rows if row in headings])


def _rows(name: str, data: bytes, cards: Names) -> list[_Row]:
    cut = readings(name, data)
    if (found := under_headings(name, cut, _HEADINGS)) is not None:
        cut = [[Record(row, [cells["copies"], cells["card"]]) for row, cells in found.items()]]

    def read(records: list[Record]) -> list[_Row]:
        rows = []
        for number, raw in records:
            cells = list(filter(None, map(visible, raw)))
            text = " ".join(cells)
            remark = found is None and text.startswith(("#", "//"))
            if remark or not any(map(str.isalnum, text)):
                continue
            if number > _MOST_ROWS:
                raise Problem(
                    f"{name}, row {number}: a deck list may have at most {_MOST_ROWS} rows"
                )
            rows.append(_Row(number, text, entry_of(cells, cards), len(cells)))
        return rows

    def merit(rows: list[_Row]) -> tuple[int, int]:
        names = [row.entry.name for row in rows if row.entry]
        return sum(bool(cards.get(name)) for name in names), len(names)

    return max(map(read, cut), key=merit)


def _headings(rows: list[_Row], cards: Sequence[str]) -> set[_Row]:
    """Read from the foot up, since a heading's number is the sum of the cards below it."""
    names, keys = Names(cards), [plain(card) for card in cards]
    sure = [row for row in rows if row.entry and (not cards or names.get(row.name))]
    most = max((row.copies for row in sure if names.get(row.name)), default=0)
    headings: set[_Row] = set()
    section: list[_Row] = []
    total = 0
    filled = {row.number for row in rows}
    for row in reversed(rows):
        key, card = plain(row.name), names.get(row.name)
        near = card or names.nearest(key[:60])
        alike = bool(near) or not cards or any(known in key for known in keys)
        spelt_as_card = near is not None and abs(len(plain(near)) - len(key)) <= 2
        on_top = bool(sure) and row.number < sure[0].number
        touches = bool(section) and section[0].number == row.number + 1
        adds_up = row.copies in (sum(below.copies for below in section), total)
        if _GROUPS.fullmatch(key) and not card:
            heading = not row.entry or adds_up or not alike or key.startswith(_WHOLE_DECK)
        elif not total:
            heading = False
        elif spelt_as_card:
            # A deck may be named after a card, as 'Space Marines' is.
            heading = bool(card) and on_top and not row.entry and not touches
        elif not row.entry:
            heading = on_top or bool(_MARKED.fullmatch(row.text)) or (row.cells == 1 and not alike)
        elif on_top and not (touches or alike or read_entry(f"deck {row.text}")):
            heading = True  # A title with a number in it.
        else:
            # Its number is unlike a card's: it stands elsewhere, or is larger.
            apart = not row.text[0].isdigit() and all(r.text[0].isdigit() for r in section)
            opens = row.number - 1 not in filled
            heading = adds_up and ((apart and opens) or 0 < most < row.copies)
        if heading:
            headings.add(row)
            section = []
        elif row.entry:
            section.insert(0, row)
            total += row.copies
    return headings
