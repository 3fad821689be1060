"""A position as plain data. Games describe; only the referee's renderers draw."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias

from engine.core.cards import Tabletop
from engine.core.grid import Facing, Square


class Figure(StrEnum):
    """What a piece looks like."""

    TROOPER = "trooper"
    LEADER = "leader"
    GUNNER = "gunner"
    BEAST = "beast"
    CONTACT = "contact"


class Badge(StrEnum):
    """A condition that a piece is in."""

    WATCHING = "watching"
    JAMMED = "jammed"
    CARRYING = "carrying"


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


@dataclass(frozen=True, slots=True)
class Piece:
    id: str
    figure: Figure
    square: Square
    facing: Facing | None = None
    badges: tuple[Badge, ...] = ()
    tag: str = ""
    """A character or two that this view may know, such as the value of a contact."""


@dataclass(frozen=True, slots=True)
class Mark:
    feature: Feature
    square: Square
    label: str = ""
    """The name by which orders and objectives know it."""
    count: int = 1
    """How many are stacked there."""
    outward: Facing | None = None
    """For an entry or an exit, the side of the square that leads off the board."""
    waiting: tuple[Piece, ...] = ()
    """For an entry, the pieces off the board behind it."""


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
    names: Mapping[Figure | Badge | Feature, str] = field(default_factory=dict)
    """The game's own word for each symbol, for the legend."""


Scene: TypeAlias = Grid | Tabletop
