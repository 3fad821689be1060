"""Finds each label the place where it hides least.

At phone width a readable id is half as big as its piece, so it hangs over a wall when it can.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from engine.core.grid import Facing, Square
from engine.core.scene import Grid
from pbem.render.figures import LABEL_HEIGHT, label_width
from pbem.render.shapes import Point
from pbem.render.survey import extent

OVERHANG = 0.35
"""How far beyond the outermost floor a label may reach."""
# What it costs to hide one square's worth of each.
_FLOOR, _OWN, _MARK, _PIECE, _LABEL = 1.5, 3, 5, 14, 60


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
        self._taken: defaultdict[Square, list[_Area]] = defaultdict(list)
        for piece in scene.pieces:
            if piece.facing is not None:
                (x, y), (across, down) = piece.square, piece.facing.step
                self._take(_Area(x + across * 0.42, y + down * 0.42, 0.34, 0.34))

    def near(self, square: Square, words: str) -> Point:
        """On an edge of the square, and always touching it."""
        width = label_width(words)
        aside = 0.36 + width / 2
        offsets = ((0, 0.6), (0, -0.6), (aside, 0), (-aside, 0), (0, 0.26), (0, -0.26), (0, 0))
        return self._best(square, offsets, width, LABEL_HEIGHT)

    def corner(self, square: Square) -> Point:
        offsets = ((0.36, 0.3), (-0.36, 0.3), (0.36, -0.3), (-0.36, -0.3))
        return self._best(square, offsets, 0.48, 0.48)

    def outside(self, square: Square, side: Facing, words: str) -> Point:
        """On the hatch that leads off the board."""
        across, down = side.step
        width = label_width(words)
        x, y = square[0] + across * (0.5 + width / 2), square[1] + down * 0.8
        self._take(_Area(x, y, max(width, 1), 1 if across else LABEL_HEIGHT))
        return x, y

    def _best(self, home: Square, offsets: tuple[Point, ...], width: float, height: float) -> Point:
        areas = (_Area(home[0] + x, home[1] + y, width, height) for x, y in offsets)
        best = min(areas, key=lambda area: round(self._cost(area, home), 3))
        self._take(best)
        return best.x, best.y

    def _cost(self, area: _Area, home: Square) -> float:
        left, right = self._columns[0] - 0.5 - OVERHANG, self._columns[-1] + 0.5 + OVERHANG
        on_ruler = max(0, left - area.x + area.width / 2, area.x + area.width / 2 - right)
        cost = on_ruler * area.height * _LABEL
        others: dict[_Area, None] = {}
        for square in area.squares():
            worth = _OWN if square == home else self._worth.get(square, 0)
            cost += worth and worth * area.overlap(_Area(*square, 1, 1))
            others |= dict.fromkeys(self._taken.get(square, ()))
        return cost + _LABEL * sum(map(area.overlap, others))

    def _take(self, area: _Area) -> None:
        for square in area.squares():
            self._taken[square].append(area)
