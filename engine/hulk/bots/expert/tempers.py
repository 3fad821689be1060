"""The genestealers' advisers: the tactical player in other tempers, and by other entries."""

from functools import partial
from random import Random

from engine.core.game import Bot, View
from engine.hulk.bots import brood
from engine.hulk.bots.brood.temper import Temper
from engine.hulk.entry_zones import is_unzoned, open_zones
from engine.hulk.state import State

_AMBUSH = Temper(ambush=5)
_TEMPERS = (
    _AMBUSH,
    Temper(),
    Temper(ambush=10, lead=12),
    Temper(caution=2, ambush=3, patience=0),
    Temper(caution=20, ambush=7, patience=0.6, wariness=6),
)
_MOST_ENTRIES = 4


def advisers(state: State, generator: Random) -> list[Bot]:
    found: list[Bot] = [partial(brood.tactical, temper=temper) for temper in _TEMPERS]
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
