"""What a card game tells the reader of clauses about a position."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Role = Literal["unit", "gear", "other"]


class Card(NamedTuple):
    name: str
    role: Role
    kind: str
    """The game's word for it, as in `play all ships`."""
    aims: bool = False
    """It can be played at an enemy."""
    copies: int = 1


@dataclass(frozen=True)
class Cast:
    """All that a seat's line may name."""

    hand: Mapping[str, Card]
    """By id."""
    ours: Mapping[str, str]
    targets: Mapping[str, str]
    """Both have each name or word for something in play, with how an order writes it."""
    fighters: Collection[str]
    """The ids of those of the seat's that can attack."""
    own_id: str
    enemy_id: str
    """Both are regular expressions."""
    verbs: tuple[str, str]
    """The game's for to put a card down, whatever its kind, and for to fit one."""
    phrases: Mapping[str, str] = field(default_factory=dict)
    """The game's own, like `words.PHRASES`."""
    alike: Mapping[str, str] = field(default_factory=dict)
    """How an order writes the plural of a target's name, if not as the name."""
