"""Computer players."""

from random import Random

from engine.core.game import Bot, View
from engine.crusade.state import State

BOTS: dict[str, Bot] = {}


def hint(view: View[State], generator: Random) -> str | None:
    return None
