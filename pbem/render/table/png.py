"""Paints a laid-out table, band by band. Tiles are kept in palette colours, ready to be pasted."""

import math
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageColor

from pbem.render.bands import Band, Contents, deflate, png_file, share_out
from pbem.render.keeping import kept, weight
from pbem.render.palettes import indexed, palette
from pbem.render.sprites import paint, sprite
from pbem.render.table.paints import MEETINGS, PAINTS
from pbem.render.table.tiles import Layout, Tile

_MOST_PIXELS = 8_000_000
_SOLID = [0] * 48 + [255] * 208


class _Painted(NamedTuple):
    image: Image.Image
    mask: Image.Image | None


def table_png(layout: Layout, unit: float) -> bytes:
    if layout.width * layout.height * unit**2 > _MOST_PIXELS:
        unit = 1
    width, height = round(layout.width * unit), round(layout.height * unit)
    cards = [one for one in layout.placed if one.card and not one.square]
    edges = (round(y * unit) for one in cards for y in (one.y, one.y + one.tile.height))
    seams = sorted({0, *edges, height})
    tiles = (
        (tile, round(x * unit), round(y * unit), _size(tile, unit)[1])
        for tile, x, y, *_ in layout.placed
    )
    bands = [
        _band(layout.pattern, unit, width, bottom - top, contents)
        for (top, bottom), contents in zip(pairwise(seams), share_out(tiles, seams), strict=True)
    ]
    return png_file(bands, _palette())


@lru_cache(maxsize=256)
def _band(pattern: Tile, unit: float, width: int, height: int, tiles: Contents[Tile]) -> Band:
    canvas = Image.new("P", (width, height))
    strip = _painted(pattern, unit).image
    # The pattern owes nothing to the band's place, yet neighbours should not have the same stars.
    start = sum(x + round(tile.width) for tile, x, _ in tiles) % strip.height
    for y in range(-start, height, strip.height):
        for x in range(0, width, strip.width):
            canvas.paste(strip, (x, y))
    for tile, x, y in tiles:
        image, mask = _painted(tile, unit)
        canvas.paste(image, (x, y), mask)
    return deflate(canvas)


def _size(tile: Tile, unit: float) -> tuple[int, int]:
    return max(1, math.ceil(tile.width * unit)), max(1, math.ceil(tile.height * unit))


@kept(16, lambda tile: weight(*tile))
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
