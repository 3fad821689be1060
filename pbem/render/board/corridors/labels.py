"""Finds each label the place where it hides least.

At phone width a readable id is half as big as its piece, so it hangs over a wall when it can.
"""

import math
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from engine.core.grid import Facing, Square
from engine.core.scene import Grid
from pbem.render.art.figures import LABEL_HEIGHT, label_width
from pbem.render.art.shapes import Point
from pbem.render.board.geometry import Window
from pbem.render.board.rulers import OVERHANG

HATCH_SCALE = 1.3
# What it costs to hide one square's worth of each.
_FLOOR, _OWN, _MARK, _TIP, _PIECE, _LABEL = 1.5, 4, 5, 60, 2000, 2000
_DISTANCE = 0.8
"""What it costs to stray one square further."""
_CORNERS = ((0.25, 0.25), (-0.25, 0.25), (0.25, -0.25), (-0.25, -0.25))
_EDGES = ((0, -0.62), (0, 0.62), (-0.62, 0), (0.62, 0))
_BADGE = 0.5
_CROWDED = 0.82


def hatch_depth(side: Facing, words: str) -> float:
    """How far a hatch's name reaches out from its square."""
    return HATCH_SCALE * (label_width(words) if side.step[0] else LABEL_HEIGHT)


class _Area(NamedTuple):
    """A rectangle, by its middle."""

    x: float
    y: float
    width: float
    height: float

    def overlap(self, other: "_Area") -> float:
        across = (self.width + other.width) / 2 - abs(self.x - other.x)
        down = (self.height + other.height) / 2 - abs(self.y - other.y)
        if across <= 0 or down <= 0:
            return 0
        return min(across, self.width, other.width) * min(down, self.height, other.height)

    def at(self, home: Square) -> "_Area":
        return _Area(home[0] + self.x, home[1] + self.y, self.width, self.height)


@lru_cache(maxsize=512)
def _cover(area: _Area) -> tuple[tuple[int, int, float], ...]:
    """The squares under it, each with the share that it hides."""
    x, y, width, height = area
    return tuple(
        (column, row, area.overlap(_Area(column, row, 1, 1)))
        for column in range(round(x - width / 2 + 0.01), round(x + width / 2 - 0.01) + 1)
        for row in range(round(y - height / 2 + 0.01), round(y + height / 2 - 0.01) + 1)
    )


class Labeller:
    """Places labels one by one, each clear of those before it.

    The places that a label might have are measured from its own square, its home.
    """

    def __init__(self, scene: Grid, window: Window) -> None:
        columns, rows = window.columns, window.rows
        self._left, self._right = columns[0] - 0.5 - OVERHANG, columns[-1] + 0.5 + OVERHANG
        self._top, self._bottom = rows[0] - 0.5 - OVERHANG, rows[-1] + 0.5 + OVERHANG
        self._worth: dict[Square, float] = dict.fromkeys(scene.floor, _FLOOR)
        self._worth |= {mark.square: _MARK for mark in scene.marks}
        self._worth |= {piece.square: _PIECE for piece in (*scene.pieces, *scene.fallen)}
        self._last: dict[Square, _Area] = {}
        self._taken: defaultdict[Square, list[_Area]] = defaultdict(list)
        self._tips = {
            piece.square: _Area(
                piece.facing.step[0] * 0.42, piece.facing.step[1] * 0.42, 0.34, 0.34
            )
            for piece in scene.pieces
            if piece.facing is not None
        }

    def near(self, square: Square, words: str) -> tuple[float, float, float]:
        """A place and a scale: on an edge of the square or, in a crowd, smaller and inside it."""
        width = label_width(words)
        edges = ((0, 0.63), (0, -0.63), (0.4 + width / 2, 0), (-0.4 - width / 2, 0))
        areas = [_Area(x, y, width, LABEL_HEIGHT) for x, y in edges]
        areas += (_Area(0, y, width * _CROWDED, LABEL_HEIGHT * _CROWDED) for y in (0.28, -0.28))
        best = self._choose(square, areas)
        return best.x, best.y, best.height / LABEL_HEIGHT

    def badge(self, square: Square) -> Point:
        """On an edge or in a corner of the square, or else strung on from its last label."""
        offsets: tuple[Point, ...] = _EDGES + _CORNERS
        if last := self._last.get(square):
            x, y = last.x, last.y
            if abs(x) > 0.5:
                offsets += ((x + math.copysign((last.width + _BADGE) / 2, x), y),)
            elif abs(y) > 0.5:
                offsets += ((x, y + math.copysign((last.height + _BADGE) / 2, y)),)
        return self._best(square, offsets, _BADGE, _BADGE)

    def corner(self, square: Square) -> Point:
        return self._best(square, _CORNERS, _BADGE, _BADGE)

    def outside(self, square: Square, side: Facing, words: str) -> Point:
        """On the hatch that leads off the board."""
        across, down = side.step
        reach = 0.5 + hatch_depth(side, words) / 2
        size = label_width(words) * HATCH_SCALE, LABEL_HEIGHT * HATCH_SCALE
        taken = self._take(square, _Area(across * reach, down * reach, *size))
        return taken.x, taken.y

    def alongside(self, square: Square, side: Facing, name: str, words: str) -> Point:
        """Next to the name on a hatch."""
        across, down = side.step
        width, reach = label_width(words), 0.5 + hatch_depth(side, name) / 2
        if across:
            offsets = tuple((across * (reach - 0.12), y) for y in (-0.66, 0.66))
        else:
            gap = (max(1, label_width(name) * HATCH_SCALE) + width) / 2
            offsets = tuple((x, down * reach) for x in (gap, -gap))
        return self._best(square, offsets, width, LABEL_HEIGHT)

    def _best(self, home: Square, offsets: tuple[Point, ...], width: float, height: float) -> Point:
        best = self._choose(home, [_Area(x, y, width, height) for x, y in offsets])
        return best.x, best.y

    def _choose(self, home: Square, areas: list[_Area]) -> _Area:
        best = min(areas, key=lambda area: round(self._cost(home, area), 3))
        self._last[home] = best
        return self._take(home, best)

    def _cost(self, home: Square, area: _Area) -> float:
        cost = _DISTANCE * max(0, abs(area.x) + abs(area.y) - 1)
        for x, y, share in _cover(area):
            cost += share * (self._worth.get((home[0] + x, home[1] + y), 0) if x or y else _OWN)
        if tip := self._tips.get(home):
            cost += _TIP * area.overlap(tip)
        return cost + _LABEL * self._clash(home, area)

    def _clash(self, home: Square, area: _Area) -> float:
        """How much of the rulers and of other labels it would hide."""
        x, y, width, height = placed = area.at(home)
        beyond = max(0, self._left - x + width / 2, x + width / 2 - self._right)
        beyond += max(0, self._top - y + height / 2, y + height / 2 - self._bottom)
        near = ((home[0] + across, home[1] + down) for across, down, _ in _cover(area))
        others = dict.fromkeys(other for square in near for other in self._taken[square])
        return beyond * height + sum(map(placed.overlap, others))

    def _take(self, home: Square, area: _Area) -> _Area:
        placed = area.at(home)
        for x, y, _ in _cover(area):
            self._taken[home[0] + x, home[1] + y].append(placed)
        return placed
