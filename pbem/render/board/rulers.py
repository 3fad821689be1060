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
    half = RULER / 2
    # Stripes lead the eye from a square across empty space to its numbers.
    stripe = c.faded(c.STEEL, 0.07)
    column = (box(-0.5, -half, 0.5, bottom - top + half, stripe),)
    row = (box(-half, -0.5, right - left + half, 0.5, stripe),)
    yield from (Stamp(column, x, top) for x in columns if x % 2 == 0)
    yield from (Stamp(row, left, y) for y in rows if y % 2 == 0)
    for x in columns:
        yield from (Stamp(_number(x), x, y) for y in (top, bottom))
    for y in rows:
        yield from (Stamp(_number(y), x, y) for x in (left, right))


def _number(number: int) -> Art:
    return (Text((0, 0), str(number), 0.58, c.AMBER if number % 5 == 0 else c.PALE, RULER - 0.08),)
