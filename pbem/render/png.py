"""A scene as a palette PNG."""

from engine.core.cards import Tabletop
from engine.core.scene import Scene
from pbem.render.grid_png import grid_png
from pbem.render.page import lay_out
from pbem.render.table import page as table
from pbem.render.table.png import table_png


def draw_png(scene: Scene, *, wide: bool = False) -> bytes:
    """The same scene always gives the same bytes, given the same builds of Pillow and zlib.

    `wide` lays a table of cards out for a desktop, whose pixels are coarser than a phone's.
    """
    if isinstance(scene, Tabletop):
        return table_png(table.lay_out(scene, wide=wide), 1.5 if wide else 2)
    return grid_png(lay_out(scene))
