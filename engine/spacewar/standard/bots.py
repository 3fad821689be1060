"""The computer player, which calls the statistic that is likeliest to win."""

from random import Random

from engine.core.game import View
from engine.spacewar.standard.rules.odds import best
from engine.spacewar.standard.rules.plans import CALLS
from engine.spacewar.standard.rules.state import State


def tactical(view: View[State], generator: Random) -> str:
    """It leaves no standing call, because it may be standing in for a person."""
    state = view.state
    return f"call {CALLS[best(state, state.caller, view.known[state.stacks[state.caller][0]])]}"
