"""Attack!, the board game that is played with the Spacewar pack."""

from engine.spacewar.attack.game import Attack

__all__ = ["Attack"]
