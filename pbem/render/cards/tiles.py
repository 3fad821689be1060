"""A laid-out table as plain values, for any back end to paint."""

import math
from typing import NamedTuple

from engine.core.cards import Card
from engine.core.grid import Square
from pbem.render.art.shapes import Art, Colour, Polygon, Stamp, Text
from pbem.render.lettering import measure

WIDTH = 390
MARGIN = 8
ROOM = WIDTH - 2 * MARGIN


class Tile(NamedTuple):
    """A card or a label, drawn from its top left corner. Equal tiles can be painted once."""

    width: float
    height: float
    panels: Art
    """Large opaque shapes, which lie under the stamps."""
    stamps: tuple[Stamp, ...] = ()


class Placed(NamedTuple):
    tile: Tile
    x: float
    y: float
    card: Card | None = None
    """The card that the tile shows, with its id and square."""
    square: Square | None = None
    """The square of a spread that the tile is, or lies on."""


class Layout(NamedTuple):
    width: float
    height: float
    placed: tuple[Placed, ...]
    """From the bottom up. What reaches beyond the layout is clipped."""


def shifted(placed: list[Placed], x: float, y: float) -> list[Placed]:
    return [one._replace(x=one.x + x, y=one.y + y) for one in placed]


def rounded(x0: float, y0: float, x1: float, y1: float, radius: float, fill: Colour) -> Polygon:
    left, top, right, bottom = x0 + radius, y0 + radius, x1 - radius, y1 - radius
    centres = (right, bottom), (left, bottom), (left, top), (right, top)
    return Polygon(
        tuple(
            (round(x + radius * math.cos(angle), 2), round(y + radius * math.sin(angle), 2))
            for quarter, (x, y) in enumerate(centres)
            for angle in ((quarter + step / 3) * math.pi / 2 for step in range(4))
        ),
        fill,
    )


def centred(
    words: str, x: float, y: float, size: float, colour: Colour, room: float, bold: bool = True
) -> Stamp:
    return Stamp((Text((0, 0), words, size, colour, room, "centre", bold),), x, y)


def flush(
    words: str, x: float, y: float, size: float, colour: Colour, room: float, bold: bool = True
) -> Stamp:
    return Stamp((Text((0, 0), words, size, colour, room, "left", bold),), x, y)


def tag_width(words: str, size: float, room: float) -> float:
    return min(room, max(measure(words, size) + size * 0.45, size * 1.15))


def tag(words: str, size: float, room: float, fill: Colour, ink: Colour) -> Art:
    """Words on a plate, from its top left corner."""
    width, height = tag_width(words, size, room), size * 1.2
    return (
        rounded(0, 0, width, height, min(width / 2, size * 0.25), fill),
        Text((width / 2, height / 2), words, size, ink, max(1, width - 2)),
    )
