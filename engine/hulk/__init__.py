"""Space Hulk: marines against genestealers in the corridors of a derelict ship."""

from engine.hulk.game import SpaceHulk

__all__ = ["SpaceHulk"]
