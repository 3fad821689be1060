"""The computer player. It plays for the greatest expected lead over a single perfect opponent."""

from functools import cache
from random import Random
from typing import NamedTuple

from engine.core.game import View
from engine.core.grid import square_name
from engine.spacewar.doubles.rules.state import State


class Leads(NamedTuple):
    """What the player can expect to gain on his opponent, by each choice of second card."""

    bold: float
    safe: float


@cache
def _lead(pairs: int, singles: int, *, may_pass: bool) -> float:
    """At the start of a try, with `singles` cards seen and no two of them alike."""
    if singles == pairs:
        return pairs
    unseen = 2 * pairs - singles
    lead = (unseen - singles) / unseen * max(_second(pairs, singles))
    if singles:
        lead += singles / unseen * (1 + _lead(pairs - 1, singles - 1, may_pass=True))
    return max(lead, -_lead(pairs, singles, may_pass=False)) if may_pass and singles > 1 else lead


def _second(pairs: int, singles: int) -> Leads:
    """After a first card that matches none of the `singles`."""
    unseen = 2 * pairs - singles - 1
    strangers = unseen - singles - 1
    taken = 1 + _lead(pairs - 1, singles, may_pass=True)
    # A second card that matches one of the singles hands that pair to the opponent.
    bold = (1 - singles) * taken / unseen
    if strangers:
        bold -= strangers / unseen * _lead(pairs, singles + 2, may_pass=False)
    return Leads(bold, -_lead(pairs, singles + 1, may_pass=False) if singles else bold)


def plays_safe(state: State) -> bool:
    """Whether to turn a seen card second, once the known pairs are taken and a new card misses."""
    known = len(state.known_pairs())
    pairs = len(state.cards) // 2 - known
    singles = len(state.seen) - 2 * known
    singles -= state.first is not None and not state.partner(state.first)
    if singles == pairs:
        return False
    leads = _second(pairs, singles)
    return leads.safe > leads.bold


def whole_turn(state: State) -> str:
    return "play safe" if plays_safe(state) else "play bold"


def tactical(view: View[State], generator: Random) -> str:
    state = view.state
    if state.first is not None:
        second = "old" if state.progress and plays_safe(state) else "new"
        return f"flip {square_name(state.first)} else {second}"
    if state.known_pairs():
        return "take all"
    pairs, singles = len(state.cards) // 2, len(state.seen)
    if state.progress and _lead(pairs, singles, may_pass=True) > _lead(
        pairs, singles, may_pass=False
    ):
        return "flip old else old"
    return f"flip {square_name(generator.choice(state.unseen))}"
