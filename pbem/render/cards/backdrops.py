"""What the cards lie on."""

import math
from collections.abc import Iterator
from hashlib import shake_128
from typing import NamedTuple

from engine.core.cards import Backdrop
from pbem.render.art.colours import PALE, WHITE
from pbem.render.art.shapes import Art, Colour, Polygon, Stamp, box, disc, star
from pbem.render.cards import paints as p
from pbem.render.cards.tiles import WIDTH, Placed, Tile


class Surface(NamedTuple):
    ground: Colour
    dark: Colour
    light: Colour


SURFACES = {
    Backdrop.CLOTH: Surface(p.FELT, p.FELT_DARK, p.FELT_LIT),
    Backdrop.STARS: Surface(p.SPACE, p.SPACE_DIM, p.SPACE_LIT),
}


def ground(backdrop: Backdrop, width: float, height: float) -> Iterator[Placed]:
    """A pattern that repeats across and down."""
    tile = _cloth() if backdrop is Backdrop.CLOTH else _stars()
    for y in range(0, math.ceil(height), int(tile.height)):
        yield from (Placed(tile, x, y) for x in range(0, math.ceil(width), WIDTH))


def _cloth() -> Tile:
    height = 120
    # Upright ribs make every line of pixels alike, which costs almost no bytes.
    ribs = (box(x, 0, x + 0.5, height, p.WEAVE) for x in range(0, WIDTH, 3))
    return Tile(WIDTH, height, (box(0, 0, WIDTH, height, p.FELT), *ribs))


def _stars() -> Tile:
    height = 512
    kinds: tuple[Art, ...] = (
        *[(disc(0, 0, 0.8, p.SPACE_LIT),)] * 8,
        *[(disc(0, 0, 0.5, PALE),)] * 5,
        *[(disc(0, 0, 0.9, WHITE),)] * 2,
        (Polygon(star(0, 0, 4, 3, 0.7), PALE),),
    )
    # A hash scatters them alike in every version of Python.
    noise = shake_128(b"stars").digest(3 * 260)
    stars = (
        Stamp(kinds[kind % len(kinds)], 4 + x * (WIDTH - 8) / 255, 4 + y * (height - 8) / 255)
        for x, y, kind in zip(noise[::3], noise[1::3], noise[2::3], strict=True)
    )
    return Tile(WIDTH, height, (box(0, 0, WIDTH, height, p.SPACE),), tuple(stars))
