"""The cheapest way for a piece to get somewhere, facing included."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from engine.core.errors import Illegal
from engine.core.grid import FACINGS, Facing, Square, ahead, distance
from engine.core.paths import cheapest_costs, cheapest_path
from engine.hulk.actions import cost_of
from engine.hulk.board import DOOR
from engine.hulk.costs import COSTS, STEP_COSTS
from engine.hulk.movement import turn_kind
from engine.hulk.state import BLIP, GENESTEALER, Piece, State

_AP = 1000
"""An AP in the search's units. What is below it only breaks ties, in favour of plain steps."""
_FRIEND, _HINDRANCE = 3 * _AP, 8 * _AP
"""The detour worth making to avoid waiting behind a friend, or behind an enemy or a flame."""
_OPEN_FROM = (0, 1, 7)

Way: TypeAlias = list[tuple[str, Square | Facing]]


class Stance(NamedTuple):
    square: Square
    facing: Facing
    turned: bool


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
    steps_left = state.board.walk(goal.square)
    if piece.square not in steps_left:
        return None

    def arrived(stance: Stance) -> bool:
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
            lambda stance: _ways_on(state, piece, goal, stance, patient),
            arrived,
            lambda stance: max(0, steps_left[stance.square] - goal.confront) * _AP,
            None if patient else (funds + 1) * _AP - 1,
        )
        return path.nodes if path else None

    stances = search(patient=False) or search(patient=True)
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
        lambda stance: _ways_on(state, piece, Goal(piece.square), stance, patient=False),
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


def _stance(piece: Piece) -> Stance:
    return Stance(piece.square, piece.facing, piece.turned and piece.kind == GENESTEALER)


def _ways_on(
    state: State, piece: Piece, goal: Goal, stance: Stance, patient: bool
) -> Iterator[tuple[int, Stance]]:
    costs, step_costs = COSTS[piece.kind], STEP_COSTS[piece.kind]
    for bearing, square, flanks in state.board.steps(stance.square):
        relative = (bearing - 2 * stance.facing) % 8
        cost = step_costs[relative]
        if cost is None or (goal.confront and square == goal.square):
            continue
        if square in state.shut:
            in_reach = piece.kind == BLIP or relative in _OPEN_FROM
            if state.board.symbols[square] != DOOR or not in_reach:
                continue
            cost += costs["work a door"] or 0
        delay = _delay(state, piece, square)
        if flanks:
            delays = [_delay(state, piece, flank) for flank in flanks if flank not in state.shut]
            if not delays:
                continue
            delay = max(delay, min(delays))
        if patient or not delay:
            awkward = bearing % 2 + 3 * (piece.kind != BLIP and relative not in _OPEN_FROM)
            yield cost * _AP + delay + awkward, Stance(square, stance.facing, False)
    for facing in FACINGS:
        cost = costs[turn_kind(stance.facing, facing, stance.turned)]
        if cost is not None and facing != stance.facing:
            turned = piece.kind == GENESTEALER and (facing - stance.facing) % 2 == 1
            yield cost * _AP + 2, Stance(stance.square, facing, turned)


def _delay(state: State, piece: Piece, square: Square) -> int:
    if square == piece.square:
        return 0
    if square in state.occupied:
        return _FRIEND if state.pieces[state.occupied[square]].seat == piece.seat else _HINDRANCE
    return _HINDRANCE if square in state.flames else 0
