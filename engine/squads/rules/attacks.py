"""The attack limit: which attacks a side makes in a turn, and with what."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.squads.rules.cards import Design, Range, Rule, Weapon
from engine.squads.rules.plans import Do, Step, words_for
from engine.squads.rules.state import Side, Unit

HOLD = "nothing"
STYLES = ("earliest", "strongest", *(reach.name.lower() for reach in Range))


class Attack(NamedTuple):
    weapon: Weapon
    priorities: tuple[str, ...]
    source: Unit | Design
    """The unit that makes it, or the card that was played for it."""


def choose_weapon(ready: list[Weapon], preferences: Sequence[str] = ()) -> Weapon:
    """The first that is wished for and ready, or else the strongest of the earliest phase."""
    ranked = sorted(ready, key=lambda weapon: (weapon.range, -weapon.force, weapon.slow))
    for preference in preferences:
        if preference == "earliest":
            break
        fitting = [w for w in ranked if preference in ("strongest", w.name, w.range.name.lower())]
        if fitting:
            return max(fitting, key=lambda weapon: weapon.force)
    return ranked[0]


def unit_attacks(
    unit: Unit, turn: int, preferences: Sequence[str], played: Sequence[Design]
) -> list[Weapon]:
    """A weapon for each of a unit's attacks, the extra ones included."""
    if preferences and preferences[0] == HOLD:
        return []
    ready = unit.ready(turn)
    used = [choose_weapon(ready, preferences)]
    if unit.dreadnought:
        guns = [weapon for weapon in ready if weapon.range is not Range.CLOSE]
        used = [*guns, choose_weapon(ready, ["close"])]
    for rule, wanted in ((Rule.EXTRA, preferences), (Rule.EXTRA_CLOSE, ["close"])):
        for card in played:
            engaged = rule is Rule.EXTRA or any(weapon.range is Range.CLOSE for weapon in used)
            if card.rule is rule and engaged and card.suits(unit.card):
                used.append(choose_weapon([w for w in ready if not (w.slow and w in used)], wanted))
    return used


def schedule(
    side: Side, turn: int, steps: list[Step], played: list[tuple[Design, Step]]
) -> list[Attack]:
    """Every attack that a side means to make, the strongest first so that it aims first."""
    cards = [card for card, _ in played]
    attacks = [
        Attack(weapon, words_for(steps, Do.ATTACK, unit.id), unit)
        for unit in side.units
        for weapon in unit_attacks(unit, turn, words_for(steps, Do.USE, unit.id), cards)
    ]
    attacks += [
        Attack(weapon, step.words + words_for(steps, Do.ATTACK), card)
        for card, step in played
        for weapon in card.weapons
    ]
    return sorted(attacks, key=lambda attack: -attack.weapon.force)
