"""A table of cards in plain text.

No line begins with a card's own words, which a reply might pass off as an order, nor with one of
`| > : } #`, which mail readers fold away as quotation.
"""

import textwrap
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from string import digits

from engine.core.cards import Card, Row, Spread, Tabletop
from engine.core.grid import reading_order, square_name
from pbem.render.cards.rows import stacked
from pbem.render.cards.spreads import is_board, on_top
from pbem.render.text.captions import packed
from pbem.render.wording import FACE_DOWN, attachments, plain

WIDTH = 44
_BOARD_WIDTH = 60
_MOST_COLUMNS = 17
"""More might not fit 72 letters."""


def table_text(scene: Tabletop) -> str:
    parts = [_wrapped(f"Table: {scene.title}", "", "  ~   ")] if scene.title else []
    listed = {card for zone in scene.zones if isinstance(zone, Row) for card in zone.cards}
    parts += (list(_zone(z, listed)) for z in scene.zones if z.cards or isinstance(z, Spread))
    parts.append(_wrapped(scene.key, "Key: ", "  ~   "))
    cards = [card for zone in scene.zones for card in zone.cards]
    if any(one.fresh for card in cards for one in (card, *attachments(card))):
        parts.append(["(* marks what is new or changed.)"])
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"


def _wrapped(words: str, first: str, rest: str) -> list[str]:
    """Letters of any script are kept, but nothing that would steer a terminal."""
    line = "".join(
        "?" if unicodedata.category(letter) in ("Cc", "Cs") else letter
        for letter in " ".join(words.split())
        if unicodedata.category(letter) != "Cf"
    )
    return textwrap.wrap(
        line, WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def _print(card: Card) -> Card:
    """What is printed on it, wherever it lies."""
    return Card(card.name, stats=card.stats, text=card.text)


def _zone(zone: Row | Spread, listed: set[Card]) -> Iterator[str]:
    yield from _wrapped(zone.title, "== ", "== ")
    # Where a zone has several sides in it, the picture's colours need words.
    sides = len({card.side for card in zone.cards} - {None}) > 1
    if isinstance(zone, Spread):
        yield from _board(zone, sides)
    for card in stacked(zone.cards) if isinstance(zone, Row) else _unsaid(zone, listed):
        yield from _card(card, sides)


def _is_drawn(spread: Spread) -> bool:
    return is_board(spread) and spread.width <= _MOST_COLUMNS


def _unsaid(spread: Spread, listed: set[Card]) -> Iterator[Card]:
    """Its cards, less what the signs on its squares and the table's rows already tell."""
    shown = on_top(spread) if _is_drawn(spread) else {}
    printed = set(map(_print, listed))
    crowds = Counter(card.square for card in spread.cards)
    for card in sorted(spread.cards, key=lambda card: reading_order(card.square or (0, 0))):
        bare = card == Card(side=card.side, square=card.square)
        if card not in listed and not (bare and card.square in shown and crowds[card.square] == 1):
            yield replace(card, stats=(), text=()) if _print(card) in printed else card


def _card(card: Card, sides: bool) -> Iterator[str]:
    yield from _packed(_headline(card, sides), " ", "~ ", "  ~   ")
    yield from _details(card, "  ~ ")
    for one in attachments(card):
        yield from _packed(_headline(one, sides=False), " ", "  + ", "  ~     ")
        yield from _details(one, "  ~   ")


def _headline(card: Card, sides: bool) -> list[str]:
    name = card.name.strip() or FACE_DOWN
    if card.fresh:
        name += "*"
    phrases = (
        f"{card.id}: {name}" if card.id else name,
        f"x{card.count}" if card.count != 1 else "",
        f"({card.kind})" if card.kind else "",
        f"at {square_name(card.square)}" if card.square else "",
        f"[side {card.side + 1}]" if sides and card.side is not None else "",
        "[destroyed]" if card.fallen else "",
        *(f"[{badge}]" for badge in card.badges),
    )
    return list(filter(None, phrases))


def _details(card: Card, margin: str) -> Iterator[str]:
    yield from _packed([f"{label} {value}" for label, value in card.stats], ", ", margin, margin)
    for line in card.text:
        yield from _wrapped(line, margin, f"{margin}  ")


def _packed(phrases: list[str], joint: str, first: str, rest: str) -> Iterator[str]:
    """Lines that break between phrases, unless one is too long for any line."""
    lines = packed(phrases, joint, WIDTH - len(first), WIDTH - len(rest))
    for place, line in enumerate(lines):
        yield from _wrapped(line, rest if place else first, rest)


def _board(spread: Spread, sides: bool) -> Iterator[str]:
    if _is_drawn(spread):
        yield from _squares(spread, sides)
    elif spread.blocked:
        blocked = " ".join(map(square_name, sorted(spread.blocked, key=reading_order)))
        yield from _wrapped(f"blocked: {blocked}", "~ ", "  ~   ")
    for start, end in spread.moves:
        yield f"~ from {square_name(start)} to {square_name(end)}"


def _squares(spread: Spread, sides: bool) -> Iterator[str]:
    cards = on_top(spread)
    longest = max(1, _BOARD_WIDTH // spread.width - 2)
    cells = dict.fromkeys(spread.blocked, "#")
    cells |= {square: _sign(card, longest, sides) for square, card in cards.items()}
    columns = range(1, spread.width + 1)
    width = max(map(len, (str(spread.width), *cells.values())))
    margin = len(str(spread.height))
    yield " " * (margin + 2) + " ".join(f"{x:<{width}}" for x in columns).rstrip()
    for y in range(1, spread.height + 1):
        line = " ".join(cells.get((x, y), ".").ljust(width) for x in columns)
        yield f"{y:>{margin}}| {line}".rstrip()
    meanings = {".": "empty", "#": "blocked", "?": FACE_DOWN, "@": "see list", "x": "destroyed"}
    used = {".", *(cell.rstrip(digits) for cell in cells.values())}
    key = [f"[{sign}] {words}" for sign, words in meanings.items() if sign in used]
    if sides and used & {"?", "@"}:
        key.append("[?2] or [@2] is of side 2")
    yield from _packed(["Squares are column,row.", *key], " ", "", "")


def _sign(card: Card, longest: int, sides: bool) -> str:
    if card.fallen:
        return "x"
    if 0 < len(words := plain(card.id)) <= longest:
        return words
    side = str(card.side + 1) if sides and card.side is not None else ""
    return ("@" if card.name or card.id else "?") + side
