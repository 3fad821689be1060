"""Sets a line of type from letters that are each drawn once, since the font is slow to draw."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

_CAPITAL_HEIGHT = 0.7


def length(words: str, size: int) -> float:
    return sum(_advance(letter, size) for letter in words)


def line(words: str, size: int, bold: bool) -> Image.Image:
    """A mask twice as high as the type, with its capitals in the middle."""
    stroke = round(size * (0.028 if bold else 0.01))
    mask = Image.new("L", (math.ceil(length(words, size)) + 2 * stroke + 1, size * 2))
    x, baseline = float(stroke), size + round(size * _CAPITAL_HEIGHT / 2)
    for letter in words:
        glyph, left, top = _glyph(letter, size, stroke)
        mask.paste(255, (round(x) + left, baseline + top), glyph)
        x += _advance(letter, size)
    return mask


@lru_cache(maxsize=2048)
def _glyph(letter: str, size: int, stroke: int) -> tuple[Image.Image, int, int]:
    """With where its corner lies from the start of its baseline."""
    font = _font(size)
    left, top, right, bottom = map(int, font.getbbox(letter, anchor="ls", stroke_width=stroke))
    glyph = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(glyph).text((-left, -top), letter, 255, font, "ls", stroke_width=stroke)
    return glyph, left, top


@lru_cache(maxsize=4096)
def _advance(letter: str, size: int) -> float:
    return _font(size).getlength(letter)


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
