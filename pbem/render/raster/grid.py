"""Paints a laid-out grid."""

from collections.abc import Iterable
from functools import cache, lru_cache

from PIL import Image

from pbem.render.art import colours as c
from pbem.render.art.shapes import Colour, Layer, Picture, Stamp
from pbem.render.raster.palettes import indexed, palette
from pbem.render.raster.sprites import sprite

_WIDTH = 900
_SQUARE = range(36, 65)
"""Pixels to a square, unless the picture would outgrow `LONGEST_SIDE`."""
LONGEST_SIDE = 2800


def paint_grid(picture: Picture) -> Image.Image:
    unit = _unit(picture)
    size = round(picture.width * unit), _pixel(picture.height, unit)
    canvas = Image.new("RGB", size, c.VOID)
    canvas.paste(_floor(picture.backdrop, canvas.width, unit))
    _stamp(canvas, picture.stamps, unit)
    return indexed(canvas, _palette(picture.paints))


def _unit(picture: Picture) -> int:
    wanted = min(max(round(_WIDTH / picture.width), _SQUARE[0]), _SQUARE[-1])
    most = int(LONGEST_SIDE / max(picture.width, picture.height))
    return max(1, min(round(wanted * picture.detail), most))


def _pixel(length: float, unit: int) -> int:
    """Halves all go the same way, or squares would differ in size."""
    return int(length * unit + 0.501)


def _stamp(canvas: Image.Image, stamps: Iterable[Stamp], unit: int) -> None:
    for art, x, y, scale in stamps:
        # At a whole number of pixels, maps of nearly one size share their sprites.
        one = sprite(art, max(1, round(unit * scale)))
        canvas.paste(one.image, (_pixel(x, unit) + one.left, _pixel(y, unit) + one.top), one.image)


@lru_cache(maxsize=8)
def _floor(backdrop: Layer, width: int, unit: int) -> Image.Image:
    floor = Image.new("RGB", (width, _pixel(backdrop.height, unit)), c.VOID)
    _stamp(floor, backdrop.stamps, unit)
    return floor


@cache
def _palette(extra: tuple[Colour, ...]) -> Image.Image:
    """Every paint, and the blends that smooth its edges against the deck and the dark."""
    blends = [(paint, c.VOID, 0.5) for paint in c.PAINTS]
    blends += [(paint, c.DECK, 0.5) for paint in (c.STENCIL, c.AMBER, c.EMBER)]
    blends += [(c.AMBER, paint, 0.2) for paint in (c.DECK, c.SEAM, c.STENCIL)]
    blends += [(c.STEEL, c.VOID, share) for share in (0.07, 0.135)]
    return palette((*c.PAINTS, *extra), blends)
