"""Computer players."""

from random import Random

from engine.core.game import Bot, View
from engine.crusade.bots.tactical import tactical
from engine.crusade.rules.model.state import State

BOTS: dict[str, Bot] = {"tactical": tactical}


def hint(view: View[State], generator: Random) -> str | None:
    return None
