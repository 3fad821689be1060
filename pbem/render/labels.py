"""Finds each label the place where it hides least.

At phone width a readable id is half as big as its piece, so it hangs over a wall when it can.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.core.grid import Facing, Square
from engine.core.scene import Grid
from pbem.render.figures import LABEL_HEIGHT, label_width
from pbem.render.shapes import Point
from pbem.render.survey import extent

OVERHANG = 0.4
"""How far beyond the outermost floor a label may reach."""
HATCH_SCALE = 1.3
# What it costs to hide one square's worth of each.
_FLOOR, _OWN, _MARK, _PIECE, _LABEL = 1.5, 4, 5, 14, 60
_DISTANCE = 0.8
"""What it costs to stray one square further."""
_CORNERS = ((0.3, 0.28), (-0.3, 0.28), (0.3, -0.28), (-0.3, -0.28))
_EDGES = ((0, -0.62), (0, 0.62), (-0.62, 0), (0.62, 0))
_BADGE = 0.5
_CROWDED = 0.82


def hatch_depth(side: Facing, words: str) -> float:
    """How far a hatch's name reaches out from its square."""
    return HATCH_SCALE * (label_width(words) if side.step[0] else LABEL_HEIGHT)


class _Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def overlap(self, other: "_Area") -> float:
        across = min(self.x + self.width / 2, other.x + other.width / 2) - max(
            self.x - self.width / 2, other.x - other.width / 2
        )
        if across <= 0:
            return 0
        down = min(self.y + self.height / 2, other.y + other.height / 2) - max(
            self.y - self.height / 2, other.y - other.height / 2
        )
        return across * max(down, 0)

    def squares(self) -> Iterator[Square]:
        x, y, width, height = self
        for column in range(round(x - width / 2 + 0.01), round(x + width / 2 - 0.01) + 1):
            for row in range(round(y - height / 2 + 0.01), round(y + height / 2 - 0.01) + 1):
                yield column, row


class Labeller:
    """Places labels one by one, each clear of those before it."""

    def __init__(self, scene: Grid) -> None:
        self._columns, self._rows = extent(scene)
        self._worth: dict[Square, float] = dict.fromkeys(scene.floor, _FLOOR)
        self._worth |= {piece.square: _MARK for piece in scene.fallen}
        self._worth |= {mark.square: _MARK for mark in scene.marks}
        self._worth |= {piece.square: _PIECE for piece in scene.pieces}
        self._last: dict[Square, _Area] = {}
        self._taken: defaultdict[Square, list[_Area]] = defaultdict(list)
        for piece in scene.pieces:
            if piece.facing is not None:
                (x, y), (across, down) = piece.square, piece.facing.step
                self._take(_Area(x + across * 0.42, y + down * 0.42, 0.34, 0.34))

    def near(self, square: Square, words: str) -> tuple[float, float, float]:
        """A place and a scale: on an edge of the square or, in a crowd, smaller and inside it."""
        x, y = square
        width = label_width(words)
        aside = 0.4 + width / 2
        edges = ((0, 0.63), (0, -0.63), (aside, 0), (-aside, 0))
        areas = [_Area(x + i, y + j, width, LABEL_HEIGHT) for i, j in edges]
        areas += (_Area(x, y + j, width * _CROWDED, LABEL_HEIGHT * _CROWDED) for j in (0.28, -0.28))
        best = self._choose(square, areas)
        return best.x, best.y, best.height / LABEL_HEIGHT

    def badge(self, square: Square) -> Point:
        """On an edge or in a corner of the square, or else strung on from its last label."""
        offsets: tuple[Point, ...] = _EDGES + _CORNERS
        if last := self._last.get(square):
            x, y = last.x - square[0], last.y - square[1]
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
        x, y = square[0] + across * reach, square[1] + down * reach
        self._take(_Area(x, y, label_width(words) * HATCH_SCALE, LABEL_HEIGHT * HATCH_SCALE))
        return x, y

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
        best = self._choose(
            home, (_Area(home[0] + x, home[1] + y, width, height) for x, y in offsets)
        )
        return best.x, best.y

    def _choose(self, home: Square, areas: Iterable[_Area]) -> _Area:
        best = min(areas, key=lambda area: round(self._cost(area, home), 3))
        self._take(best)
        self._last[home] = best
        return best

    def _cost(self, area: _Area, home: Square) -> float:
        left, right = self._columns[0] - 0.5 - OVERHANG, self._columns[-1] + 0.5 + OVERHANG
        on_ruler = max(0, left - area.x + area.width / 2, area.x + area.width / 2 - right)
        top, bottom = self._rows[0] - 0.5 - OVERHANG, self._rows[-1] + 0.5 + OVERHANG
        on_ruler += max(0, top - area.y + area.height / 2, area.y + area.height / 2 - bottom)
        cost = on_ruler * area.height * _LABEL
        cost += _DISTANCE * max(0, abs(area.x - home[0]) + abs(area.y - home[1]) - 1)
        others: dict[_Area, None] = {}
        for square in area.squares():
            worth = _OWN if square == home else self._worth.get(square, 0)
            if worth:
                cost += worth * area.overlap(_Area(*square, 1, 1))
            others |= dict.fromkeys(self._taken.get(square, ()))
        return cost + _LABEL * sum(map(area.overlap, others))

    def _take(self, area: _Area) -> None:
        for square in area.squares():
            self._taken[square].append(area)
