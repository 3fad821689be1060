"""Scenes as an animation, each under its caption."""

import io
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PIL import Image

from engine.core.scene import Scene
from pbem.render.art import colours as c
from pbem.render.art.shapes import Text
from pbem.render.lettering import legible, wrap
from pbem.render.png import draw_png
from pbem.render.sprites import sprite

_LINES = 3
_HEADING, _PROSE, _LEADING, _INSET, _BAR = 25, 21, 27, 14, 6
_BAND = _BAR + _INSET + (1 + _LINES) * _LEADING + _INSET // 2
_GLANCE, _A_LETTER, _LONGEST, _LAST = 800, 20, 4000, 5000
"""In milliseconds."""
_READING = 120_000
"""All the time that is given to reading. A long game has less of it for each caption."""


class Slide(NamedTuple):
    scene: Scene
    heading: str
    words: str


def draw_gif(slides: Iterable[Slide]) -> bytes:
    """It loops, and is as large as its largest scene. There must be at least one slide."""
    # The size is known only at the end, and until then a PNG takes little memory.
    packed = [(io.BytesIO(draw_png(slide.scene, wide=True)), slide) for slide in slides]
    widths, heights = zip(*(Image.open(file).size for file, _ in packed), strict=True)
    size = max(widths), max(heights) + _BAND
    frames = (
        _frame(Image.open(file), slide, size, place / len(packed))
        for place, (file, slide) in enumerate(packed, 1)
    )
    durations = _durations([slide.words for _, slide in packed])
    gif = io.BytesIO()
    next(frames).save(gif, "GIF", save_all=True, append_images=frames, duration=durations, loop=0)
    return gif.getvalue()


def _durations(captions: list[str]) -> list[int]:
    wanted = [min(_LONGEST - _GLANCE, _A_LETTER * len(words)) for words in captions[:-1]]
    share = _READING / max(_READING, sum(wanted))
    return [*(_GLANCE + round(time * share) for time in wanted), _LAST]


def _frame(picture: Image.Image, slide: Slide, size: tuple[int, int], done: float) -> Image.Image:
    width = size[0]
    band = Image.new("RGB", (width, _BAND), c.INK)
    band.paste(c.AMBER, (0, 0, round(width * done), _BAR))
    for row, text in enumerate(_caption(slide, width - 2 * _INSET)):
        sprite((text,), 1).paste(band, _INSET, _BAR + _INSET + 6 + row * _LEADING)
    band = band.quantize(palette=picture, dither=Image.Dither.NONE)
    frame = Image.new("P", size, band.getpixel((0, _BAND - 1)))
    frame.putpalette(((picture.getpalette() or []) + [0] * 768)[:768])
    frame.paste(band)
    frame.paste(picture, ((width - picture.width) // 2, _BAND))
    return frame


def _caption(slide: Slide, room: int) -> Iterator[Text]:
    yield Text((0, 0), legible(slide.heading, 120), _HEADING, c.WHITE, room, "left")
    lines = wrap(legible(slide.words), _PROSE, room)
    if lines[_LINES:]:
        lines[_LINES - 1 :] = [f"{lines[_LINES - 1]} ..."]
    yield from (Text((0, 0), line, _PROSE, c.PALE, room, "left", bold=False) for line in lines)
