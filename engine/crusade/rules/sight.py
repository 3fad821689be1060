"""Line of sight. Walls, shut doors and the Force Wall stop it; figures stop only shots."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from engine.core.grid import Square
from engine.crusade.rules.model.figures import BLIP
from engine.crusade.rules.model.state import Piece, State
from engine.kit.sight import flanks, squares_along

_MOST_LINES = 20_000


class _Obstacles(NamedTuple):
    """Where figures would block a line."""

    between: tuple[Square, ...]
    gaps: tuple[tuple[Square, ...], ...]
    """The pairs of squares between whose corners it passes."""
    near: tuple[Square, ...]
    """All of those."""


def walled(state: State, a: Square, b: Square) -> bool:
    """Whether the Force Wall stands on the edge between two squares."""
    return (a, b) in state.wall or (b, a) in state.wall


def adjoins(state: State, a: Square, b: Square) -> bool:
    """Whether two squares are neighbours with an open way between them."""
    if (gate := state.board.steps[a].get(b)) is None:
        return False
    if not state.wall:
        return not (gate[0] & state.shut and gate[1] & state.shut)
    ways = [(a, flank, b) for flank in flanks(a, b)] or [(a, b, b)]
    return any(
        not (edges & state.shut or walled(state, start, turn) or walled(state, turn, end))
        for edges, (start, turn, end) in zip(gate, ways, strict=False)
    )


def around(state: State, square: Square) -> list[Square]:
    return [other for other in state.board.steps[square] if adjoins(state, square, other)]


def visible(state: State, origin: Square) -> frozenset[Square]:
    """The squares in sight of `origin`, whatever figures are in the way. Sight is mutual."""
    squares = state.mission.board.visible(origin, state.shut)
    if not state.wall:
        return squares
    beside = {square for edge in state.wall for square in edge}
    return frozenset(
        target
        for target in squares
        if beside.isdisjoint(line := _line(origin, target))
        or all(adjoins(state, a, b) for a, b in pairwise(line))
    )


def watched(state: State) -> set[Square]:
    """The squares that any squad can see."""
    return set().union(*(visible(state, p.square) for p in state.boarders() if p.square))


def unobstructed(
    state: State, origin: Square, target: Square, mover: str = "", among: tuple[Square, ...] = ()
) -> bool:
    """Whether no figure stands between two squares, but `mover` and any on the squares `among`."""
    between, gaps, near = _obstacles(origin, target)
    taken = {
        square
        for square in near
        if square in state.at
        and (name := state.at[square]) != mover
        and square not in among
        and state.pieces[name].kind != BLIP
    }
    return not taken or (taken.isdisjoint(between) and not any(map(taken.issuperset, gaps)))


def in_line_of_fire(
    state: State, piece: Piece, target: Square, among: tuple[Square, ...] = ()
) -> bool:
    for origin in piece.squares:
        if target in visible(state, origin) and unobstructed(
            state, origin, target, piece.id, among
        ):
            return True
    return False


@lru_cache(maxsize=_MOST_LINES)
def _line(origin: Square, target: Square) -> tuple[Square, ...]:
    return (origin, *squares_along(origin, target))


@lru_cache(maxsize=_MOST_LINES)
def _obstacles(origin: Square, target: Square) -> _Obstacles:
    line = _line(origin, target)
    gaps = tuple(gap for a, b in pairwise(line) if (gap := flanks(a, b)))
    return _Obstacles(line[1:-1], gaps, line[1:-1] + sum(gaps, ()))
