"""The ground of a floor plan: rooms, corridors, sectors and walls."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.core.grid import Facing, Square, ahead, square_name
from engine.core.scene import Edge, Grid, Sector
from pbem.render.art import colours as c
from pbem.render.art.figures import label
from pbem.render.art.heads import LIME, MOSS
from pbem.render.art.shapes import Art, Colour, Point, Stamp, Text, box, plate, turned
from pbem.render.board.floorplan.fittings import BORDER, WALL, WALL_SHADOW, across
from pbem.render.board.floorplan.tokens import BLUE, PURPLE, RED
from pbem.render.board.geometry import midpoint, standing_walls
from pbem.render.wording import brief


class Flooring(NamedTuple):
    fill: Colour
    seam: Colour
    number: Colour


FLOORINGS = {
    # By whether it is a room, and whether it is scanned.
    (False, True): Flooring(c.DECK_LIT, c.SEAM, c.STENCIL),
    (True, True): Flooring("#604c38", "#40301c", "#b8a080"),
    (False, False): Flooring(c.SEAM, c.VOID, "#6c7c8c"),
    (True, False): Flooring("#30241c", c.VOID, "#84705c"),
}
PAINTS = (
    RED,
    BLUE,
    PURPLE,
    LIME,
    MOSS,
    *(paint for floor in FLOORINGS.values() for paint in floor),
)
"""Those of a floor plan, beyond the common ones."""


def floor_plan(scene: Grid) -> list[Stamp]:
    """In the board's own coordinates."""
    return _ground(scene.floor, scene.rooms, scene.walls, scene.sectors)


@lru_cache(maxsize=8)  # A replay draws the same ground hundreds of times.
def _ground(
    floor: frozenset[Square],
    rooms: frozenset[Square],
    walls: frozenset[Edge],
    sectors: tuple[Sector, ...],
) -> list[Stamp]:
    stamps: list[Stamp] = []
    homes = {at: sector_of(at, sectors) for at in sorted(floor)}
    for at, home in homes.items():
        paints = flooring(at in rooms, home)
        number = Text((0, 0), square_name(at), 0.34, paints.number, 0.78, bold=False)
        stamps += (Stamp(tile(paints, at in rooms), *at), Stamp((number,), *at))
    for at, home in homes.items():
        for side in (Facing.EAST, Facing.SOUTH):
            edge = at, ahead(at, side)
            if homes.get(edge[1], home) != home:
                stamps.append(Stamp(turned(BORDER, across(edge)), *midpoint(edge)))
    standing = sorted(standing_walls(floor, walls))
    for art in (WALL_SHADOW, WALL):
        stamps += (Stamp(turned(art, across(edge)), *midpoint(edge)) for edge in standing)
    return stamps


def sector_of(square: Square, sectors: tuple[Sector, ...]) -> Sector | None:
    x, y = square
    holders = (s for s in sectors if s.first[0] <= x <= s.last[0] and s.first[1] <= y <= s.last[1])
    return next(holders, None)


def flooring(room: bool, sector: Sector | None) -> Flooring:
    return FLOORINGS[room, sector is None or sector.scanned]


@lru_cache(maxsize=256)
def tile(paints: Flooring, room: bool) -> Art:
    """A room's tiles have their corners cut, so that it differs in more than colour."""
    face = plate(0.94, 0.94, paints.fill) if room else box(-0.47, -0.47, 0.47, 0.47, paints.fill)
    return box(-0.51, -0.51, 0.51, 0.51, paints.seam), face


def sector_names(
    sectors: tuple[Sector, ...], columns: range, rows: range, beyond: Point, scale: float
) -> Iterator[Stamp]:
    """So far `beyond` each corner of the map is the name of the sector that it touches."""
    wide, high = 0.5 + beyond[0], 0.5 + beyond[1]
    for x, across_by in ((columns[0], -wide), (columns[-1], wide)):
        for y, down_by in ((rows[0], -high), (rows[-1], high)):
            if (sector := sector_of((x, y), sectors)) and (words := brief(sector.label)):
                paints = (c.CYAN, c.INK) if sector.scanned else (c.INK, c.CYAN)
                art = label(words, *paints, c.CYAN)
                yield Stamp(art, x + across_by, y + down_by, scale * min(1, 2 / len(words)))
