"""The armada card game: two fleets, with hidden upgrades, fight over a sector of space."""

from engine.armada.game import Armada

__all__ = ["Armada"]
