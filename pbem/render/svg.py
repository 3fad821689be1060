"""A scene as SVG for a page: the picture, under a layer of spots that can be pointed at."""

from html import escape

from engine.core.cards import Tabletop
from engine.core.grid import square_name
from engine.core.scene import Scene
from pbem.render.art.colours import VOID
from pbem.render.board import page as board
from pbem.render.cards import page as cards
from pbem.render.markup import Sheet, number
from pbem.render.spots import Spot, grid_spots, table_spots

UNIT = 100
"""To a square. At 1, browsers would round the sizes of type out of shape."""
_COMMON = (
    'font-family="Arial,Helvetica,Liberation Sans,Roboto,sans-serif" font-weight="400" '
    'text-rendering="geometricPrecision" stroke-linejoin="round" stroke-linecap="round" '
    'clip-path="inset(0) view-box" pointer-events="none" aria-hidden="true"'
)


def draw_svg(scene: Scene, *, wide: bool = False) -> str:
    """`wide` lays a table of cards out for a desktop, not for a phone."""
    if isinstance(scene, Tabletop):
        layout, sheet = cards.lay_out(scene, wide=wide), Sheet(1)
        size = number(layout.width), number(layout.height)
        body = [sheet.tile(one.tile, one.x, one.y) for one in layout.placed]
        kind, spots = 'data-kind="table"', table_spots(layout)
    else:
        picture, sheet = board.lay_out(scene), Sheet(UNIT)
        size = number(picture.width * UNIT), number(picture.height * UNIT)
        ground = f'<rect width="{size[0]}" height="{size[1]}" fill="{VOID}"/>'
        body = [ground, *map(sheet.stamp, picture.stamps)]
        kind, spots = f'data-kind="grid" data-unit="{UNIT}"', list(grid_spots(scene, picture))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size[0]} {size[1]}" {kind} '
        f'role="group" aria-label="{_words(scene.title)}">'
        f"<defs>{''.join(sheet.definitions.values())}</defs>"
        f"<g {_COMMON}>{''.join(body)}</g>"
        '<g class="spots" fill="none" pointer-events="all">'
        f"{''.join(_rect(spot, sheet.unit) for spot in spots)}</g></svg>"
    )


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
