"""Computer players."""

from engine.core.game import Bot
from engine.crusade.bots.tactical import tactical

BOTS: dict[str, Bot] = {"tactical": tactical}
