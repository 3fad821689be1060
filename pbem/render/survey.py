"""What every drawing of a grid needs to know of its geometry."""

from engine.core.grid import Facing, Square
from engine.core.scene import Edge, Grid, Mark, Piece


def beside(square: Square, side: Facing) -> Square:
    across, down = side.step
    return square[0] + across, square[1] + down


def footprint(piece: Piece) -> list[Square]:
    x, y = piece.square
    return [(x + i, y + j) for j in range(piece.size) for i in range(piece.size)]


def ordered(edge: Edge) -> Edge:
    """With the western or northern square first."""
    return min(edge), max(edge)


def standing_walls(floor: frozenset[Square], walls: frozenset[Edge]) -> set[Edge]:
    """The walls with floor on a side, and the outline of the floor, all ordered."""
    sides = {ordered((at, beside(at, side))) for at in floor for side in Facing}
    return {edge for edge in sides if not floor.issuperset(edge)} | sides & set(map(ordered, walls))


def extent(scene: Grid) -> tuple[range, range]:
    """The columns and the rows that have anything in them."""
    squares = scene.floor.union(
        thing.square for things in (scene.pieces, scene.fallen) for thing in things
    ).union(mark.square for mark in scene.marks)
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
