"""Paints art with Pillow, oversized and then shrunk, so that its edges are smooth."""

import math
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from pbem.render.art.shapes import Art, Ellipse, Line, Point, Polygon, Shape, Text

_CAPITAL_HEIGHT = 0.7
_OVERSAMPLE = 4
_LARGEST_OVERSAMPLED = 16_000
"""In pixels. Anything larger is a plain stripe or a line of big type."""
_COARSE = [0] * 70 + [128] * 110 + [255] * 76
_LETTERING = [round(cover * 4 / 255) * 255 // 4 for cover in range(256)]
"""Five shades smooth an edge as well as all of them do, in fewer bytes."""


class Sprite(NamedTuple):
    image: Image.Image
    left: int
    top: int

    def paste(self, canvas: Image.Image, x: int, y: int) -> None:
        canvas.paste(self.image, (x + self.left, y + self.top), self.image)


@lru_cache(maxsize=2048)
def sprite(art: Art, unit: float, *, coarse: bool = False) -> Sprite:
    """The art at `unit` pixels to a square, and where its corner lies from its origin.

    If it is `coarse`, a pixel is covered, half covered or bare, which takes fewer bytes.
    """
    if len(art) == 1 and isinstance(art[0], Text):
        return _lettered(art[0], unit, coarse)
    corners = [corner for shape in art for corner in _corners(shape, unit)]
    left, top = (math.floor(min(axis) * unit) for axis in zip(*corners, strict=True))
    right, bottom = (math.ceil(max(axis) * unit) + 1 for axis in zip(*corners, strict=True))
    width, height = right - left, bottom - top
    zoom = _OVERSAMPLE if width * height <= _LARGEST_OVERSAMPLED else 1
    image = Image.new("RGBA", (width * zoom, height * zoom))
    for place, shape in enumerate(art):
        # Pillow's pen replaces what is under it, so each later shape has a layer of its own.
        layer = Image.new("RGBA", image.size) if place else image
        paint(layer, shape, unit * zoom, (-left * zoom, -top * zoom))
        if place:
            image.alpha_composite(layer)
    image = image.reduce(zoom)
    if coarse or all(isinstance(shape, Text) for shape in art):
        image.putalpha(image.getchannel("A").point(_COARSE if coarse else _LETTERING))
    return Sprite(image, left, top)


def _lettered(text: Text, unit: float, coarse: bool) -> Sprite:
    """Most art is one line of type, and of that only the mask need be shrunk."""
    mask, left, top = _set(text, unit * _OVERSAMPLE)
    left += round(text.at[0] * unit * _OVERSAMPLE)
    top += round(text.at[1] * unit * _OVERSAMPLE)
    on_pixels = -(left % _OVERSAMPLE), -(top % _OVERSAMPLE), mask.width + _OVERSAMPLE, mask.height
    mask = mask.crop(on_pixels).reduce(_OVERSAMPLE).point(_COARSE if coarse else _LETTERING)
    image = Image.new("RGBA", mask.size, text.colour)
    image.putalpha(mask)
    return Sprite(image, left // _OVERSAMPLE, top // _OVERSAMPLE)


def _corners(shape: Shape, unit: float) -> list[Point]:
    if isinstance(shape, Text):
        x, y = shape.at
        size = shape.size * unit * _OVERSAMPLE
        length = _font(max(1, round(size))).getlength(shape.words) / size * shape.size
        width = min(shape.room, length + shape.size * 0.2)
        left = x if shape.align == "left" else x - width / 2
        return [(left, y - shape.size * 0.6), (left + width, y + shape.size * 0.65)]
    if isinstance(shape, Ellipse):
        (x, y), (across, down) = shape.centre, shape.radii
        points: tuple[Point, ...] = ((x - across, y - down), (x + across, y + down))
    else:
        points = shape.points
    pad = shape.weight / 2
    return [(x + side, y + side) for x, y in points for side in (-pad, pad)]


def paint(layer: Image.Image, shape: Shape, unit: float, origin: Point) -> None:
    def pixel(point: Point) -> tuple[int, int]:
        return round(origin[0] + point[0] * unit), round(origin[1] + point[1] * unit)

    if isinstance(shape, Text):
        _write(layer, shape, unit, pixel(shape.at))
        return
    pen = ImageDraw.Draw(layer)
    width = max(1, round(shape.weight * unit))
    match shape:
        case Polygon(points, fill, edge):
            pen.polygon([pixel(point) for point in points], fill)
            if edge:
                _stroke(pen, [pixel(point) for point in (*points, points[0])], edge, width)
        case Line(points, colour):
            _stroke(pen, [pixel(point) for point in points], colour, width)
        case Ellipse((x, y), (across, down), fill, edge):
            pad = shape.weight / 2 if edge else 0
            across, down = across + pad, down + pad
            pen.ellipse(
                (pixel((x - across, y - down)), pixel((x + across, y + down))), fill, edge, width
            )


def _stroke(
    pen: ImageDraw.ImageDraw, points: list[tuple[int, int]], colour: str, width: int
) -> None:
    pen.line(points, colour, width)
    radius = (width - 1) / 2
    for x, y in points:
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@lru_cache(maxsize=1024)  # A plan has hundreds of square names, all made of eleven letters.
def _letter(letter: str, size: int, stroke: int) -> tuple[Image.Image, float]:
    """Its mask, with a margin of `size // 4` on the left, and its advance."""
    font, margin = _font(size), size // 4
    advance = font.getlength(letter)
    mask = Image.new("L", (math.ceil(advance) + 2 * margin + 1, 2 * _half_height(size)))
    baseline = _half_height(size) + round(size * _CAPITAL_HEIGHT / 2)
    ImageDraw.Draw(mask).text((margin, baseline), letter, 255, font, "ls", stroke_width=stroke)
    return mask, advance


def _half_height(size: int) -> int:
    return math.ceil(size * 0.65)


@lru_cache(maxsize=512)  # The same words come in many colours, and on cards of many widths.
def _stencil(words: str, size: int, bold: bool) -> Image.Image:
    stroke = round(size * (0.028 if bold else 0.01))
    letters = [_letter(letter, size, stroke) for letter in words]
    length = sum(advance for _, advance in letters)
    mask = Image.new("L", (math.ceil(length) + 2 * stroke + 1, 2 * _half_height(size)))
    x: float = stroke - size // 4
    for letter, advance in letters:
        mask.paste(255, (round(x), 0), letter)
        x += advance
    return mask


def _set(text: Text, unit: float) -> tuple[Image.Image, int, int]:
    """Its mask, and where that mask's corner lies from `text.at`."""
    mask = _stencil(text.words, max(1, round(text.size * unit)), text.bold)
    if mask.width > text.room * unit:
        mask = mask.resize((max(1, round(text.room * unit)), mask.height), Image.Resampling.BOX)
    return mask, 0 if text.align == "left" else -(mask.width // 2), -(mask.height // 2)


def _write(layer: Image.Image, text: Text, unit: float, at: tuple[int, int]) -> None:
    mask, left, top = _set(text, unit)
    ink = Image.new("RGBA", mask.size, text.colour)
    ink.putalpha(mask)
    layer.paste(ink, (at[0] + left, at[1] + top))
