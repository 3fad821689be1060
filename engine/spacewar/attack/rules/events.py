"""What happens in a game. Every event is public."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from engine.core.chance import Handle, Seat
from engine.core.grid import Square
from engine.spacewar.pack import Ability


class Fighter(NamedTuple):
    seat: Seat
    square: Square
    card: int
    modifiers: tuple[tuple[Ability, int], ...] = ()

    @property
    def bonus(self) -> int:
        return sum(amount for _, amount in self.modifiers)


@dataclass(frozen=True, slots=True)
class Dealt:
    cards: int


@dataclass(frozen=True, slots=True)
class Sealed:
    seat: Seat
    again: bool


@dataclass(frozen=True, slots=True)
class Deployed:
    seats: tuple[Seat, ...]
    roll: int
    """It picks the first player from `seats`."""


@dataclass(frozen=True, slots=True)
class TurnBegan:
    seat: Seat
    round: int


@dataclass(frozen=True, slots=True)
class Passed:
    seat: Seat


@dataclass(frozen=True, slots=True)
class Moved:
    seat: Seat
    origin: Square
    target: Square
    following: bool


@dataclass(frozen=True, slots=True)
class Sensed:
    seat: Seat
    target: Square
    card: Handle


@dataclass(frozen=True, slots=True)
class Aimed:
    """A die chose the target of a further duel."""

    seat: Seat
    targets: tuple[Square, ...]
    roll: int


@dataclass(frozen=True, slots=True)
class Duelled:
    attacker: Fighter
    defender: Fighter
    ability: Ability | None
    """What allowed it, unless it is a plain attack."""
    rolls: tuple[int, ...]
    won: bool


@dataclass(frozen=True, slots=True)
class Tended:
    patient: Fighter
    roll: int
    saved: bool


@dataclass(frozen=True, slots=True)
class Killed:
    victim: Fighter
    general: bool


@dataclass(frozen=True, slots=True)
class Left:
    seat: Seat
    resigned: bool


Event: TypeAlias = (
    Dealt
    | Sealed
    | Deployed
    | TurnBegan
    | Passed
    | Moved
    | Sensed
    | Aimed
    | Duelled
    | Tended
    | Killed
    | Left
)
