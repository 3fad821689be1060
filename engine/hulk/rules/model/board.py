"""A mission's map, with the tables that follow from its walls alone."""

from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from engine.core.errors import Fault, ScenarioError
from engine.core.grid import FACINGS, RING, Facing, Square, ahead, in_front, square_name
from engine.core.work import spend
from engine.kit.paths import flood
from engine.kit.sight import flanks, squares_along

LARGEST = 128
REACH = 12
"""The range of overwatch and of the flamer."""

WALLS = "# "
FLOOR, DOOR, BULKHEAD, EXIT, TARGET, CONSOLE, MACHINE, OBJECT = ".+=>*?%$"
ZONES = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
STARTS = "123456789"
MEANINGS = {
    FLOOR: "floor",
    DOOR: "door",
    BULKHEAD: "bulkhead",
    EXIT: "exit",
    TARGET: "target to burn",
    CONSOLE: "console",
    MACHINE: "machinery",
    OBJECT: "object to carry",
    **{zone: f"entry zone {zone}" for zone in ZONES},
    **{squad: f"start of squad {squad}" for squad in STARTS},
}
_SYMBOLS = "".join(MEANINGS)
_SPAN = range(-REACH, REACH + 1)
_WEDGES = [
    [(x, y) for y in _SPAN for x in _SPAN if in_front((0, 0), way, (x, y))] for way in FACINGS
]


class Step(NamedTuple):
    """A way from a square to a neighbour."""

    bearing: int
    """An index into `RING`."""
    square: Square
    flanks: tuple[Square, ...]
    """For a diagonal, the floor beside it, of which some must be clear."""


class SightLine(NamedTuple):
    """What could come between two squares that no wall parts."""

    crossed: tuple[Square, ...]
    gaps: tuple[tuple[Square, ...], ...]
    """Pairs of diagonal neighbours that the line passes between."""


class Lines(dict[Square, SightLine | None]):
    """The line from one square to each other, or `None` if a wall parts them."""

    def __init__(self, floor: frozenset[Square], origin: Square) -> None:
        self._floor, self._origin = floor, origin

    def __missing__(self, target: Square) -> SightLine | None:
        on_floor = self._origin in self._floor and target in self._floor
        line = self[target] = self._trace(target) if on_floor else None
        return line

    def _trace(self, target: Square) -> SightLine | None:
        floor, crossed, gaps, last = self._floor, [], [], self._origin
        for square in squares_along(self._origin, target):
            if square not in floor:
                return None
            if pair := flanks(last, square):
                beside = tuple(flank for flank in pair if flank in floor)
                if not beside:
                    return None
                if len(beside) == 1:
                    crossed.append(beside[0])
                else:
                    gaps.append(beside)
            if square != target:
                crossed.append(square)
            last = square
        return SightLine(tuple(crossed), tuple(gaps))


class Board:
    """Never changes, so every state of a mission shares one. Tables are filled on first use."""

    def __init__(self, drawing: str) -> None:
        self._drawing = drawing
        rows = [row.rstrip() for row in drawing.rstrip().split("\n")]
        self.width, self.height = max(map(len, rows)), len(rows)
        if max(self.width, self.height) > LARGEST:
            cause = f"the map is {self.width} by {self.height}; the most is {LARGEST} each way"
            raise ScenarioError([Fault(("map",), cause)])
        self.symbols = {
            (x, y): symbol
            for y, row in enumerate(rows, 1)
            for x, symbol in enumerate(row, 1)
            if symbol not in WALLS
        }
        self.floor = frozenset(self.symbols)
        marked: dict[str, list[Square]] = {}
        for square, symbol in self.symbols.items():
            if symbol != FLOOR:
                marked.setdefault(symbol, []).append(square)
        self._marked = {symbol: tuple(squares) for symbol, squares in marked.items()}
        self.entries = {zone: self._marked[zone][0] for zone in ZONES if zone in self._marked}
        if faults := self._faults():
            raise ScenarioError(faults)
        self.steps = lru_cache(None)(self._steps)
        self.lines = lru_cache(1 << 9)(partial(Lines, self.floor))
        self.cone = lru_cache(1 << 11)(self._cone)
        self._walks = lru_cache(1 << 7)(self._walk)

    def __reduce__(self) -> tuple[type["Board"], tuple[str]]:
        """Caches cannot be pickled, so another process builds its own from the drawing."""
        return Board, (self._drawing,)

    @cached_property
    def around(self) -> dict[Square, list[Square]]:
        """For each square, those that are a step away."""
        return {at: [step.square for step in self.steps(at)] for at in self.symbols}

    @cached_property
    def beside(self) -> dict[Square, list[Square]]:
        """The same, less the diagonals."""
        return {at: [s.square for s in self.steps(at) if not s.flanks] for at in self.symbols}

    def walk(self, origin: Square) -> dict[Square, int]:
        """The fewest steps to each square, were the board empty and every door open."""
        spend(len(self.floor) // 4, once=origin)
        spend(1)
        return self._walks(origin)

    def marked(self, symbol: str) -> tuple[Square, ...]:
        """The squares drawn with a symbol, in reading order."""
        return self._marked.get(symbol, ())

    def line(self, origin: Square, target: Square) -> SightLine | None:
        return self.lines(origin)[target]

    def outward(self, square: Square) -> Facing | None:
        """The side of an entry or exit that leads off the board: a wall with floor opposite."""
        walls = [side for side in FACINGS if ahead(square, side) not in self.floor]
        ends = [side for side in walls if ahead(square, side.turned(2)) in self.floor]
        return next(iter(ends or walls), None)

    def _faults(self) -> list[Fault]:
        faults = [] if self.floor else [Fault(("map",), "the map has no floor; draw it with '.'")]
        for square, symbol in self.symbols.items():
            where = square_name(square)
            if symbol not in _SYMBOLS:
                cause = f"{symbol!r} at {where} is not a map symbol; use # . + = > * ? % $ A-Z 1-9"
            elif symbol in ZONES and square != self.entries[symbol]:
                cause = f"entry {symbol} is drawn a second time, at {where}"
            elif symbol in ZONES + EXIT and self.outward(square) is None:
                cause = f"{symbol!r} at {where} marks {MEANINGS[symbol]}, which must touch a wall"
            else:
                continue
            faults.append(Fault(("map",), cause, square[1]))
        return faults[:20]

    def _steps(self, origin: Square) -> tuple[Step, ...]:
        steps = []
        for bearing, (across, down) in enumerate(RING):
            square = origin[0] + across, origin[1] + down
            beside = tuple(flank for flank in flanks(origin, square) if flank in self.floor)
            if square in self.floor and (beside or bearing % 2 == 0):
                steps.append(Step(bearing, square, beside))
        return tuple(steps)

    def _cone(self, origin: Square, facing: Facing) -> tuple[tuple[Square, SightLine], ...]:
        """Every square within `REACH` that could be seen from here, in reading order."""
        near = ((origin[0] + across, origin[1] + down) for across, down in _WEDGES[facing])
        return tuple(
            (square, line)
            for square in near
            if square in self.floor and (line := self.line(origin, square))
        )

    def _walk(self, origin: Square) -> dict[Square, int]:
        return flood(origin, self.around.__getitem__)
