"""Computer players for the genestealers."""

from random import Random

from engine.core.game import View
from engine.hulk.bots.brood.baseline import greedy
from engine.hulk.state import State

__all__ = ["greedy", "hint", "tactical"]

tactical = greedy


def hint(view: View[State], generator: Random) -> str:
    return "all charge nearest until dead\nend"
