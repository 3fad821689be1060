"""The numbers of the columns and rows, round a board."""

from collections.abc import Iterator

from pbem.render.art import colours as c
from pbem.render.art.shapes import Art, Stamp, Text, box

OVERHANG = 0.4
"""How far beyond the outermost floor a label may reach."""
RULER = 0.8


def rulers(columns: range, rows: range, margins: tuple[float, ...]) -> Iterator[Stamp]:
    """The margins, by facing, lie between floor and rulers."""
    north, east, south, west = (0.5 + margin + RULER / 2 for margin in margins)
    left, right = columns[0] - west, columns[-1] + east
    top, bottom = rows[0] - north, rows[-1] + south
    yield from stripes(columns, rows, margins)
    for x in columns:
        yield from (Stamp(numeral(x), x, y) for y in (top, bottom))
    for y in rows:
        yield from (Stamp(numeral(y), x, y) for x in (left, right))


def stripes(columns: range, rows: range, margins: tuple[float, ...]) -> Iterator[Stamp]:
    """They lead the eye from a square across empty space to its numbers."""
    north, east, south, west = (0.5 + margin + RULER for margin in margins)
    stripe = c.faded(c.STEEL, 0.07)
    column = (box(-0.5, -north, 0.5, len(rows) - 1 + south, stripe),)
    row = (box(-west, -0.5, len(columns) - 1 + east, 0.5, stripe),)
    yield from (Stamp(column, x, rows[0]) for x in columns if x % 2 == 0)
    yield from (Stamp(row, columns[0], y) for y in rows if y % 2 == 0)


def numeral(number: int) -> Art:
    return (Text((0, 0), str(number), 0.58, c.AMBER if number % 5 == 0 else c.PALE, RULER - 0.08),)
