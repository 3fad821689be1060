"""Computer players for the genestealers."""

from engine.hulk.bots.brood.baseline import greedy
from engine.hulk.bots.brood.hunting import hint, tactical

__all__ = ["greedy", "hint", "tactical"]
