"""The marines' chance of winning from a position, as a logistic function of its features."""

from math import exp

from engine.hulk.bots.expert.features import features
from engine.hulk.bots.expert.simulation import Simulation
from engine.hulk.rules.model.state import GENESTEALERS, MARINES, SEATS

# From a logistic regression on some 2,000 games between tactical players, half of them tuned at
# random. It had an intercept for each mission and stage, and held each weight to its
# natural sign. "marines" and "peril" were then raised by hand, so that no life counts for nothing.
# fmt: off
_WEIGHTS = {
    # Whose turn is beginning:
    #            marines  genestealers
    "turns":     (-1.56,  -1.58),
    "wait":      (-0.24,   0.0),
    "work":      (-0.16,  -0.14),
    "late":      (-0.51,  -0.56),
    "marines":   ( 0.2,    0.2),
    "spare":     ( 0.79,   0.8),
    "sergeants": ( 0.39,   0.24),
    "keys":      (-0.36,  -0.33),
    "close":     (-0.11,  -0.36),
    "brood":     (-0.26,  -0.51),
    "coming":    (-0.33,   0.0),
    "ahead":     (-1.19,  -0.92),
    "hunted":    (-0.27,  -0.18),
    "raid":      (-0.63,  -0.33),
    "peril":     ( 0.0,   -0.15),
    "doom":      ( 0.0,   -0.47),
}
# fmt: on
_INTERCEPTS = (3.7, 3.1)


def win_chance(simulation: Simulation) -> float:
    if outcome := simulation.state.outcome:
        return float(MARINES in outcome.winners) if outcome.winners else 0.5
    side, found = SEATS.index(simulation.state.side), features(simulation.view(GENESTEALERS))
    odds = _INTERCEPTS[side] + sum(_WEIGHTS[name][side] * value for name, value in found.items())
    return 1 / (1 + exp(min(50, -odds)))
