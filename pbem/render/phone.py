"""A scene as the pictures of a mail, for a screen 390 pixels wide."""

from collections.abc import Collection
from typing import NamedTuple

from engine.core.grid import Square
from engine.core.scene import Scene
from pbem.render.png import draw_png


class Picture(NamedTuple):
    png: bytes
    caption: str
    """What it shows, for a reader who cannot see it."""


def draw_for_phone(scene: Scene, actors: Collection[str | Square]) -> list[Picture]:
    """`actors` are the pieces that can act, as `Option.piece` names them."""
    return [Picture(draw_png(scene), "The board")]
