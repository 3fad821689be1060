"""The genestealers' advisers: the tactical player tuned in other ways, and by other entries."""

from functools import partial
from random import Random

from engine.core.game import Bot, View
from engine.hulk.bots import brood
from engine.hulk.bots.brood.tuning import Tuning
from engine.hulk.rules.entry_zones import is_unzoned, open_zones
from engine.hulk.rules.model.state import State

_AMBUSH = Tuning(ambush=5)
_TUNINGS = (
    _AMBUSH,
    Tuning(),
    Tuning(ambush=10, lead=12),
    Tuning(caution=2, ambush=3, patience=0),
    Tuning(caution=20, ambush=7, patience=0.6, wariness=6),
)
_MOST_ENTRIES = 4


def advisers(state: State, generator: Random) -> list[Bot]:
    found: list[Bot] = [partial(brood.tactical, tuning=tuning) for tuning in _TUNINGS]
    if any(map(is_unzoned, state.pieces.values())):
        zones = open_zones(state)
        zones = generator.sample(zones, min(len(zones), _MOST_ENTRIES))
        found += [partial(_by_entry, zone) for zone in zones]
    return found


def _by_entry(zone: str, view: View[State], generator: Random) -> str:
    new = [piece.id for piece in view.state.pieces.values() if is_unzoned(piece)]
    if new and not view.state.placing:
        return "\n".join(f"{name} zone {zone}" for name in new)
    return brood.tactical(view, generator, _AMBUSH)
