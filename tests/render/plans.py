"""Floor plans to draw."""

import random
import tomllib
from dataclasses import replace
from importlib.resources import files

from engine.core.grid import Facing
from engine.core.scene import (
    Badge,
    Barrier,
    Feature,
    Figure,
    Grid,
    Livery,
    Mark,
    Panel,
    Piece,
    Sector,
)
from tests.render.scenes import room

DOORWAY = (((3, 2), (4, 2)), ((3, 3), (4, 3)))
WAYS_IN = {
    "R": (Feature.ENTRY, None),
    "E": (Feature.SCREEN, Livery.WHITE),
    "X": (Feature.SCREEN, None),
    "1": (Feature.DOCK, Livery.RED),
    "2": (Feature.DOCK, Livery.YELLOW),
    "3": (Feature.DOCK, Livery.BLUE),
}
MARINES = [Figure.LEADER, Figure.GUNNER, Figure.GUNNER, Figure.TROOPER, Figure.TROOPER]
HORNED = [Figure.HORNED, Figure.HORNED_GUNNER, Figure.HORNED_LEADER]
FORCES = [
    ("W", Livery.WHITE, [Figure.CRESTED_LEADER, *[Figure.CRESTED_GUNNER, Figure.CRESTED] * 2]),
    ("R", Livery.RED, MARINES),
    ("Y", Livery.YELLOW, MARINES),
    ("U", Livery.BLUE, MARINES),
    ("G", Livery.PURPLE, [Figure.BEAST, *HORNED, *[Figure.ROBOT, Figure.BRUTE, Figure.IMP] * 4]),
    ("B", Livery.PURPLE, [Figure.CONTACT] * 13),
]


def cabin(**parts):
    return room(**{"walls": frozenset({((1, 5), (2, 5))})} | parts)


def ship(mission):
    """A mission's map, with every other door open and one board unscanned."""
    lines = tomllib.loads((files("scenarios") / f"crusade/{mission}.toml").read_text())["map"]
    signs = {(x, y): s for y, line in enumerate(lines.splitlines()) for x, s in enumerate(line)}
    squares = {(x, y): signs[2 * x - 1, 2 * y - 1] for x in range(1, 25) for y in range(1, 25)}
    edges = {
        ((x, y), (x + i, y + j)): signs.get((2 * x - 1 + i, 2 * y - 1 + j), " ")
        for x, y in squares
        for i, j in ((1, 0), (0, 1))
    }
    leaves, doors = [edge for edge in edges if edges[edge] == "D"], []
    while leaves:
        (x, y), (far_x, far_y) = first = leaves.pop(0)
        i, j = far_y - y, far_x - x
        second = leaves.pop(leaves.index(((x + i, y + j), (far_x + i, far_y + j))))
        panel = Panel.SHUT if len(doors) % 2 else Panel.OPEN
        doors.append(Barrier(panel, (first, second), f"D{len(doors) + 1}"))
    marks = []
    for (x, y), sign in squares.items():
        if sign in WAYS_IN:
            side = Facing((0, 2, 1, 3)[(y == 1, y == 24, x == 24, x == 1).index(True)])
            marks.append(Mark(WAYS_IN[sign][0], (x, y), outward=side, livery=WAYS_IN[sign][1]))
    corners = {"NW": (1, 1), "NE": (13, 1), "SW": (1, 13), "SE": (13, 13)}
    return Grid(
        mission,
        24,
        24,
        frozenset(at for at in squares if squares[at] != "#"),
        tuple(marks),
        walls=frozenset(edge for edge in edges if edges[edge] in "|-"),
        barriers=tuple(doors),
        rooms=frozenset(at for at in squares if squares[at] == ":"),
        sectors=tuple(
            Sector(name, (x, y), (x + 11, y + 11), name != "NE") for name, (x, y) in corners.items()
        ),
    )


def melee(mission="navigator"):
    """Fifty pieces of five sides, and three more behind the screen."""
    scene = ship(mission)
    free = sorted(at for at in scene.floor if at[1] > 12)
    random.Random(1).shuffle(free)
    pieces = [Piece("N1", Figure.WALKER, (5, 5), livery=Livery.PURPLE, size=2, life=3)]
    for letter, livery, kinds in FORCES:
        for number, kind in enumerate(kinds, 1):
            life = 6 if kind in (Figure.LEADER, Figure.CRESTED_LEADER) else 0
            badges = (Badge.ACTED,) if number == 4 else ()
            name = f"{letter}{number}"
            pieces.append(Piece(name, kind, free.pop(), None, badges, livery=livery, life=life))
    screen = next(mark for mark in scene.marks if mark.livery is Livery.WHITE)
    waiting = tuple(replace(pieces[n], id=f"W{n + 5}", tag="L" * (n == 2)) for n in (1, 2, 3))
    marks = [replace(mark, waiting=waiting) if mark is screen else mark for mark in scene.marks]
    return replace(
        scene,
        pieces=tuple(pieces),
        marks=(*marks, Mark(Feature.OBJECT, free.pop())),
        fallen=(Piece("G20", Figure.IMP, free.pop()), Piece("W9", Figure.CRESTED, free.pop())),
        barriers=(*scene.barriers, Barrier(Panel.FIELD, (((8, 5), (9, 5)), ((8, 6), (9, 6))))),
    )
