"""What lies on the floor of any board, under its marks and pieces."""

from collections.abc import Iterator
from itertools import pairwise

from engine.core.scene import Grid
from pbem.render.art import figures
from pbem.render.art.shapes import Stamp


def traces(scene: Grid) -> Iterator[Stamp]:
    """The squares that are watched, and the last moves."""
    yield from (Stamp(figures.WATCHED, *square) for square in sorted(scene.watched & scene.floor))
    yield from trails(scene)


def trails(scene: Grid) -> Iterator[Stamp]:
    for trail in scene.trails:
        for (x, y), (to_x, to_y) in pairwise(trail.squares):
            if max(abs(to_x - x), abs(to_y - y)) == 1:
                yield Stamp(figures.stride(trail.figure, to_x - x, to_y - y), x, y)
    for trail in scene.trails:
        if len(set(trail.squares)) > 1:
            yield Stamp(figures.origin(trail.figure), *trail.squares[0])
