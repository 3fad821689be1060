"""What happened, as plain data. Events are public: a blip appears in them only as a handle."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.core.chance import Handle, Seat
from engine.core.game import Outcome
from engine.core.grid import Facing, Square
from engine.hulk.rules.model.state import Piece, Target


class Roll(NamedTuple):
    """Six-sided dice, and whose they were."""

    seat: Seat
    faces: tuple[int, ...]


@dataclass(slots=True)
class Event:
    pass


@dataclass(slots=True)
class Rolled(Event):
    """An event with dice. Every die of a game is in exactly one."""

    rolls: tuple[Roll, ...]


@dataclass(slots=True)
class TurnBegan(Event):
    turn: int
    seat: Seat


@dataclass(slots=True)
class CommandRolled(Rolled):
    pass


@dataclass(slots=True)
class Commanded(Event):
    """Command points paid for the action that follows."""

    piece: str
    points: int


@dataclass(slots=True)
class Deployed(Event):
    piece: str
    square: Square
    facing: Facing
    by_default: bool


@dataclass(slots=True)
class Arrived(Event):
    blip: str
    handle: Handle


@dataclass(slots=True)
class Zoned(Event):
    blip: str
    zone: str
    by_default: bool


@dataclass(slots=True)
class Stepped(Event):
    piece: str
    kind: str
    origin: Square
    square: Square
    zone: str = ""
    """The entry zone that it came from, if it was off the board."""


@dataclass(slots=True)
class Turned(Event):
    piece: str
    facing: Facing


@dataclass(slots=True)
class Did(Event):
    """An action that needs no dice, by its order word."""

    piece: str
    verb: str
    square: Square


@dataclass(slots=True)
class Shot(Rolled):
    piece: str
    target: Target
    need: int
    hit: bool
    overwatch: bool = False
    jammed: bool = False


@dataclass(slots=True)
class Flamed(Event):
    piece: str
    square: Square


@dataclass(slots=True)
class Scorched(Rolled):
    piece: str
    killed: bool


@dataclass(slots=True)
class FlamesFell(Event):
    out: tuple[Square, ...]
    burning: tuple[Square, ...]


@dataclass(slots=True)
class Assaulted(Rolled):
    """The marine's die, then the genestealer's three."""

    attacker: str
    defender: str
    score: int


@dataclass(slots=True)
class Rerolled(Rolled):
    """A sergeant's decision. Without `rolls`, he let the dice stand."""

    piece: str
    policy: str
    """The standing order that decided, if one did."""
    score: int
    highest: int


@dataclass(slots=True)
class Parried(Event):
    """An assault that both survived."""

    defender: str
    blind: bool
    """The defender won, but was not facing the attacker."""


@dataclass(slots=True)
class Battered(Rolled):
    piece: str
    square: Square
    broken: bool


@dataclass(slots=True)
class Died(Event):
    piece: Piece
    dropped: bool


@dataclass(slots=True)
class Revealed(Event):
    blip: str
    count: int
    square: Square
    spotter: str
    """Empty if the blip's owner chose to reveal it."""


@dataclass(slots=True)
class Placed(Event):
    piece: str
    square: Square
    facing: Facing
    policy: str
    """The heuristic that chose, if one did."""


@dataclass(slots=True)
class Crowded(Event):
    """Genestealers for whom there was no room."""

    count: int


@dataclass(slots=True)
class ShutOut(Event):
    zone: str
    pieces: tuple[str, ...]


@dataclass(slots=True)
class Instructed(Event):
    order: str


@dataclass(slots=True)
class Ended(Event):
    outcome: Outcome
