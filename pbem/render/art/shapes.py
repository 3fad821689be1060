"""Vector art as plain values, for any back end to paint.

The unit is one square, x runs right and y runs down. Art is drawn about the origin, facing north.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from engine.core.grid import Facing

Colour: TypeAlias = str
"""#rrggbb or #rrggbbaa."""
Point: TypeAlias = tuple[float, float]


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    fill: Colour
    edge: Colour | None = None
    weight: float = 0.03


class Ellipse(NamedTuple):
    centre: Point
    radii: Point
    fill: Colour | None
    edge: Colour | None = None
    weight: float = 0.03


class Line(NamedTuple):
    """A path with round ends and joints."""

    points: tuple[Point, ...]
    colour: Colour
    weight: float


class Text(NamedTuple):
    """One line, with its capitals centred on the height of `at`. It always stays upright."""

    at: Point
    words: str
    size: float
    colour: Colour
    room: float = 100
    """Wider text is condensed to this."""
    align: Literal["left", "centre"] = "centre"
    bold: bool = True


Shape: TypeAlias = Polygon | Ellipse | Line | Text
Art: TypeAlias = tuple[Shape, ...]


class Stamp(NamedTuple):
    """Art with its origin put at a place. Back ends can paint equal art once and reuse it."""

    art: Art
    x: float
    y: float
    scale: float = 1


def placed(stamps: Iterable[Stamp], x: float, y: float, scale: float = 1) -> tuple[Stamp, ...]:
    return tuple(Stamp(s.art, x + s.x * scale, y + s.y * scale, s.scale * scale) for s in stamps)


def path(*numbers: float) -> tuple[Point, ...]:
    """Points from x, y, x, y and so on."""
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def symmetric(*numbers: float) -> tuple[Point, ...]:
    """A whole outline from its right half."""
    half = path(*numbers)
    return half + tuple((-x, y) for x, y in reversed(half))


def box(
    x0: float, y0: float, x1: float, y1: float, fill: Colour, edge: Colour | None = None
) -> Polygon:
    return Polygon(path(x0, y0, x1, y0, x1, y1, x0, y1), fill, edge)


def plate(width: float, height: float, fill: Colour, edge: Colour | None = None) -> Polygon:
    """A centred box with its corners cut off."""
    x, y, cut = width / 2, height / 2, min(width, height) * 0.18
    return Polygon(symmetric(x - cut, -y, x, cut - y, x, y - cut, x - cut, y), fill, edge)


def disc(
    x: float, y: float, radius: float, fill: Colour | None, edge: Colour | None = None
) -> Ellipse:
    return Ellipse((x, y), (radius, radius), fill, edge)


def ring(radius: float, colour: Colour, weight: float) -> Ellipse:
    return Ellipse((0, 0), (radius, radius), None, colour, weight)


def star(x: float, y: float, points: int, *radii: float) -> tuple[Point, ...]:
    """An outline that goes through the radii in turn, once for each point."""
    step = math.tau / (points * len(radii))
    return tuple(
        (round(x + radius * math.sin(i * step), 4), round(y - radius * math.cos(i * step), 4))
        for i, radius in enumerate(radii * points)
    )


@lru_cache(maxsize=256)
def turned(art: Art, facing: Facing) -> Art:
    x, y = facing.step
    return _mapped(art, (-y, -x, x, -y), (0, 0))


@lru_cache(maxsize=256)
def moved(art: Art, x: float, y: float, scale: float = 1) -> Art:
    return _mapped(art, (scale, 0, 0, scale), (x, y))


def paired(*art: Shape) -> Art:
    """The shapes and their mirror images."""
    return art + _mapped(art, (-1, 0, 0, 1), (0, 0))


def _mapped(art: Art, matrix: tuple[float, float, float, float], shift: Point) -> Art:
    a, b, c, d = matrix
    scale = abs(a) + abs(b)

    def to(point: Point) -> Point:
        x, y = point
        return a * x + b * y + shift[0], c * x + d * y + shift[1]

    def one(shape: Shape) -> Shape:
        if isinstance(shape, Text):
            return shape._replace(at=to(shape.at), size=shape.size * scale, room=shape.room * scale)
        if isinstance(shape, Ellipse):
            x, y = shape.radii
            radii = abs(a * x + b * y), abs(c * x + d * y)
            return shape._replace(centre=to(shape.centre), radii=radii, weight=shape.weight * scale)
        return shape._replace(points=tuple(map(to, shape.points)), weight=shape.weight * scale)

    return tuple(map(one, art))
