"""Deadly Doubles: two packs lie face down, and the players hunt for pairs."""

from engine.spacewar.doubles.game import Doubles

__all__ = ["Doubles"]
