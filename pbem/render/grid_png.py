"""Paints a laid-out grid, band by band. A band with the same things in it is painted only once."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image

from pbem.render import colours as c
from pbem.render.bands import Band, Contents, deflate, png_file, share_out
from pbem.render.keeping import kept, weight
from pbem.render.palettes import indexed, palette
from pbem.render.shapes import Colour, Layer, Picture, Stamp
from pbem.render.sprites import Sprite, sprite

_WIDTH = 900
_SQUARE = range(36, 65)
"""Pixels to a square, unless the picture would outgrow `LONGEST_SIDE`."""
LONGEST_SIDE = 2800
_PATCH = 2
"""How many squares across a patch is."""
_BUSY = 7
"""A row with more things in it than this is seldom seen twice."""


class _Page(NamedTuple):
    """All that a band of the board depends on, but for its place and what is in it."""

    backdrop: Layer
    unit: int
    width: int
    paints: tuple[Colour, ...]


def grid_png(picture: Picture) -> bytes:
    unit = _unit(picture)
    page = _Page(picture.backdrop, unit, round(picture.width * unit), picture.paints)
    seams = sorted({_pixel(y, unit) for y in (0, *picture.seams, picture.height)})
    contents = share_out(_sprites(picture.stamps, unit), seams)
    foot = _pixel(picture.backdrop.height, unit)
    bands = [
        _board_band(page, top, bottom, things)
        if top < foot
        else _panel_band(page.width, bottom - top, things, page.paints)
        for (top, bottom), things in zip(pairwise(seams), contents, strict=True)
    ]
    return png_file(bands, _palette(page.paints))


def _unit(picture: Picture) -> int:
    wanted = min(max(round(_WIDTH / picture.width), _SQUARE[0]), _SQUARE[-1])
    most = int(LONGEST_SIDE / max(picture.width, picture.height))
    return max(1, min(round(wanted * picture.detail), most))


def _pixel(length: float, unit: int) -> int:
    """Halves all go the same way, or squares would differ in size."""
    return int(length * unit + 0.501)


def _sprites(stamps: Iterable[Stamp], unit: int) -> Iterator[tuple[Sprite, int, int, int]]:
    """Each with the place of its corner, and its height."""
    for art, x, y, scale in stamps:
        # At a whole number of pixels, maps of nearly one size share their sprites.
        one = sprite(art, max(1, round(unit * scale)))
        yield one, _pixel(x, unit) + one.left, _pixel(y, unit) + one.top, one.image.height


@lru_cache(maxsize=2048)
def _board_band(page: _Page, top: int, bottom: int, things: Contents[Sprite]) -> Band:
    band = _backdrop(page).crop((0, top, page.width, bottom))
    # A band is cut across as a picture is cut down, since most of a new band is not new.
    seams = [*range(0, page.width, _PATCH * page.unit), page.width]
    parts = share_out(((one, y, x, one.image.width) for one, x, y in things), seams)
    for (left, right), part in zip(pairwise(seams), parts, strict=True):
        if part:
            inside = tuple((one, x, y) for one, y, x in part)
            band.paste(_patch(page, (left, top, right, bottom), inside), (left, 0))
    return deflate(band, quick=band.height <= page.unit and len(things) > _BUSY)


@kept(6, weight)
def _patch(page: _Page, area: tuple[int, int, int, int], things: Contents[Sprite]) -> Image.Image:
    return _painted(_backdrop(page).crop(area).convert("RGB"), things, page.paints)


@lru_cache(maxsize=512)
def _panel_band(
    width: int, height: int, things: Contents[Sprite], paints: tuple[Colour, ...]
) -> Band:
    """Under the board there is no backdrop, so this is the same band at any height."""
    return deflate(_painted(Image.new("RGB", (width, height), c.VOID), things, paints))


@kept(24, weight)
def _backdrop(page: _Page) -> Image.Image:
    ground = Image.new("RGB", (page.width, _pixel(page.backdrop.height, page.unit)), c.VOID)
    things = tuple((one, x, y) for one, x, y, _ in _sprites(page.backdrop.stamps, page.unit))
    return _painted(ground, things, page.paints)


def _painted(
    ground: Image.Image, things: Contents[Sprite], paints: tuple[Colour, ...]
) -> Image.Image:
    for one, x, y in things:
        ground.paste(one.image, (x, y), one.image)
    return indexed(ground, _palette(paints))


@cache
def _palette(extra: tuple[Colour, ...]) -> Image.Image:
    """Every paint, and the blends that smooth its edges against the deck and the dark."""
    blends = [(paint, c.VOID, 0.5) for paint in c.PAINTS]
    blends += [(paint, c.DECK, 0.5) for paint in (c.STENCIL, c.AMBER, c.EMBER)]
    blends += [(c.AMBER, paint, 0.2) for paint in (c.DECK, c.SEAM, c.STENCIL)]
    blends += [(c.STEEL, c.VOID, share) for share in (0.07, 0.135)]
    return palette((*c.PAINTS, *extra), blends)
