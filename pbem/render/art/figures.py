"""The art of pieces, seen from above."""

from functools import lru_cache

from engine.core.grid import Facing
from engine.core.scene import Badge, Figure
from pbem.render.art import colours as c
from pbem.render.art.heads import HEADS
from pbem.render.art.shapes import (
    Art,
    Colour,
    Ellipse,
    Line,
    Polygon,
    Shape,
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


def _suit(shoulder: Colour, shine: Colour, helmet: Colour, *arms: Shape) -> Art:
    return (
        *arms,
        *paired(box(0.05, 0.3, 0.19, 0.44, c.STEEL, c.INK)),
        Polygon(symmetric(0.17, -0.08, 0.27, 0.05, 0.27, 0.27, 0.17, 0.37), c.ARMOUR_DARK, c.INK),
        Polygon(symmetric(0.15, 0.2, 0.12, 0.32), c.ARMOUR),
        *paired(
            Ellipse((0.31, 0.12), (0.16, 0.22), shoulder, c.INK),
            Ellipse((0.33, 0.08), (0.07, 0.12), shine),
        ),
        Ellipse((0, 0.01), (0.135, 0.16), helmet, c.INK),
        Line(path(-0.06, -0.05, 0, -0.08, 0.06, -0.05), c.INK, 0.045),
    )


_GUN = (
    box(0.04, -0.48, 0.15, -0.3, c.HULL, c.INK),
    Polygon(path(0, -0.36, 0.19, -0.36, 0.38, -0.08, 0.2, 0, 0, -0.2), c.IRON, c.INK),
)
_FIST = moved((plate(0.22, 0.24, c.ARMOUR, c.INK),), -0.27, -0.13)
_SWORD = (
    Polygon(
        path(-0.08, -0.52, -0.08, -0.37, -0.24, -0.08, -0.35, -0.14, -0.2, -0.43), c.CYAN, c.INK
    ),
    Line(path(-0.38, -0.2, -0.17, -0.09), c.INK, 0.07),
)
_TORCH = (
    Polygon(path(-0.03, -0.53, 0.19, -0.53, 0.14, -0.3, 0.02, -0.3), c.FIRE, c.INK),
    Polygon(path(0, -0.36, 0.19, -0.36, 0.38, -0.08, 0.2, 0, 0, -0.2), c.EMBER, c.INK),
)
_BODIES: dict[Figure, Art] = {
    Figure.TROOPER: _suit(c.ARMOUR_DARK, c.ARMOUR, c.ARMOUR_LIT, *_GUN, *_FIST),
    Figure.LEADER: (
        *_suit(c.BRASS, c.AMBER, c.WHITE, *_GUN, *_SWORD),
        Polygon(star(0, 0.28, 5, 0.13, 0.055), c.AMBER),
    ),
    Figure.GUNNER: (
        *_suit(c.ARMOUR_DARK, c.ARMOUR, c.ARMOUR_LIT, *_TORCH, *_FIST),
        *paired(disc(0.125, 0.33, 0.135, c.FIRE, c.INK), disc(0.125, 0.31, 0.055, c.AMBER)),
    ),
    Figure.BEAST: (
        *paired(
            Polygon(
                path(0.08, 0.2, 0.3, 0.24, 0.38, 0.5, 0.22, 0.35, 0.05, 0.33), c.HIDE_DARK, c.INK
            ),
            Polygon(
                path(0.1, 0.08, 0.38, 0.06, 0.5, 0.34, 0.33, 0.18, 0.1, 0.21), c.HIDE_DARK, c.INK
            ),
            Polygon(
                path(0.1, 0, 0.27, -0.07, 0.23, -0.22, 0.33, -0.27, 0.42, -0.02, 0.14, 0.13),
                c.HIDE_DARK,
                c.INK,
            ),
            Polygon(
                path(0.23, -0.17, 0.2, -0.28, 0.1, -0.42, 0.27, -0.33, 0.34, -0.2),
                c.HIDE_DARK,
                c.INK,
                0.02,
            ),
        ),
        Polygon(
            symmetric(0.1, -0.08, 0.2, 0.04, 0.17, 0.24, 0.06, 0.38, 0, 0.53), c.HIDE_DARK, c.INK
        ),
        *(
            Line(path(-half, y - 0.04, 0, y, half, y - 0.04), c.HIDE, 0.04)
            for y, half in ((0.15, 0.13), (0.24, 0.11), (0.33, 0.06))
        ),
        Ellipse((0, -0.1), (0.135, 0.19), c.HIDE, c.INK),
        *paired(Line(path(0.04, -0.19, 0.075, -0.13), c.WHITE, 0.045)),
    ),
    Figure.CONTACT: (
        disc(0, 0, 0.47, c.faded(c.SIGNAL, 0.25)),
        Ellipse((0, 0), (0.39, 0.39), c.SIGNAL_DARK, c.SIGNAL, 0.06),
    ),
}
_BODIES |= {kind: moved(art, 0, 0, 1.1) for kind, art in HEADS.items() if kind not in _BODIES}
_ECHO = (
    Polygon(path(0, 0, 0, -0.37, 0.18, -0.32, 0.32, -0.18), c.faded(c.SIGNAL, 0.45)),
    ring(0.23, c.faded(c.SIGNAL, 0.7), 0.03),
    disc(0, 0, 0.1, c.SIGNAL),
)
# Too small to see which way a figure looks, one can still see which way its base points.
_BASE = symmetric(0, -0.62, 0.46, -0.08, 0.46, 0.4, 0.41, 0.45)
_BASE_COLOURS = {Figure.BEAST: c.HIDE_LIT, Figure.CONTACT: c.SIGNAL}
FACING: Art = (
    Polygon(_BASE, c.WHITE, c.INK),
    Polygon(symmetric(0, -0.33, 0.24, -0.03, 0.08, -0.03, 0.08, 0.3), c.INK),
)

_MONSTERS = (
    Figure.BEAST, Figure.IMP, Figure.BRUTE, Figure.ROBOT, Figure.WALKER,
    Figure.HORNED, Figure.HORNED_GUNNER, Figure.HORNED_LEADER,
)  # fmt: skip
# The dark and the light paint of a foe's id, trail and stain.
_FOES = dict.fromkeys(_MONSTERS, (c.HIDE_DARK, c.HIDE_LIT))
_FOES[Figure.CONTACT] = c.SIGNAL_DARK, c.SIGNAL
LABEL_HEIGHT = 0.54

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
        disc(0, 0, 0.25, c.CYAN, c.INK),
        Polygon(star(0, 0, 4, 0.18), c.INK),
    ),
    Badge.ACTED: (
        disc(0, 0, 0.25, c.INK, c.WHITE),
        Line(path(-0.13, 0, -0.04, 0.11, 0.13, -0.11), c.WHITE, 0.09),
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
    art = _BODIES[kind]
    if facing is not None:
        base = Polygon(_BASE, _BASE_COLOURS.get(kind, c.WHITE), c.INK, 0.04)
        art = turned((base, *moved(art, 0, 0.06, 0.78)), facing)
    elif kind is not Figure.CONTACT:
        art = (disc(0, 0, 0.48, _BASE_COLOURS.get(kind, c.WHITE), c.INK), *moved(art, 0, 0, 0.78))
    if kind is not Figure.CONTACT:
        return art + moved(label(tag, c.INK, c.WHITE), -0.27, 0.27, 0.8) if tag else art
    return art + ((Text((0, 0), tag, 0.6, c.WHITE, 0.58),) if tag else _ECHO)


@lru_cache(maxsize=256)
def fallen(kind: Figure) -> Art:
    """A stain with a skull for a person, or with a cross for anything else."""
    stain = star(0, 0, 3, 0.47, 0.3, 0.4, 0.27, 0.44, 0.33)
    if kind in _FOES:
        dark, light = _FOES[kind]
        cross = Line(path(-0.17, -0.17, 0.17, 0.17), light, 0.1)
        return Polygon(stain, dark, light, 0.02), *paired(cross)
    return (
        Polygon(stain, c.EMBER),
        box(-0.12, 0.05, 0.12, 0.25, c.BONE, c.INK),
        Ellipse((0, -0.05), (0.22, 0.2), c.BONE, c.INK),
        *paired(disc(0.09, -0.03, 0.06, c.INK), Line(path(0.04, 0.18, 0.04, 0.24), c.INK, 0.02)),
    )


def is_foe(kind: Figure) -> bool:
    """Whether it is painted as a monster or a contact, and not as a person."""
    return kind in _FOES


def _trail_colour(kind: Figure) -> Colour:
    return _FOES[kind][1] if kind in _FOES else c.ARMOUR_LIT


@lru_cache(maxsize=256)
def origin(kind: Figure) -> Art:
    """Where a trail begins."""
    return (Ellipse((0, 0), (0.17, 0.17), c.INK, _trail_colour(kind), 0.08),)


@lru_cache(maxsize=256)
def stride(kind: Figure, across: int, down: int) -> Art:
    """One step of a trail, as an arrow from the origin towards the next square."""
    colour = _trail_colour(kind)
    length = (across**2 + down**2) ** 0.5
    x, y = across / length, down / length

    def at(along: float, aside: float = 0) -> tuple[float, float]:
        return across / 2 + x * along - y * aside, down / 2 + y * along + x * aside

    return (
        Line(((0, 0), (across, down)), colour, 0.07),
        Polygon((at(0.18), at(-0.12, 0.18), at(-0.12, -0.18)), colour),
    )


def label_width(words: str) -> float:
    """Up to four characters fit across one square."""
    return (0.48, 0.48, 0.8, 0.98, 1)[len(words)] if len(words) < 5 else min(3, len(words) * 0.25)


@lru_cache(maxsize=256)
def label(words: str, fill: Colour, ink: Colour, edge: Colour = c.INK) -> Art:
    width = label_width(words)
    return plate(width, LABEL_HEIGHT, fill, edge), Text((0, 0), words, 0.55, ink, width - 0.08)


@lru_cache(maxsize=256)
def epitaph(kind: Figure, words: str) -> Art:
    """A stain with the id of who fell there. All of it stays inside the square."""
    name = plate(0.9, 0.38, c.INK, c.EMBER), Text((0, 0), words, 0.42, c.PALE, 0.82, bold=False)
    return moved(fallen(kind), 0, -0.17, 0.66) + moved(name, 0, 0.28) if words else fallen(kind)


def id_label(kind: Figure, words: str) -> Art:
    dark, light = _FOES.get(kind, (c.WHITE, c.INK))
    return label(words, dark, c.WHITE if kind in _FOES else c.INK, light)
