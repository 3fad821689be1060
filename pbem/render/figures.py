"""The art of pieces, seen from above."""

from functools import cache, lru_cache

from engine.core.grid import Facing
from engine.core.scene import Badge, Figure
from pbem.render import colours as c
from pbem.render.shapes import (
    Art,
    Colour,
    Ellipse,
    Line,
    Polygon,
    Text,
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


def _suit(shoulder: Colour, shine: Colour, helmet: Colour, *arms: Polygon | Line | Ellipse) -> Art:
    return (
        *arms,
        *paired(box(0.05, 0.3, 0.19, 0.44, c.STEEL, c.INK)),
        Polygon(symmetric(0.17, -0.08, 0.27, 0.05, 0.27, 0.27, 0.17, 0.37), c.ARMOUR, c.INK),
        Polygon(symmetric(0.15, 0.2, 0.12, 0.32), c.ARMOUR_DARK),
        *paired(
            Ellipse((0.31, 0.12), (0.16, 0.22), shoulder, c.INK),
            Ellipse((0.33, 0.08), (0.07, 0.12), shine),
        ),
        Ellipse((0, 0.01), (0.135, 0.16), helmet, c.INK),
        Line(path(-0.06, -0.05, 0, -0.08, 0.06, -0.05), c.INK, 0.045),
    )


_GUN = (
    box(0.25, -0.46, 0.37, -0.25, c.PALE, c.INK),
    Line(path(0.31, -0.45, 0.31, -0.3), c.INK, 0.02),
    box(0.22, -0.3, 0.4, 0, c.STEEL, c.INK),
)
_FIST = moved((plate(0.22, 0.26, c.ARMOUR, c.INK),), -0.3, -0.14)
_SWORD = (
    Polygon(path(-0.33, -0.5, -0.26, -0.4, -0.27, -0.1, -0.39, -0.1, -0.4, -0.4), c.WHITE, c.INK),
    box(-0.46, -0.19, -0.2, -0.11, c.AMBER, c.INK),
)
_TORCH = (
    Polygon(path(0.2, -0.48, 0.44, -0.48, 0.38, -0.3, 0.26, -0.3), c.AMBER, c.INK),
    box(0.2, -0.33, 0.44, 0, c.FIRE, c.INK),
)
_TALON = path(0.1, 0, 0.3, -0.08, 0.33, -0.25, 0.24, -0.47, 0.44, -0.29, 0.44, -0.02, 0.14, 0.13)
_BODIES: dict[Figure, Art] = {
    Figure.TROOPER: _suit(c.ARMOUR, c.ARMOUR_LIT, c.WHITE, *_GUN, *_FIST),
    Figure.LEADER: (
        *_suit(c.WHITE, c.PALE, c.AMBER, *_GUN, *_SWORD),
        Polygon(star(0, 0.28, 5, 0.13, 0.055), c.AMBER),
    ),
    Figure.GUNNER: (
        *_suit(c.ARMOUR, c.ARMOUR_LIT, c.WHITE, *_TORCH, *_FIST),
        *paired(disc(0.125, 0.33, 0.135, c.FIRE, c.INK), disc(0.125, 0.31, 0.055, c.AMBER)),
    ),
    Figure.BEAST: (
        *paired(
            Polygon(path(0.08, 0.2, 0.3, 0.24, 0.36, 0.49, 0.22, 0.35, 0.05, 0.33), c.HIDE, c.INK),
            Polygon(
                path(0.1, 0.08, 0.38, 0.06, 0.49, 0.32, 0.33, 0.18, 0.1, 0.21), c.HIDE_LIT, c.INK
            ),
            Polygon(_TALON, c.HIDE, c.INK),
            Polygon(
                path(0.31, -0.16, 0.31, -0.27, 0.2, -0.5, 0.42, -0.35, 0.46, -0.16), c.BONE, c.INK
            ),
        ),
        Polygon(symmetric(0.1, -0.08, 0.2, 0.04, 0.17, 0.24, 0.06, 0.38, 0, 0.51), c.HIDE, c.INK),
        *(
            Line(path(-half, y - 0.04, 0, y, half, y - 0.04), c.HIDE_DARK, 0.04)
            for y, half in ((0.14, 0.14), (0.23, 0.12), (0.32, 0.07))
        ),
        Ellipse((0, -0.09), (0.135, 0.18), c.HIDE_LIT, c.INK),
        *paired(Line(path(0.04, -0.17, 0.08, -0.11), c.INK, 0.045)),
    ),
    Figure.CONTACT: (
        disc(0, 0, 0.47, c.faded(c.SIGNAL, 0.25)),
        Ellipse((0, 0), (0.39, 0.39), c.SIGNAL_DARK, c.SIGNAL, 0.06),
    ),
}
_ECHO = (
    Polygon(path(0, 0, 0, -0.37, 0.18, -0.32, 0.32, -0.18), c.faded(c.SIGNAL, 0.45)),
    ring(0.23, c.faded(c.SIGNAL, 0.7), 0.03),
    disc(0, 0, 0.1, c.SIGNAL),
)
POINTER: Art = (Polygon(symmetric(0, -0.6, 0.24, -0.27, 0, -0.32), c.WHITE, c.INK, 0.04),)

# The plate and the lettering of an id.
_LIVERIES = {Figure.BEAST: (c.HIDE_DARK, c.WHITE), Figure.CONTACT: (c.SIGNAL_DARK, c.WHITE)}
_TRACKS = {Figure.BEAST: c.HIDE_LIT, Figure.CONTACT: c.SIGNAL}
LABEL_HEIGHT = 0.5

BADGES: dict[Badge, Art] = {
    Badge.WATCHING: (
        disc(0, 0, 0.25, c.AMBER, c.INK),
        Polygon(symmetric(0, -0.12, 0.11, -0.09, 0.21, 0, 0.11, 0.09, 0, 0.12), c.INK),
        disc(0, 0, 0.06, c.WHITE),
    ),
    Badge.JAMMED: (
        Polygon(star(0, 0, 8, 0.27), c.EMBER, c.WHITE, 0.04),
        *paired(Line(path(-0.1, -0.1, 0.1, 0.1), c.WHITE, 0.08)),
    ),
    Badge.CARRYING: (
        Polygon(star(0, 0, 4, 0.29), c.CYAN, c.INK),
        Polygon(star(0, 0, 4, 0.12), c.INK),
    ),
}
WATCHED: Art = (
    box(-0.5, -0.5, 0.5, 0.5, c.faded(c.AMBER, 0.2)),
    *(
        shape
        for side in Facing
        for shape in turned((Polygon(path(0.26, -0.46, 0.46, -0.46, 0.46, -0.26), c.AMBER),), side)
    ),
)


@lru_cache(maxsize=256)
def figure(kind: Figure, facing: Facing | None, tag: str = "") -> Art:
    art = turned(_BODIES[kind], facing or Facing.NORTH)
    if kind is not Figure.CONTACT:
        return art + moved(label(tag, c.INK, c.WHITE), -0.27, 0.27, 0.8) if tag else art
    return art + ((Text((0, 0), tag, 0.6, c.WHITE, 0.58),) if tag else _ECHO)


@cache
def pointer(facing: Facing) -> Art:
    return turned(POINTER, facing)


@cache
def fallen(kind: Figure) -> Art:
    """A stain with a skull for a person, or with a cross for anything else."""
    stain = star(0, 0, 3, 0.47, 0.3, 0.4, 0.27, 0.44, 0.33)
    if kind in _LIVERIES:
        cross = path(-0.17, -0.17, 0.17, 0.17)
        return (
            Polygon(stain, _LIVERIES[kind][0], _TRACKS[kind], 0.02),
            *paired(Line(cross, _TRACKS[kind], 0.1)),
        )
    return (
        Polygon(stain, c.EMBER),
        box(-0.12, 0.05, 0.12, 0.25, c.BONE, c.INK),
        Ellipse((0, -0.05), (0.22, 0.2), c.BONE, c.INK),
        *paired(disc(0.09, -0.03, 0.06, c.INK), Line(path(0.04, 0.18, 0.04, 0.24), c.INK, 0.02)),
    )


@lru_cache(maxsize=256)
def stride(kind: Figure, across: int, down: int) -> Art:
    """One step of a trail, as an arrow from the origin towards the next square."""
    colour = _TRACKS.get(kind, c.ARMOUR_LIT)
    length = (across**2 + down**2) ** 0.5
    x, y = across / length, down / length

    def at(along: float, aside: float = 0) -> tuple[float, float]:
        return across / 2 + x * along - y * aside, down / 2 + y * along + x * aside

    return (
        Line(((0, 0), (across, down)), colour, 0.06),
        Polygon((at(0.15), at(-0.11, 0.15), at(-0.11, -0.15)), colour),
    )


def label_width(words: str) -> float:
    """Up to four characters fit across one square."""
    return (0.46, 0.46, 0.74, 0.94, 1)[len(words)] if len(words) < 5 else min(3, len(words) * 0.25)


@lru_cache(maxsize=1024)
def label(words: str, fill: Colour, ink: Colour, edge: Colour = c.INK) -> Art:
    width = label_width(words)
    return plate(width, LABEL_HEIGHT, fill, edge), Text((0, 0), words, 0.5, ink, width - 0.08)


def id_label(kind: Figure, words: str) -> Art:
    return label(words, *_LIVERIES.get(kind, (c.WHITE, c.INK)), _TRACKS.get(kind, c.INK))
