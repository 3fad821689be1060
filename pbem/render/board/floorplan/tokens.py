"""The art of a piece on a floor plan: a head above an id, on its side's base.

All of it stays inside the piece's square, where it can hide no wall.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.core.scene import Badge, Figure, Livery, Piece
from pbem.render.art import colours as c
from pbem.render.art.figures import BADGES
from pbem.render.art.heads import HEADS
from pbem.render.art.shapes import (
    Art,
    Colour,
    Point,
    Polygon,
    Stamp,
    Text,
    box,
    disc,
    moved,
    symmetric,
)
from pbem.render.wording import brief

RED = "#d02828"
BLUE = "#2468d0"
PURPLE = "#642490"


class Base(NamedTuple):
    outline: tuple[Point, ...]
    fill: Colour
    rim: Colour
    ink: Colour


def _outline(*top: float) -> tuple[Point, ...]:
    return symmetric(*top, 0.46, 0.46)


_DOME = _outline(0.14, -0.46, 0.32, -0.37, 0.43, -0.2, 0.46, -0.04)
_TOWER = _outline(0.24, -0.3, 0.24, -0.46, 0.46, -0.46)
_HOURGLASS = _outline(0.46, -0.46, 0.28, -0.16, 0.46, 0.02)
_GABLE = _outline(0, -0.52, 0.46, -0.1)
_BLOCK = _outline(0.38, -0.46, 0.46, -0.38)
_OCTAGON = symmetric(0.2, -0.48, 0.49, -0.14, 0.49, 0.34, 0.36, 0.49)
BASES: dict[Livery | None, Base] = {
    Livery.RED: Base(_DOME, RED, c.WHITE, c.WHITE),
    Livery.YELLOW: Base(_TOWER, c.AMBER, c.INK, c.INK),
    Livery.BLUE: Base(_HOURGLASS, BLUE, c.WHITE, c.WHITE),
    Livery.WHITE: Base(_GABLE, c.WHITE, c.INK, c.INK),
    Livery.PURPLE: Base(_BLOCK, PURPLE, c.HIDE_LIT, c.WHITE),
    None: Base(_BLOCK, c.STEEL, c.INK, c.INK),
}
_ECHO = Base(_OCTAGON, c.SIGNAL_DARK, c.SIGNAL, c.WHITE)
_PINS = ((0.31, -0.29), (-0.31, -0.29), (0, -0.32), (0.31, -0.14), (-0.31, -0.14), (0, -0.14))
_DIMMED: Art = (box(-0.46, -0.46, 0.46, 0.02, c.faded(c.DECK, 0.35)),)


def token(piece: Piece, under: Iterable[Art] = ()) -> Iterator[Stamp]:
    """About the middle of the piece, with small signs of what lies `under` it."""
    size = piece.size
    y, scale = (-0.21, 0.58) if size == 1 else (-0.13, 0.66)
    yield Stamp(emblem(piece.figure, piece.livery, y, scale), 0, 0, size)
    if Badge.ACTED in piece.badges:
        yield Stamp(_DIMMED, 0, 0, size)
    if words := brief(piece.id):
        art = (Text((0, 0), words, 0.52, _base(piece.figure, piece.livery).ink, 0.86),)
        yield Stamp(art, 0, 0.46 * size - 0.22 * size**0.5, size**0.5)
    pins = [life(piece.life)] if piece.life else []
    pins += (BADGES[badge] for badge in piece.badges)
    pins += under
    # A tag goes on the left, clear of the gun that it often names.
    tags = [(tag(words), _PINS[1])] if (words := brief(piece.tag)) else []
    places = _PINS[:1] + _PINS[2:] if tags else _PINS
    for pin, (x, y) in (*zip(pins, places, strict=False), *tags):
        yield Stamp(pin, x * size**1.2, y * size**1.2, 0.72 * size**0.5)


def _base(kind: Figure, livery: Livery | None) -> Base:
    return _ECHO if kind is Figure.CONTACT else BASES[livery]


def blank(base: Base) -> Art:
    return (Polygon(base.outline, base.fill, base.rim, 0.04),)


@lru_cache(maxsize=256)
def emblem(kind: Figure, livery: Livery | None, y: float = 0.03, scale: float = 0.8) -> Art:
    """A head on its base. With no id to make room for, it fills the base."""
    return blank(_base(kind, livery)) + moved(HEADS[kind], 0, y, scale)


def life(points: int) -> Art:
    heart = symmetric(0, -0.22, 0.14, -0.31, 0.29, -0.22, 0.29, 0.1, 0, 0.36)
    return Polygon(heart, RED, c.WHITE, 0.04), Text((0, 0), str(points), 0.52, c.WHITE, 0.46)


def tag(words: str) -> Art:
    return disc(0, 0, 0.27, c.INK, c.AMBER), Text((0, 0), words, 0.48, c.WHITE, 0.46)
