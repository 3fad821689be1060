"""The cheapest way for a piece to get somewhere, facing included."""

from collections.abc import Callable, Collection
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from engine.core.errors import Illegal
from engine.core.grid import FACINGS, Facing, Square, ahead, distance
from engine.core.paths import cheapest_costs, cheapest_path, flood
from engine.hulk.actions import cost_of
from engine.hulk.board import DOOR, Board
from engine.hulk.costs import COSTS, STEP_COSTS
from engine.hulk.movement import turn_kind
from engine.hulk.state import BLIP, GENESTEALER, Piece, State

_AP = 1000
"""An AP in the search's units. What is below it only breaks ties, in favour of plain steps."""
_FRIEND, _HINDRANCE = 3 * _AP, 8 * _AP
"""The detour worth making to avoid waiting behind a friend, or behind an enemy or a flame."""
_OPEN_FROM = (0, 1, 7)
_DEAREST = 2
"""The most that a step or a turn costs."""

Way: TypeAlias = list[tuple[str, Square | Facing]]


class Stance(NamedTuple):
    square: Square
    facing: Facing
    turned: bool


_Edges: TypeAlias = tuple[tuple[int, Stance], ...]
_Obstacle: TypeAlias = tuple[Square, int, bool, bool]
"""A square, its delay, whether it is shut, and whether it is to be confronted and not entered."""


class Goal(NamedTuple):
    square: Square
    facing: Facing | None = None
    confront: bool = False
    """Stop next to the square, facing it."""


def route(state: State, piece: Piece, goal: Goal, funds: int) -> Way | None:
    """The actions that lead to a goal, or `None` if walls forbid it.

    A clear way that `funds` will pay for comes first. Failing that, the way may run through
    pieces and flames, so that a piece queues behind a friend instead of circling the ship.
    """
    steps_left, spared = state.board.walk(goal.square), int(goal.confront)
    if piece.square not in steps_left:
        return None

    def arrived(stance: Stance) -> bool:
        if steps_left[stance.square] > 1:
            return False
        if not goal.confront:
            faced = piece.kind == BLIP or goal.facing in (None, stance.facing)
            return stance.square == goal.square and faced
        ways = FACINGS if piece.kind == BLIP else (stance.facing,)
        return distance(stance.square, goal.square) == 1 and any(
            ahead(stance.square, way) == goal.square for way in ways
        )

    def search(patient: bool) -> list[Stance] | None:
        path = cheapest_path(
            _stance(piece),
            _edges(state, piece, goal, patient),
            arrived,
            lambda stance: ((steps_left[stance.square] or spared) - spared) * _AP,
            None if patient else (funds + 1) * _AP - 1,
        )
        return path.nodes if path else None

    near = steps_left[piece.square] - spared <= funds
    stances = (near and search(patient=False)) or search(patient=True)
    if stances is None:
        return None
    actions: Way = []
    for before, after in pairwise(stances):
        if after.square == before.square:
            actions.append(("face", after.facing))
            continue
        if after.square in state.shut:
            actions.append(("open", after.square))
        actions.append(("move", after.square))
    return actions


def within_reach(state: State, piece: Piece, funds: int) -> dict[Stance, int]:
    """The AP that it takes to come to each stance by a clear way, the cheapest first."""
    costs = cheapest_costs(
        _stance(piece),
        _edges(state, piece, Goal(piece.square), patient=False),
        (funds + 1) * _AP - 1,
    )
    return {stance: cost // _AP for stance, cost in costs.items()}


def affordable(state: State, piece: Piece, way: Way) -> tuple[int, int]:
    """How many actions of a way can be taken on a piece's own AP, and what they cost."""
    state, piece, spent = state.copy(), piece.copy(), 0
    for taken, (verb, argument) in enumerate(way):
        try:
            cost = cost_of(state, piece, verb, argument)
        except Illegal:
            return taken, spent
        if spent + cost > piece.ap:
            return taken, spent
        spent += cost
        piece.turned = isinstance(argument, Facing) and (argument - piece.facing) % 2 == 1
        if isinstance(argument, Facing):
            piece.facing = argument
        elif verb == "open":
            state.shut -= {argument}
        else:
            state.put(piece, argument)
    return len(way), spent


def surely_sets_out(state: State, piece: Piece, goal: Goal) -> bool:
    """Whether every first action that leads to a distant goal is open to the piece."""
    if distance(piece.square, goal.square) < 2 or piece.ap < _DEAREST:
        return False
    solid = frozenset(at for at in state.shut if state.board.symbols[at] != DOOR)
    joined = _joined(state.board, solid | {piece.square}, goal.square)
    exits = [step.square for step in state.board.steps(piece.square) if step.square in joined]
    ways = (_edges(state, piece, goal, patient)(_stance(piece)) for patient in (True, False))
    tried, clear = ({onward.square for _, onward in each} for each in ways)
    onwards = any(ahead(piece.square, way) in joined for way in FACINGS)
    return onwards and (tried - clear).isdisjoint(exits)


@lru_cache(1 << 8)
def _joined(board: Board, solid: frozenset[Square], origin: Square) -> Collection[Square]:
    """The squares that can be walked to, given time, without crossing any that is solid."""

    def beside(square: Square) -> list[Square]:
        return [s.square for s in board.steps(square) if not s.flanks and s.square not in solid]

    return () if origin in solid else flood(origin, beside).keys()


def _stance(piece: Piece) -> Stance:
    return Stance(piece.square, piece.facing, piece.turned and piece.kind == GENESTEALER)


def _edges(state: State, piece: Piece, goal: Goal, patient: bool) -> Callable[[Stance], _Edges]:
    board, kind, faced = state.board, piece.kind, goal.square if goal.confront else None
    taken = {*state.occupied, *state.shut, *state.flames, faced}
    near: dict[Square, tuple[_Obstacle, ...]] = {}

    def edges(stance: Stance) -> _Edges:
        if (obstacles := near.get(stance.square)) is None:
            obstacles = near[stance.square] = tuple(
                [
                    (at, _delay(state, piece, at), at in state.shut, at == faced)
                    for _, at, _ in board.steps(stance.square)
                    if at in taken
                ]
            )
        return _ways_on(board, kind, stance, patient, obstacles)

    return edges


@lru_cache(1 << 14)
def _ways_on(
    board: Board, kind: str, stance: Stance, patient: bool, obstacles: tuple[_Obstacle, ...]
) -> _Edges:
    """They depend only on what stands next to the square, so most are met again and again."""
    costs, step_costs, ways = COSTS[kind], STEP_COSTS[kind], []
    delays = {square: delay for square, delay, _, _ in obstacles}
    shut = {square for square, _, so, _ in obstacles if so}
    faced = {square for square, _, _, so in obstacles if so}
    for bearing, square, flanks in board.steps(stance.square):
        relative = (bearing - 2 * stance.facing) % 8
        cost = step_costs[relative]
        if cost is None or square in faced:
            continue
        if square in shut:
            in_reach = kind == BLIP or relative in _OPEN_FROM
            if board.symbols[square] != DOOR or not in_reach:
                continue
            cost += costs["work a door"] or 0
        delay = delays.get(square, 0)
        if flanks:
            waits = [delays.get(flank, 0) for flank in flanks if flank not in shut]
            if not waits:
                continue
            delay = max(delay, min(waits))
        if patient or not delay:
            awkward = bearing % 2 + 3 * (kind != BLIP and relative not in _OPEN_FROM)
            ways.append((cost * _AP + delay + awkward, Stance(square, stance.facing, False)))
    for facing in FACINGS:
        cost = costs[turn_kind(stance.facing, facing, stance.turned)]
        if cost is not None and facing != stance.facing:
            turned = kind == GENESTEALER and (facing - stance.facing) % 2 == 1
            ways.append((cost * _AP + 2, Stance(stance.square, facing, turned)))
    return tuple(ways)


def _delay(state: State, piece: Piece, square: Square) -> int:
    if square == piece.square:
        return 0
    if square in state.occupied:
        return _FRIEND if state.pieces[state.occupied[square]].seat == piece.seat else _HINDRANCE
    return _HINDRANCE if square in state.flames else 0
