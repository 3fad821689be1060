"""`expert`: either side's tactical player, looking a turn ahead over sampled secrets and dice."""

from random import Random

from engine.core.game import View
from engine.hulk.bots import brood, marines
from engine.hulk.bots.expert import brood_advisers, marine_advisers
from engine.hulk.bots.expert.lookahead import choose
from engine.hulk.rules.model.state import DEPLOYMENT, MARINES, State

__all__ = ["expert"]

_MARINES_FIELD = (5, 4, 3, 3, 2, 2)
_BROOD_FIELD = (9, 5, 4, 3, 2, 2)
"""How many candidates each simulation tries. The marines choose more often, so get fewer."""


def expert(view: View[State], generator: Random) -> str:
    state = view.state
    if state.turn == DEPLOYMENT or state.placing or state.struggle:
        return (marines.tactical if view.seat == MARINES else brood.tactical)(view, generator)
    if view.seat == MARINES:
        return choose(view, generator, marine_advisers.ADVISERS, _MARINES_FIELD)
    return choose(view, generator, brood_advisers.advisers(state, generator), _BROOD_FIELD)
