"""Art as SVG elements. All paint is in attributes, since a page's policy may forbid styles."""

from functools import lru_cache
from hashlib import blake2s
from html import escape

from pbem.render.art.shapes import Art, Colour, Ellipse, Line, Point, Polygon, Shape, Stamp, Text
from pbem.render.cards.tiles import Tile
from pbem.render.lettering import advance
from pbem.render.wording import plain

_CAPITAL_HEIGHT = 0.72
_BOLD = 1.06
"""How much wider bold type runs."""


class Sheet:
    """Writes elements at `unit` to the art's own unit, and gathers the art that they refer to."""

    def __init__(self, unit: int) -> None:
        self.unit = unit
        self.definitions: dict[str, str] = {}

    def stamp(self, stamp: Stamp) -> str:
        art, x, y, scale = stamp
        if len(art) == 1 and isinstance(text := art[0], Text) and scale == 1:
            return _text(text, self.unit, x, y)
        return self._use(self._elements(art), x, y, scale)

    def tile(self, tile: Tile, x: float, y: float) -> str:
        body = self._elements(tile.panels) + "".join(map(self.stamp, tile.stamps))
        return self._use(body, x, y, 1)

    def _elements(self, art: Art) -> str:
        return "".join(_element(shape, self.unit) for shape in art)

    def _use(self, body: str, x: float, y: float, scale: float) -> str:
        # The id follows from the art, so pictures in one document clash only where they agree.
        name = "a" + blake2s(body.encode(), digest_size=6).hexdigest()
        self.definitions[name] = f'<g id="{name}">{body}</g>'
        left, top = number(x * self.unit), number(y * self.unit)
        if scale == 1:
            return f'<use href="#{name}" x="{left}" y="{top}"/>'
        return f'<use href="#{name}" transform="translate({left} {top}) scale({scale:.4g})"/>'


def number(value: float) -> str:
    # Small figures belong to art that is enlarged where it is used.
    return f"{round(value, 3 if -2 < value < 2 else 1) + 0.0:g}"


@lru_cache(maxsize=4096)
def _element(shape: Shape, unit: int) -> str:
    match shape:
        case Polygon(points, fill, edge, weight):
            return f'<path d="{_path(points, unit)}z"{_paint(fill, edge, weight * unit)}/>'
        case Line(points, colour, weight):
            return f'<path d="{_path(points, unit)}"{_paint(None, colour, weight * unit)}/>'
        case Ellipse(centre, radii, fill, edge, weight):
            x, y, across, down = (number(length * unit) for length in (*centre, *radii))
            paint = _paint(fill, edge, weight * unit)
            return f'<ellipse cx="{x}" cy="{y}" rx="{across}" ry="{down}"{paint}/>'
        case Text():
            return _text(shape, unit, 0, 0)


def _path(points: tuple[Point, ...], unit: int) -> str:
    return "M" + " ".join(number(length * unit) for point in points for length in point)


def _paint(fill: Colour | None, edge: Colour | None, weight: float) -> str:
    stroke = f' stroke="{edge}" stroke-width="{number(weight)}"' if edge else ""
    return f' fill="{fill or "none"}"{stroke}'


def _text(text: Text, unit: int, x: float, y: float) -> str:
    """Its length is always given, so that it fits its room in whatever font the reader has."""
    words = plain(text.words)
    length = min(text.room, advance(words) * text.size * (_BOLD if text.bold else 1))
    left = x + text.at[0] - (0 if text.align == "left" else length / 2)
    baseline = y + text.at[1] + text.size * _CAPITAL_HEIGHT / 2
    weight = ' font-weight="700"' if text.bold else ""
    return (
        f'<text x="{number(left * unit)}" y="{number(baseline * unit)}" '
        f'font-size="{number(text.size * unit)}"{weight} fill="{text.colour}" '
        f'textLength="{number(max(0, length) * unit)}" lengthAdjust="spacingAndGlyphs">'
        f"{escape(words, quote=False)}</text>"
    )
