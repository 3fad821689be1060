"""A scene as a palette PNG."""

import io
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from PIL import Image, ImageColor

from engine.core.cards import Tabletop
from engine.core.scene import Scene
from pbem.errors import Problem
from pbem.render.art import colours as c
from pbem.render.art.shapes import Colour, Stamp
from pbem.render.board import page as board
from pbem.render.board.floorplan.floor import PAINTS as PLAN_PAINTS
from pbem.render.cards import page as cards
from pbem.render.cards.paints import MEETINGS, PAINTS
from pbem.render.cards.tiles import Layout, Tile
from pbem.render.sprites import Sprite, paint, sprite

_WIDTH = 900
_SQUARE = range(36, 65)
"""Pixels to a square, unless the picture would outgrow `LONGEST_SIDE`."""
LONGEST_SIDE = 2800
_PLAN_DETAIL = 5 / 6
"""A plan is all floor, and so a heavy file. This leaves two pixels to each of a phone's."""
_MOST_PIXELS = 8_000_000
_SOLID = [0] * 48 + [255] * 208
_BOARD_BLENDS = (
    *((colour, c.VOID, 0.5) for colour in c.PAINTS),
    *((colour, c.DECK, 0.5) for colour in (c.STENCIL, c.AMBER, c.EMBER)),
    *((c.AMBER, colour, 0.2) for colour in (c.DECK, c.SEAM, c.STENCIL)),
    *((c.STEEL, c.VOID, share) for share in (0.07, 0.135)),
)
"""These smooth each paint's edges against the deck and the dark."""


def draw_png(scene: Scene | None, *, wide: bool = False) -> bytes:
    """The same scene always gives the same bytes, given the same builds of Pillow and zlib.

    `wide` lays a table of cards out for a desktop, whose pixels are coarser than a phone's.
    """
    if scene is None:
        raise Problem("this game has no board to draw")
    if isinstance(scene, Tabletop):
        return _saved(_table(cards.lay_out(scene, wide=wide), 1.5 if wide else 2))
    picture = board.lay_out(scene)
    wanted = min(max(round(_WIDTH / picture.width), _SQUARE[0]), _SQUARE[-1])
    most = int(LONGEST_SIDE / max(picture.width, picture.height))
    unit = max(1, min(round(wanted * (_PLAN_DETAIL if scene.partitioned else 1)), most))
    return draw_board(picture, unit, scene.partitioned)


def draw_board(picture: board.Picture, unit: int, partitioned: bool) -> bytes:
    """At `unit` pixels to a square."""
    canvas = Image.new("RGB", (round(picture.width * unit), _pixel(picture.height, unit)), c.VOID)
    ground, left, top = _painted(_Ground(picture.ground, unit))
    x, y = picture.origin
    canvas.paste(ground, (_pixel(x, unit) + left, _pixel(y, unit) + top))
    canvas.paste(c.VOID, (0, _pixel(picture.foot, unit), *canvas.size))
    for part, *at in _sprites(picture.stamps, unit):
        part.paste(canvas, *at)
    palette = _PLAN if partitioned else _CORRIDORS
    return _saved(canvas.quantize(palette=palette, dither=Image.Dither.NONE))


def _saved(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


@dataclass(frozen=True)
class _Ground:
    # Equal grounds share nearly all their stamps, and so compare far sooner than they hash.
    stamps: tuple[Stamp, ...] = field(hash=False)
    unit: int


@lru_cache(maxsize=6)  # Most of a board's stamps, and the same in each seat's report.
def _painted(ground: _Ground) -> Sprite:
    parts = list(_sprites(ground.stamps, ground.unit))
    left = min((x + part.left for part, x, _ in parts), default=0)
    top = min((y + part.top for part, _, y in parts), default=0)
    right = max((x + part.left + part.image.width for part, x, _ in parts), default=0)
    bottom = max((y + part.top + part.image.height for part, _, y in parts), default=0)
    image = Image.new("RGB", (right - left, bottom - top), c.VOID)
    for part, x, y in parts:
        part.paste(image, x - left, y - top)
    return Sprite(image, left, top)


def _sprites(stamps: Iterable[Stamp], unit: int) -> Iterator[tuple[Sprite, int, int]]:
    for art, x, y, scale in stamps:
        # At a whole number of pixels, maps of nearly one size share their sprites.
        yield sprite(art, max(1, round(unit * scale))), _pixel(x, unit), _pixel(y, unit)


def _pixel(length: float, unit: int) -> int:
    """Halves all go the same way, or squares would differ in size."""
    return math.floor(length * unit + 0.501)


def _table(layout: Layout, unit: float) -> Image.Image:
    if layout.width * layout.height * unit**2 > _MOST_PIXELS:
        unit = 1
    canvas = _TABLE.resize((round(layout.width * unit), round(layout.height * unit)))
    for tile, x, y, *_ in layout.placed:
        image, mask = _tile(tile, unit)
        canvas.paste(image, (round(x * unit), round(y * unit)), mask)
    return canvas


@lru_cache(maxsize=256)
def _tile(tile: Tile, unit: float) -> tuple[Image.Image, Image.Image]:
    """Its picture, in the table's palette, and its mask."""
    size = max(1, math.ceil(tile.width * unit)), max(1, math.ceil(tile.height * unit))
    layer = Image.new("RGBA", size, c.faded(c.INK, 0))
    for shape in tile.panels:
        paint(layer, shape, unit, (0, 0))
    for art, x, y, scale in tile.stamps:
        sprite(art, unit * scale, coarse=True).paste(layer, round(x * unit), round(y * unit))
    image = layer.convert("RGB").quantize(palette=_TABLE, dither=Image.Dither.NONE)
    return image, layer.getchannel("A").point(_SOLID, "1")


def _palette(paints: Iterable[Colour], *blends: tuple[Colour, Colour, float]) -> Image.Image:
    """A blend is two paints, and the share of the first."""
    channels = [channel for colour in paints for channel in ImageColor.getrgb(colour)]
    for first, second, share in blends:
        pairs = zip(ImageColor.getrgb(first), ImageColor.getrgb(second), strict=True)
        channels += (round(a * share + b * (1 - share)) for a, b in pairs)
    palette = Image.new("P", (1, 1))
    # Pillow matches colours by their top six bits. With no others, each matches itself.
    palette.putpalette([channel & 0b11111100 for channel in channels])
    return palette


_CORRIDORS = _palette(c.PAINTS, *_BOARD_BLENDS)
_PLAN = _palette((*c.PAINTS, *PLAN_PAINTS), *_BOARD_BLENDS)
_TABLE = _palette(PAINTS, *((first, second, 0.5) for first, second in MEETINGS))
