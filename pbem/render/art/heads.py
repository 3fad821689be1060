"""The heads of figures, seen from the front, each about a square across.

A head is 8 pixels high on a phone, so outline and lightness tell them apart, not detail.
"""

from engine.core.scene import Figure
from pbem.render.art import colours as c
from pbem.render.art.shapes import (
    Art,
    Colour,
    Ellipse,
    Line,
    Polygon,
    box,
    disc,
    moved,
    paired,
    path,
    ring,
    star,
    symmetric,
)

LIME = "#a8e040"
MOSS = "#50a030"


def _solid(points: tuple[tuple[float, float], ...], fill: Colour) -> Polygon:
    return Polygon(points, fill, c.INK, 0.05)


def _helmet(fill: Colour, eyes: Colour) -> Art:
    return (
        _solid(symmetric(0.14, -0.34, 0.29, -0.2, 0.33, 0.22, 0.15, 0.4), fill),
        *paired(Polygon(path(0.04, -0.03, 0.25, -0.12, 0.25, 0.05, 0.07, 0.08), eyes)),
        Polygon(symmetric(0.04, 0.16, 0.12, 0.37), c.INK),
    )


def _crest(fill: Colour) -> Art:
    return (
        _solid(symmetric(0, -0.52, 0.15, -0.26, 0.25, 0.1, 0.17, 0.3, 0, 0.44), fill),
        *paired(Polygon(path(0.03, 0.14, 0.2, 0, 0.18, 0.16, 0.05, 0.23), c.WHITE)),
    )


def _horns(fill: Colour) -> Art:
    return paired(_solid(path(0.2, -0.22, 0.36, -0.3, 0.42, -0.5, 0.55, -0.2, 0.3, 0.06), fill))


def _armed(head: Art) -> Art:
    return (
        *moved(head, -0.17, 0.02, 0.92),
        _solid(path(0.2, 0.42, 0.2, -0.16, 0.5, -0.16, 0.5, 0.42), c.FIRE),
        _solid(path(0.26, -0.16, 0.26, -0.44, 0.44, -0.44, 0.44, -0.16), c.FIRE),
    )


_WINGS = paired(_solid(path(0.1, -0.2, 0.52, -0.44, 0.44, -0.1, 0.56, 0.06, 0.2, 0.3), c.AMBER))
_MARINE = _helmet(c.PALE, c.INK)
_HORNED = (*_horns(c.BONE), *_helmet(c.EMBER, c.AMBER))

HEADS: dict[Figure, Art] = {
    Figure.TROOPER: _MARINE,
    Figure.GUNNER: _armed(_MARINE),
    Figure.LEADER: (*_WINGS, *_helmet(c.WHITE, c.INK)),
    Figure.CRESTED: _crest(c.ARMOUR_DARK),
    Figure.CRESTED_GUNNER: _armed(_crest(c.ARMOUR_DARK)),
    Figure.CRESTED_LEADER: (*_WINGS, *_crest(c.EMBER)),
    Figure.HORNED: _HORNED,
    Figure.HORNED_GUNNER: _armed(_HORNED),
    Figure.HORNED_LEADER: (*_horns(c.AMBER), *_helmet(c.AMBER, c.INK)),
    Figure.IMP: (
        *paired(_solid(path(0.12, -0.04, 0.58, -0.3, 0.42, 0.08, 0.14, 0.24), LIME)),
        _solid(symmetric(0.11, -0.2, 0.24, -0.04, 0.2, 0.22, 0, 0.42), LIME),
        *paired(disc(0.1, 0.04, 0.06, c.INK)),
    ),
    Figure.BRUTE: (
        _solid(symmetric(0.22, -0.4, 0.36, -0.22, 0.37, 0, 0.48, 0.1, 0.42, 0.42), MOSS),
        Polygon(symmetric(0, -0.1, 0.28, -0.22, 0.26, -0.04, 0, -0.02), c.INK),
        box(-0.32, 0.2, 0.32, 0.3, c.INK),
        *paired(Polygon(path(0.12, 0.3, 0.27, 0, 0.33, 0.3), c.WHITE)),
    ),
    Figure.ROBOT: (
        _solid(symmetric(0.36, -0.42, 0.36, 0.12, 0.22, 0.18, 0.22, 0.42), c.WHITE),
        *paired(box(0.06, -0.22, 0.28, 0, c.INK), box(0.04, 0.2, 0.11, 0.42, c.INK)),
    ),
    Figure.BEAST: (
        *paired(
            _solid(path(0.16, 0.3, 0.38, 0.04, 0.3, -0.46, 0.58, 0.02, 0.34, 0.42), c.HIDE_LIT)
        ),
        Ellipse((0, 0), (0.24, 0.42), c.HIDE_LIT, c.INK, 0.05),
        *paired(Line(path(0.05, 0.08, 0.15, -0.04), c.INK, 0.08)),
        Polygon(symmetric(0.1, 0.2, 0, 0.38), c.INK),
    ),
    Figure.WALKER: (
        *paired(
            _solid(path(0.08, 0.1, 0.24, 0.1, 0.22, 0.3, 0.34, 0.44, 0.08, 0.44), c.STEEL),
            box(0.41, -0.46, 0.5, -0.2, c.FIRE, c.INK),
            box(0.3, -0.24, 0.58, 0.14, c.STEEL, c.INK),
        ),
        _solid(symmetric(0.18, -0.42, 0.34, -0.24, 0.3, 0.06, 0.14, 0.2), c.PALE),
        box(-0.22, -0.22, 0.22, -0.06, c.INK),
        Polygon(star(0, -0.14, 4, 0.1), c.FIRE),
    ),
    Figure.CONTACT: (ring(0.32, c.SIGNAL, 0.07), disc(0, 0, 0.15, c.SIGNAL)),
}
