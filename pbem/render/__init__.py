"""Draws any game's scene, as a picture or as text."""

from pbem.render.png import draw_png
from pbem.render.text import draw_text

__all__ = ["draw_png", "draw_text"]
