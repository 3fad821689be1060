"""A unit as a computer player sizes it up: what the view shows of it, and what it is worth."""

from dataclasses import dataclass, replace
from functools import cached_property

from engine.armada.rules.knowledge import card_of
from engine.armada.rules.model.cards import DAMAGE, SLOTS, Design, Kind
from engine.armada.rules.model.state import State, Unit
from engine.core.game import View

Figures = tuple[int, ...]
"""One for each type of damage, in the order of `DAMAGE`."""


@dataclass(frozen=True)
class Hull:
    id: str
    card: Design
    attack: Figures
    defence: Figures
    upgrades: tuple[Design, ...] = ()
    """Those that the view knows."""
    unknown: int = 0
    ready: bool = True

    @classmethod
    def new(cls, name: str, card: Design, ready: bool) -> "Hull":
        attack, defence = (tuple(row[d] for d in DAMAGE) for row in (card.attack, card.defence))
        return cls(name, card, attack, defence, ready=ready)

    @classmethod
    def seen(cls, view: View[State], unit: Unit) -> "Hull":
        hull = cls.new(unit.id, unit.card, view.state.ready(unit))
        for upgrade in unit.upgrades:
            card = card_of(view, upgrade)
            hull = hull.fitted(card) if card else replace(hull, unknown=hull.unknown + 1)
        return hull

    def fitted(self, card: Design) -> "Hull":
        attack = tuple(map(max, self.attack, (card.attack[d] for d in DAMAGE)))
        defence = tuple(own + card.defence[d] for own, d in zip(self.defence, DAMAGE, strict=True))
        upgrades = (*self.upgrades, card)
        return Hull(self.id, self.card, attack, defence, upgrades, self.unknown, self.ready)

    def without(self, slot: int) -> "Hull":
        hull = Hull.new(self.id, self.card, self.ready)
        for card in self.upgrades[:slot] + self.upgrades[slot + 1 :]:
            hull = hull.fitted(card)
        return hull

    @property
    def room(self) -> int:
        return SLOTS[self.card.kind] - len(self.upgrades) - self.unknown

    @cached_property
    def speed(self) -> int:
        return max((card.speed for card in self.upgrades), default=0)

    @cached_property
    def power(self) -> int:
        return max(self.attack)

    @cached_property
    def worth(self) -> float:
        """In hit points, roughly, as every worth is."""
        if self.card.kind is Kind.PLANET:
            return 30 * sum(self.card.yields.values())
        guns = (2 * self.power + sum(self.attack)) / 4
        return 20 + guns + sum(self.defence) / 12 + 15 * self.unknown

    def beats(self, other: "Hull") -> bool:
        return any(map(int.__gt__, self.attack, other.defence))
