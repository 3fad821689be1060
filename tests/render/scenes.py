"""Scenes built by hand."""

from engine.core.grid import Facing
from engine.core.scene import Badge, Feature, Figure, Grid, Mark, Piece, Trail

N, E, S, W = Facing

SHIP = """
#########.##########
#########.######...#
####...##.######...#
.......#...........#
####...#...######.##
#####.###.#######.##
#####.###.#######.##
#####...............
#####.######.####.##
#####.######.####.##
###.....###...###.##
###...............##
###.....###...######
#####.######.#######
#####.######.#######
"""


def floor_of(drawing):
    return frozenset(
        (x, y)
        for y, line in enumerate(drawing.split(), 1)
        for x, sign in enumerate(line, 1)
        if sign == "."
    )


def room(**parts):
    """Five squares by five, with whatever is put in it."""
    return Grid(
        **{"title": "Room", "width": 5, "height": 5, "floor": floor_of("..... " * 5)} | parts
    )


def contacts(count, square, first=1):
    return tuple(
        Piece(f"B{first + n}", Figure.CONTACT, square, tag=str(n % 3 + 1)) for n in range(count)
    )


def battle():
    """A crowded turn that uses every symbol."""
    return Grid(
        "The Cold Wake: turn 6",
        20,
        15,
        floor_of(SHIP),
        marks=(
            Mark(Feature.START, (1, 4)),
            Mark(Feature.START, (2, 4)),
            Mark(Feature.DOOR_OPEN, (4, 4)),
            Mark(Feature.DOOR_SHUT, (16, 4)),
            Mark(Feature.DOOR_SHUT, (6, 10)),
            Mark(Feature.DOOR_OPEN, (10, 6)),
            Mark(Feature.BULKHEAD_OPEN, (10, 12), "K1"),
            Mark(Feature.BULKHEAD_SEALED, (18, 10), "K2"),
            Mark(Feature.ENTRY, (10, 1), "A", outward=N, waiting=contacts(12, (10, 1), 10)),
            Mark(Feature.ENTRY, (20, 8), "B", outward=E, waiting=contacts(2, (20, 8), 7)),
            Mark(Feature.ENTRY_SEALED, (13, 15), "C", outward=S),
            Mark(Feature.EXIT, (6, 15), "lift", outward=S),
            Mark(Feature.TARGET, (18, 2), "core"),
            Mark(Feature.CONSOLE, (4, 11)),
            Mark(Feature.MACHINE, (4, 13)),
            Mark(Feature.OBJECT, (8, 13)),
            Mark(Feature.WRECK, (16, 12)),
            Mark(Feature.FLAME, (13, 10), count=2),
            Mark(Feature.FLAME, (13, 11)),
            Mark(Feature.FLAME, (12, 11)),
        ),
        pieces=(
            Piece("M1", Figure.LEADER, (9, 8), E, (Badge.WATCHING,)),
            Piece("M2", Figure.TROOPER, (6, 7), S, (Badge.CARRYING,)),
            Piece("M3", Figure.TROOPER, (10, 7), N, (Badge.WATCHING, Badge.JAMMED)),
            Piece("M4", Figure.TROOPER, (6, 6), N),
            Piece("M5", Figure.GUNNER, (8, 8), E),
            Piece("G12a", Figure.BEAST, (15, 8), W),
            Piece("G12b", Figure.BEAST, (16, 8), W),
            Piece("G3", Figure.BEAST, (10, 4), S),
            Piece("G4a", Figure.BEAST, (11, 4), W),
            Piece("G4b", Figure.BEAST, (10, 3), S),
            Piece("G4c", Figure.BEAST, (9, 4), E),
            Piece("B5", Figure.CONTACT, (18, 6), tag="3"),
            Piece("B6", Figure.CONTACT, (14, 13)),
        ),
        trails=(
            Trail(Figure.TROOPER, ((3, 4), (4, 4), (5, 4), (6, 5), (6, 6))),
            Trail(Figure.BEAST, ((20, 8), (19, 8), (18, 8), (17, 8), (16, 8))),
            Trail(Figure.CONTACT, ((18, 3), (18, 4), (18, 5), (18, 6))),
        ),
        fallen=(Piece("G2", Figure.BEAST, (12, 8), W), Piece("M6", Figure.TROOPER, (10, 5), N)),
        watched=frozenset((x, 8) for x in range(10, 16)),
        names={Figure.LEADER: "sergeant", Badge.WATCHING: "overwatch", Figure.CONTACT: "blip"},
    )
