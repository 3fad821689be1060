"""The ship itself: plating, hull and rulers, which no turn changes."""

from collections.abc import Iterator

from engine.core.grid import Facing, Square, square_name
from pbem.render.art import colours as c
from pbem.render.art.shapes import Art, Line, Stamp, Text, box, disc, paired, path, plate, turned
from pbem.render.grid.geometry import beside

_PLATE = (
    box(-0.51, -0.51, 0.51, 0.51, c.SEAM),
    box(-0.47, -0.47, 0.47, 0.47, c.DECK),
    box(-0.47, -0.47, 0.47, -0.42, c.DECK_LIT),
)
_RIVETS = paired(disc(0.37, -0.34, 0.03, c.IRON), disc(0.37, 0.37, 0.03, c.IRON))
_GRATING = tuple(box(x - 0.03, 0.22, x + 0.03, 0.38, c.SEAM) for x in (-0.24, -0.12, 0, 0.12, 0.24))
_SCRATCHES = tuple(Line(path(x, 0.38, x + 0.12, 0.2), c.SEAM, 0.025) for x in (-0.05, 0.03, 0.11))
_PLATES = (
    *[_PLATE + _RIVETS] * 4,
    _PLATE + _GRATING,
    _PLATE + _GRATING,
    _PLATE + _RIVETS + _SCRATCHES,
)
UNNUMBERED = (box(-0.43, -0.19, 0.43, 0.2, c.DECK),)
"""Paints out a square's number."""
_HULL = (plate(1.56, 1.56, c.HULL),)
_RIM = (box(-0.59, -0.59, 0.59, 0.59, c.STEEL),)
_RIB = (box(-0.14, -0.76, 0.14, -0.59, c.DECK), box(-0.05, -0.72, 0.05, -0.59, c.IRON))
_SHADOW = (box(-0.5, -0.5, 0.5, -0.41, c.faded(c.INK, 0.45)),)
_MOST_NUMBERED = 2000
"""On more floor than this, the squares are too small for their numbers to be read."""


def deck(
    floor: frozenset[Square], columns: range, rows: range, margins: tuple[float, ...]
) -> tuple[Stamp, ...]:
    """In the board's own coordinates. The margins, by facing, lie between floor and rulers."""
    squares = sorted(floor)
    walls = [(at, side) for at in squares for side in Facing if beside(at, side) not in floor]
    stamps = [
        *rulers(columns, rows, margins),
        *(Stamp(_HULL, *at) for at in squares),
        *(Stamp(turned(_RIB, side), *at) for at, side in walls),
        *(Stamp(_RIM, *at) for at in squares),
        *(Stamp(_PLATES[(x * x * 3 + y * 5 + x * y) % len(_PLATES)], x, y) for x, y in squares),
        *(Stamp(turned(_SHADOW, side), *at) for at, side in walls),
    ]
    if len(floor) <= _MOST_NUMBERED:
        stamps += (
            Stamp((Text((0, 0), square_name(at), 0.36, c.STENCIL, 0.84, bold=False),), *at)
            for at in squares
        )
    return tuple(stamps)


RULER = 0.8


def rulers(columns: range, rows: range, margins: tuple[float, ...]) -> Iterator[Stamp]:
    north, east, south, west = (0.5 + margin + RULER / 2 for margin in margins)
    left, right, top, bottom = (
        columns[0] - west,
        columns[-1] + east,
        rows[0] - north,
        rows[-1] + south,
    )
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
