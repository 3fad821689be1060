"""A scene as a palette PNG."""

import io
import math
from collections.abc import Iterable
from functools import cache, lru_cache

from PIL import Image, ImageColor

from engine.core.cards import Tabletop
from engine.core.scene import Grid, Scene
from pbem.render import colours as c
from pbem.render.page import lay_out
from pbem.render.shapes import Picture, Stamp
from pbem.render.sprites import sprite
from pbem.render.table import page as table
from pbem.render.table_png import paint_table

_WIDTH = 900
_SQUARE = range(36, 65)
"""Pixels to a square, unless the picture would outgrow `LONGEST_SIDE`."""
LONGEST_SIDE = 2800


def draw_png(scene: Scene) -> bytes:
    """The same scene always gives the same bytes, given the same build of Pillow."""
    file = io.BytesIO()
    paint_scene(scene).save(file, "PNG", compress_level=6)
    return file.getvalue()


def paint_scene(scene: Scene, *, wide: bool = False) -> Image.Image:
    """`wide` lays a table of cards out for a desktop, whose pixels are coarser than a phone's."""
    if isinstance(scene, Tabletop):
        return paint_table(table.lay_out(scene, wide=wide), 1.5 if wide else 2)
    return _board(scene)


def _board(scene: Grid) -> Image.Image:
    picture = lay_out(scene)
    unit = _unit(picture)
    canvas = Image.new("RGB", (round(picture.width * unit), round(picture.height * unit)), c.VOID)
    canvas.paste(_backdrop(picture.backdrop, canvas.width, unit))
    _stamp(canvas, picture.stamps, unit)
    return canvas.quantize(palette=_palette(picture.paints), dither=Image.Dither.NONE)


def _unit(picture: Picture) -> int:
    wanted = min(max(round(_WIDTH / picture.width), _SQUARE[0]), _SQUARE[-1])
    return max(
        1,
        min(round(wanted * picture.detail), int(LONGEST_SIDE / max(picture.width, picture.height))),
    )


@lru_cache(maxsize=4)
def _backdrop(stamps: tuple[Stamp, ...], width: int, unit: int) -> Image.Image:
    height = math.ceil((max(stamp.y for stamp in stamps) + 1) * unit)
    canvas = Image.new("RGB", (width, height), c.VOID)
    _stamp(canvas, stamps, unit)
    return canvas


def _stamp(canvas: Image.Image, stamps: Iterable[Stamp], unit: int) -> None:
    for art, x, y, scale in stamps:
        image, left, top = sprite(art, unit * scale)
        canvas.paste(image, (int(x * unit + 0.501) + left, int(y * unit + 0.501) + top), image)


@cache
def _palette(extra: tuple[str, ...]) -> Image.Image:
    """Every paint, and the blends that smooth its edges against the deck and the dark."""

    def blend(first: str, second: str, share: float) -> tuple[int, ...]:
        pairs = zip(ImageColor.getrgb(first), ImageColor.getrgb(second), strict=True)
        return tuple(round(a * share + b * (1 - share)) for a, b in pairs)

    entries = [blend(paint, paint, 1) for paint in c.PAINTS]
    entries += [blend(paint, c.VOID, 0.5) for paint in c.PAINTS]
    entries += [blend(paint, c.DECK, 0.5) for paint in (c.STENCIL, c.AMBER, c.EMBER)]
    entries += [blend(c.AMBER, paint, 0.2) for paint in (c.DECK, c.SEAM, c.STENCIL)]
    entries += [blend(c.STEEL, c.VOID, share) for share in (0.07, 0.135)]
    entries += [blend(paint, paint, 1) for paint in extra]
    image = Image.new("P", (1, 1))
    image.putpalette([channel for entry in entries for channel in entry])
    return image
