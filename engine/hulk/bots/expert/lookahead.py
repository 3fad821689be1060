"""Choosing among the orders of several advisers, by playing each out in the same simulations."""

from collections.abc import Sequence
from random import Random

from engine.core.chance import Seat
from engine.core.game import Bot, View
from engine.hulk.bots import brood, marines
from engine.hulk.bots.expert.evaluation import win_chance
from engine.hulk.bots.expert.simulation import Simulation, guess_secrets
from engine.hulk.rules.model.state import GENESTEALERS, MARINES, State

_COMMAND_ROLLS = (3, 5, 2, 4, 6, 1)
"""The marines' next roll in each simulation. The first few come nearest to a fair sample."""
_HABIT = 0.005
"""The chance of winning that a rival must add before the first adviser is overruled."""
_HOPELESS = 0.1
"""Orders that look so much worse than the best, over the root of the tries, are dropped."""


def choose(
    view: View[State], generator: Random, advisers: Sequence[Bot], field: Sequence[int]
) -> str:
    """The orders that do best, supposing that whoever advised them finishes the turn.

    `field` has a number for each simulation: the most candidates that are played out in it. So a
    choice never takes more than `sum(field)` playouts.
    """
    assert view.seat
    advised: dict[str, Bot] = {}
    for adviser in advisers:
        advised.setdefault(adviser(view, generator), adviser)
    totals, usual = dict.fromkeys(advised, 0.0), next(iter(advised))
    for tried, size in enumerate(field):
        ranked = sorted(totals, key=lambda orders: -totals[orders])
        bar = totals[ranked[0]] - _HOPELESS * tried**0.5
        totals = {orders: totals[orders] for orders in ranked[:size] if totals[orders] >= bar}
        if len(totals) == 1:
            break
        secrets, seed = guess_secrets(view, generator), generator.getrandbits(32)
        for orders in totals:
            simulation = Simulation(
                view.state, secrets, seed, _COMMAND_ROLLS[tried % len(_COMMAND_ROLLS)]
            )
            totals[orders] += _play_out(simulation, view.seat, orders, advised[orders])
        if usual in totals:
            totals[usual] += _HABIT
    return max(totals, key=totals.__getitem__)


def _play_out(simulation: Simulation, seat: Seat, orders: str, adviser: Bot) -> float:
    """The seat's chance of winning, judged both before and after the enemy's reply."""
    simulation.obey(seat, orders)
    simulation.finish_turn(seat, adviser)
    before = win_chance(simulation)
    if seat == MARINES:
        simulation.finish_turn(GENESTEALERS, brood.tactical)
        return (before + win_chance(simulation)) / 2
    simulation.finish_turn(MARINES, marines.tactical)
    return 1 - (before + 3 * win_chance(simulation)) / 4
