"""The few colours that a PNG has."""

from collections.abc import Iterable
from typing import TypeAlias

from PIL import Image, ImageColor

from pbem.render.art.shapes import Colour

Blend: TypeAlias = tuple[Colour, Colour, float]
"""Two paints, and the share of the first."""


def palette(paints: Iterable[Colour], blends: Iterable[Blend]) -> Image.Image:
    """As Pillow takes one: an image that has it."""
    channels = [channel for paint in paints for channel in ImageColor.getrgb(paint)]
    for first, second, share in blends:
        pairs = zip(ImageColor.getrgb(first), ImageColor.getrgb(second), strict=True)
        channels += (round(a * share + b * (1 - share)) for a, b in pairs)
    image = Image.new("P", (1, 1))
    # Pillow matches colours by their top six bits. With no others, each matches itself.
    image.putpalette([channel & 0b11111100 for channel in channels])
    return image


def indexed(image: Image.Image, colours: Image.Image) -> Image.Image:
    return image.quantize(palette=colours, dither=Image.Dither.NONE)
