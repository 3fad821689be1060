"""What every drawing of a grid needs to know of its geometry."""

from functools import lru_cache

from engine.core.grid import Facing, Square
from engine.core.scene import Edge, Grid, Mark, Piece

MAPS = 24
"""For how many maps to keep what is made of each. Space Hulk has 18."""


def beside(square: Square, side: Facing) -> Square:
    across, down = side.step
    return square[0] + across, square[1] + down


def footprint(piece: Piece) -> list[Square]:
    x, y = piece.square
    return [(x + i, y + j) for j in range(piece.size) for i in range(piece.size)]


def everyone(scene: Grid) -> list[Piece]:
    """The pieces on the board, and those that wait off it."""
    return [*scene.pieces, *(piece for mark in scene.marks for piece in mark.waiting)]


def ordered(edge: Edge) -> Edge:
    """With the western or northern square first."""
    return min(edge), max(edge)


def standing_walls(floor: frozenset[Square], walls: frozenset[Edge]) -> set[Edge]:
    """The walls with floor on a side, and the outline of the floor, all ordered."""
    sides = {ordered((at, beside(at, side))) for at in floor for side in Facing}
    return {edge for edge in sides if not floor.issuperset(edge)} | sides & set(map(ordered, walls))


def extent(scene: Grid) -> tuple[range, range]:
    """The columns and the rows that have anything in them."""
    things: tuple[Piece | Mark, ...] = (*scene.pieces, *scene.fallen, *scene.marks)
    astray = {thing.square for thing in things} - scene.floor
    return _span(scene.floor | astray if astray else scene.floor)


@lru_cache(maxsize=MAPS)
def _span(squares: frozenset[Square]) -> tuple[range, range]:
    columns, rows = zip(*squares or {(1, 1)}, strict=True)
    return range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)


def passage(square: Square, floor: frozenset[Square]) -> Facing:
    """The way that one walks through a door here: north (and south) or east (and west)."""
    north, east, south, west = (beside(square, side) in floor for side in Facing)
    return Facing.EAST if east + west > north + south else Facing.NORTH


def outward(mark: Mark, floor: frozenset[Square]) -> Facing:
    """The side that leads off the board: the mark's own, or else the end of its corridor."""
    if mark.outward is not None:
        return mark.outward
    return min(
        Facing,
        key=lambda side: (
            beside(mark.square, side) in floor,
            beside(mark.square, Facing((side + 2) % 4)) not in floor,
        ),
    )
