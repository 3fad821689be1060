"""The marines' computer players."""

from engine.hulk.bots.marines.baseline import greedy
from engine.hulk.bots.marines.squad import tactical
from engine.hulk.bots.marines.whole_turn import hint

__all__ = ["greedy", "hint", "tactical"]
