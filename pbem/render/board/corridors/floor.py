"""The ship itself: its plating and hull."""

from functools import lru_cache

from engine.core.grid import Facing, Square, ahead, square_name
from pbem.render.art import colours as c
from pbem.render.art.shapes import Line, Stamp, Text, box, disc, paired, path, plate, turned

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


@lru_cache(maxsize=8)
def deck(floor: frozenset[Square]) -> list[Stamp]:
    """In the board's own coordinates."""
    squares = sorted(floor)
    walls = [(at, side) for at in squares for side in Facing if ahead(at, side) not in floor]
    stamps = [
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
    return stamps
