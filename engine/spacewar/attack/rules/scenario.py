"""A scenario of Attack!: how many play, with how many cards, under which optional rules."""

from typing import Self

from pydantic import model_validator

from engine.core.chance import Value
from engine.core.settings import Setting
from engine.spacewar.pack import Pack, Unit

ABILITIES = Setting("abilities", (False, True), "the cards' ten special abilities take effect")
PACKS = Setting("packs", (1, 2), "with 2, each player has a whole pack and picks 16 cards from it")
TERRAIN = Setting("terrain", (False, True), "four squares cannot be entered or shot across")


class Battle(Pack):
    @model_validator(mode="after")
    def _can_be_dealt(self) -> Self:
        if not 2 <= self.players <= 4:
            raise ValueError(f"a game of Attack! is for 2 to 4 players, not {self.players}")
        needed = 2 * self.army if self.players == 2 else self.players * self.army // 2
        if len(self.units) < needed:
            raise ValueError(
                f"a game of Attack! for {self.players} needs a pack of at least {needed} cards,"
                f" and this one has {len(self.units)}"
            )
        return self

    @property
    def army(self) -> int:
        """How many cards each player sets up."""
        return 16 if self.players == 2 else 10

    @property
    def settings(self) -> tuple[Setting, ...]:
        """Three or four players always share two packs, so they are not asked."""
        return (ABILITIES, PACKS, TERRAIN) if self.players == 2 else (ABILITIES, TERRAIN)

    def number(self, value: Value) -> int:
        """The card behind a handle. A forged value must not crash a replay, so it is card 0."""
        return value if type(value) is int and 0 <= value < len(self.units) else 0

    def unit(self, value: Value) -> Unit:
        return self.units[self.number(value)]
