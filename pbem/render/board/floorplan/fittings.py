"""The art of what lies along an edge: walls, doors, force fields and the ways in."""

from functools import lru_cache

from engine.core.grid import Facing
from engine.core.scene import Edge, Feature, Livery, Panel
from pbem.render.art import colours as c
from pbem.render.art.features import FEATURES
from pbem.render.art.shapes import Art, Line, Polygon, box, paired, path, symmetric, turned
from pbem.render.board.floorplan.tokens import BASES

WALL: Art = (box(-0.57, -0.07, 0.57, 0.07, c.PALE),)
WALL_SHADOW: Art = (box(-0.61, -0.11, 0.61, 0.11, c.INK),)
BORDER: Art = tuple(box(x - 0.13, -0.04, x + 0.13, 0.04, c.CYAN) for x in (-0.25, 0.25))


def across(edge: Edge) -> Facing:
    """The way to turn art that lies east and west, to lay it along this edge."""
    return Facing.EAST if edge[0][1] == edge[1][1] else Facing.NORTH


@lru_cache(maxsize=256)
def barrier(panel: Panel, length: int, facing: Facing = Facing.NORTH) -> Art:
    half = length / 2
    art: Art
    if panel is Panel.SHUT:
        stripes = (step / 3 - half for step in range(1, 3 * length))
        art = (
            box(-half, -0.13, half, 0.13, c.AMBER, c.INK),
            *(Line(path(x - 0.05, 0.1, x + 0.05, -0.1), c.INK, 0.06) for x in stripes),
        )
    elif panel is Panel.OPEN:
        art = paired(box(half - 0.2, -0.15, half + 0.06, 0.15, c.AMBER, c.INK))
    else:
        spark = tuple((i / 6 - half, 0.08 * (-1) ** i) for i in range(6 * length + 1))
        art = (box(-half, -0.16, half, 0.16, c.ARMOUR, c.CYAN), Line(spark, c.WHITE, 0.07))
    return turned(art, facing)


@lru_cache(maxsize=256)
def marking(kind: Feature, livery: Livery | None, facing: Facing = Facing.NORTH) -> Art:
    """A feature. The common ways in leave their square clear, since a plan has many."""
    if kind not in (Feature.ENTRY, Feature.SCREEN, Feature.DOCK):
        return turned(FEATURES[kind], facing)
    if kind is Feature.ENTRY:
        arrow = symmetric(0.34, -0.62, 0.34, -0.5, 0, -0.2)
        return turned((Polygon(arrow, c.HIDE_LIT, c.INK),), facing)
    paint = c.CYAN if kind is Feature.SCREEN else BASES[livery].fill
    wave = tuple((i / 4 - 0.5, -0.64 + 0.07 * (-1) ** i) for i in range(5))
    trim: Art = (Line(wave, c.ARMOUR_DARK, 0.07),)
    if kind is Feature.DOCK:
        trim = paired(box(0.17, -0.76, 0.33, -0.52, c.INK))
    arrow = symmetric(0.26, -0.43, 0, -0.2)
    return turned((box(-0.5, -0.86, 0.5, -0.42, paint), Polygon(arrow, paint), *trim), facing)
