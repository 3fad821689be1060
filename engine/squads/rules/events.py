"""What happens in play. Every field is public."""

from dataclasses import dataclass
from typing import TypeAlias

from engine.core.chance import Handle, Seat
from engine.squads.rules.cards import Design, Weapon
from engine.squads.rules.state import Stage, Unit


@dataclass(frozen=True, slots=True)
class Phase:
    turn: int
    name: str


@dataclass(frozen=True, slots=True)
class Sealed:
    seat: Seat
    stage: Stage
    again: bool


@dataclass(frozen=True, slots=True)
class Chose:
    seat: Seat
    race: str
    size: int
    printed: bool


@dataclass(frozen=True, slots=True)
class Drew:
    seat: Seat
    cards: tuple[Handle, ...]


@dataclass(frozen=True, slots=True)
class Deployed:
    seat: Seat
    unit: Unit


@dataclass(frozen=True, slots=True)
class Attached:
    seat: Seat
    card: Design
    unit: Unit


@dataclass(frozen=True, slots=True)
class Played:
    seat: Seat
    card: Design


@dataclass(frozen=True, slots=True)
class Wasted:
    """A card found nobody to use it."""

    seat: Seat
    card: Design


@dataclass(frozen=True, slots=True)
class Attacked:
    """Its units are copies, as they stood after the attack. No target means the deck."""

    seat: Seat
    attacker: Unit | None
    weapon: Weapon
    target: Unit | None
    roll: int
    negated_by: str = ""
    lost: tuple[str, ...] = ()
    """The cards that a deck lost."""


@dataclass(frozen=True, slots=True)
class Killed:
    seat: Seat
    unit: Unit


@dataclass(frozen=True, slots=True)
class Healed:
    healer: Unit
    unit: Unit
    damage: int


@dataclass(frozen=True, slots=True)
class Recycled:
    seat: Seat
    card: Design
    cards: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Discarded:
    seat: Seat
    cards: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Ended:
    reason: str


Event: TypeAlias = (
    Phase
    | Sealed
    | Chose
    | Drew
    | Deployed
    | Attached
    | Played
    | Wasted
    | Attacked
    | Killed
    | Healed
    | Recycled
    | Discarded
    | Ended
)
