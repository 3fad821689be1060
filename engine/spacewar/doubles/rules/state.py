"""The position of a game of Deadly Doubles, and what can happen in one."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from engine.core.chance import Handle, Seat, Value
from engine.core.game import Outcome
from engine.core.grid import Square
from engine.kit.options import grouped
from engine.kit.states import Mutable, dump_fields
from engine.spacewar.pack import Pack

WIDTH = 10


class DoublesPack(Pack):
    """A scenario of Deadly Doubles."""

    @property
    def height(self) -> int:
        return -(-2 * len(self.cards) // WIDTH)


@dataclass(slots=True)
class State(Mutable):
    scenario: DoublesPack
    cards: dict[Square, Handle]
    """Those still on the table, in reading order."""
    pairs: dict[Seat, int]
    playing: list[Seat]
    player: Seat
    turn: int = 1
    seen: dict[Square, int] = field(default_factory=dict)
    """Those on the table that have ever been turned."""
    first: Square | None = None
    """The card that lies face up, waiting for a second."""
    progress: bool = False
    """This turn has found a pair or turned an unseen card."""
    outcome: Outcome | None = None

    @property
    def unseen(self) -> list[Square]:
        return [square for square in self.cards if square not in self.seen]

    def partner(self, square: Square) -> Square | None:
        """Where the double of a card lies, if both have been seen."""
        card = self.seen.get(square)
        return next((at for at, other in self.seen.items() if other == card and at != square), None)

    def known_pairs(self) -> list[tuple[Square, Square]]:
        places = grouped(self.seen, self.seen.get)
        return [(at[0], at[1]) for at in places.values() if len(at) > 1]

    def name(self, square: Square) -> str:
        return self.scenario.units[self.seen[square]].name

    def dump(self) -> Value:
        seen = [(*square, card) for square, card in self.seen.items()]
        return dump_fields(self, but=("scenario", "outcome"), cards=self.cards.values(), seen=seen)


class Laid(NamedTuple):
    cards: int


class Flipped(NamedTuple):
    seat: Seat
    square: Square
    card: int


class Compared(NamedTuple):
    """A second card was turned."""

    first: Flipped
    second: Flipped

    @property
    def double(self) -> bool:
        return self.first.card == self.second.card


class Resigned(NamedTuple):
    seat: Seat


Event: TypeAlias = Laid | Flipped | Compared | Resigned
