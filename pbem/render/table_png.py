"""Paints a laid-out table. Tiles are kept in palette colours, ready to be pasted."""

import math
from functools import cache, lru_cache

from PIL import Image, ImageColor

from pbem.render.sprites import paint, sprite
from pbem.render.table.paints import MEETINGS, PAINTS
from pbem.render.table.tiles import Layout, Tile

_COVER = [0] * 70 + [128] * 110 + [255] * 76
"""A pixel is covered, half covered or bare. Finer edges cost more bytes than a phone can show."""
_MOST_PIXELS = 8_000_000
_LARGEST_KEPT = 160_000
"""In pixels. Few larger tiles are kept, which bounds the memory that all of them take."""


def paint_table(layout: Layout, unit: float) -> Image.Image:
    if layout.width * layout.height * unit**2 > _MOST_PIXELS:
        unit = 1
    canvas = Image.new("P", (round(layout.width * unit), round(layout.height * unit)))
    canvas.putpalette(_palette().getpalette() or [])
    for tile, x, y, *_ in layout.placed:
        small = tile.width * tile.height * unit**2 <= _LARGEST_KEPT
        image, mask = (_small if small else _large)(tile, unit)
        canvas.paste(image, (round(x * unit), round(y * unit)), mask)
    return canvas


def _painted(tile: Tile, unit: float) -> tuple[Image.Image, Image.Image | None]:
    size = max(1, math.ceil(tile.width * unit)), max(1, math.ceil(tile.height * unit))
    layer = Image.new("RGBA", size, (*ImageColor.getrgb(tile.ground), 0))
    for shape in tile.panels:
        paint(layer, shape, unit, (0, 0))
    for art, x, y, scale in tile.stamps:
        image, left, top = sprite(art, unit * scale)
        cover = image.getchannel("A").point(_COVER)
        layer.paste(image, (round(x * unit) + left, round(y * unit) + top), cover)
    mask = layer.getchannel("A").point([0] * 48 + [255] * 208, "1")
    image = layer.convert("RGB").quantize(palette=_palette(), dither=Image.Dither.NONE)
    return image, None if mask.histogram()[0] == 0 else mask


_small = lru_cache(maxsize=400)(_painted)
_large = lru_cache(maxsize=8)(_painted)


@cache
def _palette() -> Image.Image:
    entries: list[tuple[int, ...]] = [ImageColor.getrgb(colour) for colour in PAINTS]
    for first, second in MEETINGS:
        pairs = zip(ImageColor.getrgb(first), ImageColor.getrgb(second), strict=True)
        entries.append(tuple((a + b) // 2 for a, b in pairs))
    image = Image.new("P", (1, 1))
    image.putpalette([channel for entry in entries for channel in entry])
    return image
