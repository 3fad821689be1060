"""The WH40K squad card game: two decks fight until one of them runs out."""

from engine.squads.game import Squads

__all__ = ["Squads"]
