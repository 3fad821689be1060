"""Paints a laid-out table."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageColor

from pbem.render.raster.palettes import indexed, palette
from pbem.render.raster.sprites import paint, sprite
from pbem.render.table.paints import MEETINGS, PAINTS
from pbem.render.table.tiles import Layout, Tile

_MOST_PIXELS = 8_000_000
_SOLID = [0] * 48 + [255] * 208


class _Painted(NamedTuple):
    image: Image.Image
    mask: Image.Image | None


def paint_table(layout: Layout, unit: float) -> Image.Image:
    if layout.width * layout.height * unit**2 > _MOST_PIXELS:
        unit = 1
    canvas = _palette().resize((round(layout.width * unit), round(layout.height * unit)))
    pattern = _painted(layout.pattern, unit).image
    for top in range(0, canvas.height, pattern.height):
        for left in range(0, canvas.width, pattern.width):
            canvas.paste(pattern, (left, top))
    for tile, x, y, *_ in layout.placed:
        image, mask = _painted(tile, unit)
        canvas.paste(image, (round(x * unit), round(y * unit)), mask)
    return canvas


def _size(tile: Tile, unit: float) -> tuple[int, int]:
    return max(1, math.ceil(tile.width * unit)), max(1, math.ceil(tile.height * unit))


@lru_cache(maxsize=256)
def _painted(tile: Tile, unit: float) -> _Painted:
    layer = Image.new("RGBA", _size(tile, unit), (*ImageColor.getrgb(tile.ground), 0))
    for shape in tile.panels:
        paint(layer, shape, unit, (0, 0))
    for art, x, y, scale in tile.stamps:
        one = sprite(art, unit * scale, coarse=True)
        layer.paste(one.image, (round(x * unit) + one.left, round(y * unit) + one.top), one.image)
    mask = layer.getchannel("A").point(_SOLID, "1")
    return _Painted(
        indexed(layer.convert("RGB"), _palette()), mask if mask.getextrema()[0] == 0 else None
    )


@cache
def _palette() -> Image.Image:
    return palette(PAINTS, ((first, second, 0.5) for first, second in MEETINGS))
