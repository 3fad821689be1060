"""A position as plain data. Games describe; only the referee's renderers draw."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, TypeAlias

from engine.core.cards import Tabletop
from engine.core.grid import Facing, Square

Edge: TypeAlias = tuple[Square, Square]
"""The line between two squares that share a side, which may be named in either order."""


class Figure(StrEnum):
    """What a piece looks like."""

    TROOPER = "trooper"
    LEADER = "leader"
    GUNNER = "gunner"
    BEAST = "beast"
    CONTACT = "contact"
    CRESTED = "crested"
    """A slender warrior in a tall helmet."""
    CRESTED_GUNNER = "crested-gunner"
    CRESTED_LEADER = "crested-leader"
    HORNED = "horned"
    """A trooper in a horned helmet."""
    HORNED_GUNNER = "horned-gunner"
    HORNED_LEADER = "horned-leader"
    IMP = "imp"
    BRUTE = "brute"
    ROBOT = "robot"
    WALKER = "walker"


class Livery(StrEnum):
    """The paint of a side. Each has a base of its own shape too."""

    RED = "red"
    YELLOW = "yellow"
    BLUE = "blue"
    WHITE = "white"
    PURPLE = "purple"


class Badge(StrEnum):
    """A condition that a piece is in."""

    WATCHING = "watching"
    JAMMED = "jammed"
    CARRYING = "carrying"
    ACTED = "acted"


class Feature(StrEnum):
    """Something on a square that is not a piece."""

    DOOR_SHUT = "door-shut"
    DOOR_OPEN = "door-open"
    BULKHEAD_OPEN = "bulkhead-open"
    BULKHEAD_SEALED = "bulkhead-sealed"
    FLAME = "flame"
    ENTRY = "entry"
    ENTRY_SEALED = "entry-sealed"
    EXIT = "exit"
    START = "start"
    TARGET = "target"
    CONSOLE = "console"
    MACHINE = "machine"
    OBJECT = "object"
    WRECK = "wreck"
    SCREEN = "screen"
    """A shimmering way on and off the board."""
    DOCK = "dock"


class Panel(StrEnum):
    """What a barrier looks like."""

    SHUT = "shut"
    OPEN = "open"
    FIELD = "field"


Symbol: TypeAlias = Figure | Badge | Feature | Panel | Livery


@dataclass(frozen=True, slots=True)
class Piece:
    id: str
    figure: Figure
    square: Square
    facing: Facing | None = None
    badges: tuple[Badge, ...] = ()
    tag: str = ""
    """A character or two that this view may know, such as the value of a contact."""
    livery: Livery | None = None
    size: int = 1
    """How many squares across it is. `square` is the top left one."""
    life: int = 0
    """Life points to show. Leave it at 0 for a piece that never has more than one."""
    tag_name: str = ""
    """What the tag stands for, for the legend."""


@dataclass(frozen=True, slots=True)
class Mark:
    feature: Feature
    square: Square
    label: str = ""
    """The name by which orders and objectives know it."""
    count: int = 1
    """How many are stacked there."""
    outward: Facing | None = None
    """For an entry, exit, screen or dock, the side of the square that leads off the board."""
    waiting: tuple[Piece, ...] = ()
    """The pieces off the board behind it. A wide way in is a mark a square: give them to one."""
    livery: Livery | None = None
    """For a dock, whose it is."""


@dataclass(frozen=True, slots=True)
class Barrier:
    """A door or a force field, along one edge or several in a line."""

    panel: Panel
    edges: tuple[Edge, ...]
    label: str = ""


@dataclass(frozen=True, slots=True)
class Sector:
    """A rectangle of the map, from its top left square to its bottom right."""

    label: str
    first: Square
    last: Square
    scanned: bool = True


@dataclass(frozen=True, slots=True)
class Trail:
    """The squares that a piece has lately stood on, oldest first."""

    figure: Figure
    squares: tuple[Square, ...]


@dataclass(frozen=True, slots=True)
class Grid:
    """Pieces on squares. Whatever is not floor is wall."""

    title: str
    width: int
    height: int
    floor: frozenset[Square]
    marks: tuple[Mark, ...] = ()
    pieces: tuple[Piece, ...] = ()
    trails: tuple[Trail, ...] = ()
    fallen: tuple[Piece, ...] = ()
    """Pieces that have lately died, where they fell."""
    watched: frozenset[Square] = frozenset()
    """The squares that watching pieces cover."""
    names: Mapping[Any, str] = field(default_factory=dict)
    """The game's own word for each `Symbol` that it uses, for the legend."""
    walls: frozenset[Edge] = frozenset()
    """Walls between squares. The outline of the floor is wall without being listed."""
    barriers: tuple[Barrier, ...] = ()
    rooms: frozenset[Square] = frozenset()
    """The floor that is room. The rest is corridor."""
    sectors: tuple[Sector, ...] = ()

    @property
    def partitioned(self) -> bool:
        """Whether anything stands on the edges between squares.

        Only such a grid shows rooms, sectors, and the livery, size and life of its pieces.
        """
        return bool(self.walls or self.barriers)


Scene: TypeAlias = Grid | Tabletop
