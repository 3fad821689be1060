"""The chances of each call, from the caller's own card and those that everyone has seen."""

from collections import Counter
from fractions import Fraction
from math import comb
from typing import NamedTuple

from engine.core.chance import Seat
from engine.spacewar.pack import STATISTICS
from engine.spacewar.standard.rules.state import State


class Odds(NamedTuple):
    win: Fraction
    """That it beats every other card."""
    tie: Fraction


def odds(state: State, seat: Seat, card: int) -> list[Odds]:
    """For each statistic, if `card` is on top of this seat's stack."""
    units = state.scenario.units
    tops = [state.stacks[other][0] for other in state.playing if other != seat]
    known = [units[state.seen[top]] for top in tops if top in state.seen]
    hidden = len(tops) - len(known)
    gone = Counter(state.seen.values())
    gone[card] += state.stacks[seat][0] not in state.seen
    unseen = [unit for index, unit in enumerate(units) for _ in range(state.packs - gone[index])]
    deals = max(1, comb(len(unseen), hidden))

    def all_below(statistic: int, limit: int) -> Fraction:
        if any(unit.values[statistic] >= limit for unit in known):
            return Fraction(0)
        lower = sum(unit.values[statistic] < limit for unit in unseen)
        return Fraction(comb(lower, hidden), deals)

    chances = []
    for statistic, value in enumerate(units[card].values):
        win = all_below(statistic, value)
        chances.append(Odds(win, all_below(statistic, value + 1) - win))
    return chances


def ranked(state: State, seat: Seat, card: int) -> list[tuple[int, Odds]]:
    """The statistics, best first. A tie is half a win; then the higher value, then the first."""
    chances, values = odds(state, seat, card), state.scenario.units[card].values
    order = sorted(
        range(len(STATISTICS)), key=lambda s: (-2 * chances[s].win - chances[s].tie, -values[s])
    )
    return [(statistic, chances[statistic]) for statistic in order]


def best(state: State, seat: Seat, card: int) -> int:
    return ranked(state, seat, card)[0][0]
