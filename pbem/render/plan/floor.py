"""The backdrop of a floor plan: rooms, corridors, sectors and walls."""

from collections.abc import Iterator
from functools import cache

from engine.core.grid import Facing, Square, square_name
from engine.core.scene import Edge, Sector
from pbem.render.art import colours as c
from pbem.render.art.figures import label
from pbem.render.art.shapes import Art, Stamp, Text, box, plate, turned
from pbem.render.grid.floor import RULER, rulers
from pbem.render.grid.geometry import beside, standing_walls
from pbem.render.grid.labels import OVERHANG
from pbem.render.plan.fittings import BORDER, WALL, WALL_SHADOW, across, midpoint
from pbem.render.plan.paints import FLOORINGS, Flooring
from pbem.render.wording import brief


def floor_plan(
    floor: frozenset[Square],
    rooms: frozenset[Square],
    walls: frozenset[Edge],
    sectors: tuple[Sector, ...],
    columns: range,
    rows: range,
) -> Iterator[Stamp]:
    """In the board's own coordinates."""
    yield from rulers(columns, rows, (OVERHANG,) * 4)
    yield from _sector_names(sectors, columns, rows)
    homes = {at: sector_of(at, sectors) for at in sorted(floor)}
    for at, home in homes.items():
        paints = flooring(at in rooms, home)
        yield Stamp(tile(paints, at in rooms), *at)
        yield Stamp((Text((0, 0), square_name(at), 0.34, paints.number, 0.78, bold=False),), *at)
    for at, home in homes.items():
        for side in (Facing.EAST, Facing.SOUTH):
            edge = at, beside(at, side)
            if homes.get(edge[1], home) != home:
                yield Stamp(turned(BORDER, across(edge)), *midpoint(edge))
    standing = sorted(standing_walls(floor, walls))
    for art in (WALL_SHADOW, WALL):
        yield from (Stamp(turned(art, across(edge)), *midpoint(edge)) for edge in standing)


def sector_of(square: Square, sectors: tuple[Sector, ...]) -> Sector | None:
    x, y = square
    holders = (s for s in sectors if s.first[0] <= x <= s.last[0] and s.first[1] <= y <= s.last[1])
    return next(holders, None)


def flooring(room: bool, sector: Sector | None) -> Flooring:
    return FLOORINGS[room, sector is None or sector.scanned]


@cache
def tile(paints: Flooring, room: bool) -> Art:
    """A room's tiles have their corners cut, so that it differs in more than colour."""
    face = plate(0.94, 0.94, paints.fill) if room else box(-0.47, -0.47, 0.47, 0.47, paints.fill)
    return box(-0.51, -0.51, 0.51, 0.51, paints.seam), face


def _sector_names(sectors: tuple[Sector, ...], columns: range, rows: range) -> Iterator[Stamp]:
    """Where the rulers meet, each corner names the sector that it touches."""
    reach = 0.5 + OVERHANG + RULER / 2 - 0.2
    for x, across_by in ((columns[0], -reach), (columns[-1], reach)):
        for y, down_by in ((rows[0], -reach), (rows[-1], reach)):
            if (sector := sector_of((x, y), sectors)) and (words := brief(sector.label)):
                paints = (c.CYAN, c.INK) if sector.scanned else (c.INK, c.CYAN)
                art = label(words, *paints, c.CYAN)
                yield Stamp(art, x + across_by, y + down_by, min(1.3, 2.6 / len(words)))
