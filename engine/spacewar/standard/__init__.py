"""The standard game: call a statistic, and the highest card kills the rest."""

from engine.spacewar.standard.game import Standard

__all__ = ["Standard"]
