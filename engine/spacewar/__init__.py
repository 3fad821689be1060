"""Citadel Combat Cards: Spacewar. Three games with one pack."""

from engine.spacewar.game import Spacewar

__all__ = ["Spacewar"]
