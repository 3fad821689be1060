"""A scene as SVG for a page: the picture, under a layer of spots that can be pointed at.

All paint is in attributes, since a page's policy may forbid styles.
"""

from functools import lru_cache
from hashlib import blake2s
from html import escape

from engine.core.cards import Tabletop
from engine.core.grid import square_name
from engine.core.scene import Scene
from pbem.render.art import shapes
from pbem.render.art.colours import VOID
from pbem.render.art.shapes import Art, Colour, Ellipse, Line, Point, Polygon, Shape, Stamp, Text
from pbem.render.board import page as board
from pbem.render.cards import page as cards
from pbem.render.cards.tiles import Tile
from pbem.render.lettering import advance
from pbem.render.spots import Spot, grid_spots, table_spots
from pbem.render.wording import plain

UNIT = 100
"""To a square. At 1, browsers would round the sizes of type out of shape."""
FINGER = 40
"""The height of the lowest card, which a finger must be able to hit."""
_COMMON = (
    'font-family="Arial,Helvetica,Liberation Sans,Roboto,sans-serif" font-weight="400" '
    'text-rendering="geometricPrecision" stroke-linejoin="round" stroke-linecap="round" '
    'clip-path="inset(0) view-box" pointer-events="none" aria-hidden="true"'
)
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
        return self._use(_elements(art, self.unit), x, y, scale)

    def tile(self, tile: Tile, x: float, y: float) -> str:
        body = _elements(tile.panels, self.unit) + "".join(map(self.stamp, tile.stamps))
        return self._use(body, x, y, 1)

    def _use(self, body: str, x: float, y: float, scale: float) -> str:
        # The id follows from the art, so pictures in one document clash only where they agree.
        name = "a" + blake2s(body.encode(), digest_size=6).hexdigest()
        self.definitions[name] = f'<g id="{name}">{body}</g>'
        left, top = number(x * self.unit), number(y * self.unit)
        if scale == 1:
            return f'<use href="#{name}" x="{left}" y="{top}"/>'
        return f'<use href="#{name}" transform="translate({left} {top}) scale({scale:.4g})"/>'


def draw_svg(scene: Scene, *, wide: bool = False) -> str:
    """`wide` lays a table of cards out for a desktop, not for a phone."""
    if isinstance(scene, Tabletop):
        layout, sheet = cards.lay_out(scene, wide=wide, least=FINGER), Sheet(1)
        size = number(layout.width), number(layout.height)
        body = [sheet.tile(one.tile, one.x, one.y) for one in layout.placed]
        kind, spots = 'data-kind="table"', table_spots(layout)
    else:
        picture, sheet = board.lay_out(scene), Sheet(UNIT)
        size = number(picture.width * UNIT), number(picture.height * UNIT)
        ground = f'<rect width="{size[0]}" height="{size[1]}" fill="{VOID}"/>'
        stamps = *shapes.placed(picture.ground, *picture.origin), *picture.stamps
        body = [ground, *map(sheet.stamp, stamps)]
        kind, spots = f'data-kind="grid" data-unit="{UNIT}"', list(grid_spots(scene, picture))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size[0]} {size[1]}" {kind} '
        f'role="group" aria-label="{_words(scene.title)}">'
        f"<defs>{''.join(sheet.definitions.values())}</defs>"
        f"<g {_COMMON}>{''.join(body)}</g>"
        '<g class="spots" fill="none" pointer-events="all">'
        f"{''.join(_rect(spot, sheet.unit) for spot in spots)}</g></svg>"
    )


@lru_cache(maxsize=2048)
def _rect(spot: Spot, unit: int) -> str:
    x, y, width, height = (number(length * unit) for length in spot[:4])
    names = {
        "square": square_name(spot.square) if spot.square else "",
        "id": spot.id,
        "ids": " ".join(spot.ids),
        "label": spot.label,
    }
    data = "".join(f' data-{key}="{_words(name)}"' for key, name in names.items() if name)
    return (
        f'<rect class="spot" x="{x}" y="{y}" width="{width}" height="{height}"{data}>'
        f"<title>{_words(spot.title)}</title></rect>"
    )


def _words(text: str) -> str:
    """XML has no way to write most control characters."""
    return escape(" ".join("".join(c if c.isprintable() else " " for c in text).split()))


@lru_cache(maxsize=4096)
def number(value: float) -> str:
    # Small figures belong to art that is enlarged where it is used.
    return f"{round(value, 3 if -2 < value < 2 else 1) + 0.0:g}"


@lru_cache(maxsize=1024)
def _elements(art: Art, unit: int) -> str:
    return "".join(_element(shape, unit) for shape in art)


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


@lru_cache(maxsize=4096)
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
