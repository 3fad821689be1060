"""What every drawing of a grid needs to know of its geometry."""

from functools import lru_cache

from engine.core.grid import Facing, Square, ahead
from engine.core.scene import Edge, Grid, Mark, Piece
from pbem.render.art.features import DOORS, HATCHES
from pbem.render.art.shapes import Point


def footprint(piece: Piece) -> list[Square]:
    x, y = piece.square
    return [(x + i, y + j) for j in range(piece.size) for i in range(piece.size)]


def everyone(scene: Grid) -> list[Piece]:
    """The pieces on the board, and those that wait off it."""
    return [*scene.pieces, *(piece for mark in scene.marks for piece in mark.waiting)]


def ordered(edge: Edge) -> Edge:
    """With the western or northern square first."""
    return min(edge), max(edge)


def midpoint(*edges: Edge) -> Point:
    squares = [square for edge in edges for square in edge]
    return sum(x for x, _ in squares) / len(squares), sum(y for _, y in squares) / len(squares)


@lru_cache(maxsize=8)
def standing_walls(floor: frozenset[Square], walls: frozenset[Edge]) -> set[Edge]:
    """The walls with floor on a side, and the outline of the floor, all ordered."""
    sides = {ordered((at, ahead(at, side))) for at in floor for side in Facing}
    return {edge for edge in sides if not floor.issuperset(edge)} | sides & set(map(ordered, walls))


def extent(scene: Grid) -> tuple[range, range]:
    """The columns and the rows that have anything in them."""
    things: tuple[Piece | Mark, ...] = (*scene.pieces, *scene.fallen, *scene.marks)
    squares = scene.floor | {thing.square for thing in things}
    columns, rows = zip(*squares or {(1, 1)}, strict=True)
    return range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)


def bearing(mark: Mark, floor: frozenset[Square]) -> Facing:
    """Which way its art is turned. A door faces the way that one walks through it."""
    if mark.feature not in DOORS:
        return outward(mark, floor) if mark.feature in HATCHES else Facing.NORTH
    north, east, south, west = (ahead(mark.square, side) in floor for side in Facing)
    return Facing.EAST if east + west > north + south else Facing.NORTH


def outward(mark: Mark, floor: frozenset[Square]) -> Facing:
    """The side that leads off the board: the mark's own, or else the end of its corridor."""
    if mark.outward is not None:
        return mark.outward
    leads_on = {side: ahead(mark.square, side) in floor for side in Facing}
    return min(Facing, key=lambda side: (leads_on[side], not leads_on[side.turned(2)]))
