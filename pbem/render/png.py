"""A scene as a palette PNG."""

import io

from PIL import Image

from engine.core.cards import Tabletop
from engine.core.scene import Scene
from pbem.errors import Problem
from pbem.render.grid.page import lay_out
from pbem.render.raster.grid import paint_grid
from pbem.render.raster.table import paint_table
from pbem.render.table import page as table


def draw_image(scene: Scene, *, wide: bool = False) -> Image.Image:
    """`wide` lays a table of cards out for a desktop, whose pixels are coarser than a phone's."""
    if isinstance(scene, Tabletop):
        return paint_table(table.lay_out(scene, wide=wide), 1.5 if wide else 2)
    return paint_grid(lay_out(scene))


def draw_png(scene: Scene | None, *, wide: bool = False) -> bytes:
    """The same scene always gives the same bytes, given the same builds of Pillow and zlib."""
    if scene is None:
        raise Problem("this game has no board to draw")
    file = io.BytesIO()
    draw_image(scene, wide=wide).save(file, "PNG", compress_level=3)
    return file.getvalue()
