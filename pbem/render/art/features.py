"""The art of the things on a square that are not pieces."""

from engine.core.grid import Facing
from engine.core.scene import Feature
from pbem.render.art import colours as c
from pbem.render.art.shapes import (
    Art,
    Colour,
    Line,
    Polygon,
    box,
    disc,
    moved,
    paired,
    path,
    plate,
    ring,
    star,
    symmetric,
    turned,
)

DOORS = frozenset(
    {Feature.DOOR_SHUT, Feature.DOOR_OPEN, Feature.BULKHEAD_OPEN, Feature.BULKHEAD_SEALED}
)
"""These lie across a corridor."""
HATCHES = frozenset(
    {Feature.ENTRY, Feature.ENTRY_SEALED, Feature.EXIT, Feature.SCREEN, Feature.DOCK}
)
"""These are drawn with the outside to the north."""


def _chevron(y: float, rise: float, colour: Colour) -> Line:
    return Line(path(-0.24, y, 0, y - rise, 0.24, y), colour, 0.11)


def _hatch(fill: Colour, rim: Colour) -> Art:
    return (
        Polygon(symmetric(0.5, -0.44, 0.5, -0.7, 0.36, -0.84), rim, c.INK),
        Polygon(symmetric(0.38, -0.43, 0.38, -0.64, 0.3, -0.72), fill),
    )


_FLAME = path(
    0.02, -0.48, 0.12, -0.28, 0.2, -0.14, 0.3, -0.3, 0.4, -0.02, 0.4, 0.18, 0.3, 0.36, 0.12, 0.45,
    -0.12, 0.45, -0.3, 0.36, -0.4, 0.18, -0.39, 0, -0.3, -0.2, -0.2, -0.06, -0.15, -0.28,
)  # fmt: skip
_POSTS = paired(box(0.42, -0.25, 0.62, 0.25, c.AMBER, c.INK))
_PILLARS = paired(
    box(0.4, -0.38, 0.66, 0.38, c.PALE, c.INK),
    *(disc(0.53, y, 0.05, c.INK) for y in (-0.22, 0, 0.22)),
)

# From the bottom up, in the order that they are painted.
FEATURES: dict[Feature, Art] = {
    Feature.START: paired(
        Line(path(0.2, -0.38, 0.38, -0.38, 0.38, -0.2), c.ARMOUR_LIT, 0.06),
        Line(path(0.2, 0.38, 0.38, 0.38, 0.38, 0.2), c.ARMOUR_LIT, 0.06),
    ),
    Feature.WRECK: (
        Polygon(star(0, 0, 4, 0.45, 0.26, 0.36, 0.3), c.faded(c.INK, 0.6)),
        Polygon(
            path(-0.38, -0.2, -0.08, -0.33, -0.14, -0.12, -0.02, 0, -0.3, 0.05), c.STEEL, c.INK
        ),
        Polygon(path(0.1, -0.14, 0.38, -0.05, 0.3, 0.27, 0.19, 0.08, 0.06, 0.1), c.PALE, c.INK),
        Polygon(path(-0.22, 0.16, 0.05, 0.22, -0.12, 0.39), c.BRASS, c.INK),
    ),
    Feature.ENTRY: (
        *_hatch(c.INK, c.HIDE_LIT),
        _chevron(-0.32, -0.22, c.HIDE_LIT),
        _chevron(-0.02, -0.22, c.HIDE_LIT),
    ),
    Feature.ENTRY_SEALED: (
        *_hatch(c.IRON, c.STEEL),
        *paired(Line(path(-0.36, -0.74, 0.36, -0.24), c.INK, 0.19)),
        *paired(Line(path(-0.36, -0.74, 0.36, -0.24), c.PALE, 0.11)),
    ),
    Feature.EXIT: (
        *_hatch(c.WHITE, c.CYAN),
        Polygon(symmetric(0, -0.42, 0.34, -0.02, 0.13, -0.02, 0.13, 0.34), c.CYAN, c.INK),
    ),
    Feature.SCREEN: (
        *_hatch(c.CYAN, c.WHITE),
        *(
            Line(path(-0.36, y, -0.18, y - 0.1, 0, y, 0.18, y - 0.1, 0.36, y), c.CYAN, 0.09)
            for y in (-0.2, 0.04, 0.28)
        ),
    ),
    Feature.DOCK: (
        *_hatch(c.ARMOUR_DARK, c.ARMOUR_LIT),
        *paired(box(0.2, -0.44, 0.38, 0.3, c.ARMOUR_LIT, c.INK)),
    ),
    Feature.TARGET: (
        disc(0, 0, 0.44, c.EMBER, c.INK),
        ring(0.3, c.WHITE, 0.08),
        disc(0, 0, 0.09, c.WHITE),
        *(turned((Line(path(0, -0.46, 0, -0.22), c.WHITE, 0.07),), side)[0] for side in Facing),
    ),
    Feature.CONSOLE: (
        plate(0.86, 0.78, c.STEEL, c.INK),
        box(-0.32, -0.29, 0.32, 0.1, c.INK),
        Line(
            path(-0.26, -0.08, -0.12, -0.08, -0.04, -0.22, 0.06, 0.03, 0.13, -0.08, 0.26, -0.08),
            c.CYAN,
            0.05,
        ),
        *(disc(x, 0.24, 0.06, c.WHITE, c.INK) for x in (-0.2, 0, 0.2)),
    ),
    Feature.MACHINE: (
        plate(0.9, 0.9, c.HULL, c.STEEL),
        Polygon(star(0, 0, 8, 0.39, 0.39, 0.27, 0.27), c.PALE, c.INK),
        disc(0, 0, 0.16, c.INK),
        disc(0, 0, 0.09, c.CYAN),
    ),
    Feature.DOOR_OPEN: (
        *(box(x - 0.05, -0.03, x + 0.05, 0.03, c.BRASS) for x in (-0.2, 0, 0.2)),
        *paired(box(0.33, -0.13, 0.5, 0.13, c.AMBER, c.INK)),
        *_POSTS,
    ),
    Feature.BULKHEAD_OPEN: (
        *(Line(path(-0.4, y, 0.4, y), c.STEEL, 0.03) for y in (-0.28, 0.28)),
        *_PILLARS,
    ),
    Feature.DOOR_SHUT: (
        box(-0.5, -0.18, 0.5, 0.18, c.AMBER, c.INK),
        *(
            Polygon(path(x, -0.17, x + 0.09, -0.17, x - 0.05, 0.17, x - 0.14, 0.17), c.INK)
            for x in (-0.24, 0.025, 0.29)
        ),
        *_POSTS,
    ),
    Feature.BULKHEAD_SEALED: (
        box(-0.5, -0.32, 0.5, 0.32, c.PALE, c.INK),
        *paired(Line(path(-0.36, -0.24, 0.36, 0.24), c.IRON, 0.08)),
        disc(0, 0, 0.13, c.EMBER, c.INK),
        *_PILLARS,
    ),
    Feature.OBJECT: (
        Polygon(star(0, 0, 4, 0.42), c.CYAN, c.INK),
        Polygon(path(0, -0.38, 0, 0, -0.38, 0), c.WHITE),
        Polygon(star(0, 0, 4, 0.17), c.INK),
    ),
    Feature.FLAME: (
        box(-0.5, -0.5, 0.5, 0.5, c.faded(c.EMBER, 0.55)),
        Polygon(_FLAME, c.FIRE),
        *moved((Polygon(_FLAME, c.AMBER),), 0, 0.14, 0.64),
        *moved((Polygon(_FLAME, c.WHITE),), 0, 0.27, 0.3),
    ),
}


def token(kind: Feature) -> Art:
    """The feature at the size of a badge."""
    return plate(0.56, 0.56, c.INK, c.STEEL), *moved(FEATURES[kind], 0, 0, 0.54)
