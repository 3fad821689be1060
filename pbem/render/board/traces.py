"""What lies on the floor of any board, under its marks and pieces."""

from collections.abc import Iterator
from itertools import pairwise

from engine.core.scene import Grid
from pbem.render.art import figures
from pbem.render.art.shapes import Stamp


def traces(scene: Grid) -> Iterator[Stamp]:
    """The squares that are watched, and the last moves."""
    yield from (Stamp(figures.WATCHED, *square) for square in sorted(scene.watched & scene.floor))
    for trail in scene.trails:
        for (x, y), (to_x, to_y) in pairwise(trail.squares):
            if max(abs(to_x - x), abs(to_y - y)) == 1:
                yield Stamp(figures.stride(trail.figure, to_x - x, to_y - y), x, y)
