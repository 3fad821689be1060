"""The paints of a floor plan, beyond the common ones."""

from typing import NamedTuple

from pbem.render.art import colours as c
from pbem.render.art.heads import LIME, MOSS
from pbem.render.art.shapes import Colour


class Flooring(NamedTuple):
    fill: Colour
    seam: Colour
    number: Colour


FLOORINGS = {
    # By whether it is a room, and whether it is scanned.
    (False, True): Flooring(c.DECK_LIT, c.SEAM, c.STENCIL),
    (True, True): Flooring("#604c38", "#40301c", "#b8a080"),
    (False, False): Flooring(c.SEAM, c.VOID, "#6c7c8c"),
    (True, False): Flooring("#30241c", c.VOID, "#84705c"),
}
RED = "#d02828"
PURPLE = "#642490"
PAINTS = (RED, PURPLE, LIME, MOSS, *(paint for floor in FLOORINGS.values() for paint in floor))
