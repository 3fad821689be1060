"""The cheapest way for a piece to get somewhere, facing included."""

from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from engine.core.errors import Illegal
from engine.core.grid import FACINGS, Facing, Square, ahead, distance
from engine.hulk.orders.stances import AP, Graph, Stance, graph_of
from engine.hulk.rules.actions import cost_of
from engine.hulk.rules.model.board import DOOR, Board
from engine.hulk.rules.model.state import BLIP, Piece, State
from engine.kit.paths import cheapest_costs, cheapest_path, flood

_DEAREST = 2
"""The most that a step or a turn costs."""

Way: TypeAlias = list[tuple[str, Square | Facing]]


class Goal(NamedTuple):
    square: Square
    facing: Facing | None = None
    confront: bool = False
    """Stop next to the square, facing it."""

    @property
    def faced(self) -> Square | None:
        return self.square if self.confront else None


def route(state: State, piece: Piece, goal: Goal, funds: int) -> Way | None:
    """The actions that lead to a goal, or `None` if walls forbid it.

    A clear way that `funds` will pay for comes first. Failing that, the way may run through
    pieces and flames, so that a piece queues behind a friend instead of circling the ship.
    """
    steps_left, spared = state.board.walk(goal.square), int(goal.confront)
    if piece.square not in steps_left:
        return None

    graph = graph_of(state.board, piece.kind)
    arrivals = _arrivals(graph, state.board, piece, goal)

    def search(patient: bool) -> list[Stance] | None:
        path = cheapest_path(
            graph.stance(piece.square, piece.facing, piece.turned),
            graph.edges(state, piece, goal.faced, patient),
            arrivals,
            lambda stance: ((steps_left[stance.square] or spared) - spared) * AP,
            None if patient else (funds + 1) * AP - 1,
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


def _arrivals(graph: Graph, board: Board, piece: Piece, goal: Goal) -> set[Stance]:
    places: list[tuple[Square, Facing]]
    if goal.confront:
        places = [(ahead(goal.square, way.turned(2)), way) for way in FACINGS]
    else:
        places = [(goal.square, way) for way in FACINGS if goal.facing in (None, way)]
    if piece.kind == BLIP:
        places = [(square, piece.facing) for square, _ in places]
    return {
        graph.stance(square, facing, turned)
        for square, facing in places
        if square in board.floor
        for turned in (False, True)
    }


def within_reach(state: State, piece: Piece, funds: int) -> dict[Stance, int]:
    """The AP that it takes to come to each stance by a clear way, the cheapest first."""
    graph = graph_of(state.board, piece.kind)
    costs = cheapest_costs(
        graph.stance(piece.square, piece.facing, piece.turned),
        graph.edges(state, piece, None, patient=False),
        (funds + 1) * AP - 1,
    )
    return {stance: cost // AP for stance, cost in costs.items()}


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
    """True if every first action that leads to a distant goal is open; if in doubt, false."""
    if distance(piece.square, goal.square) < 2 or piece.ap < _DEAREST:
        return False
    board, graph = state.board, graph_of(state.board, piece.kind)
    stance = graph.stance(piece.square, piece.facing, piece.turned)
    ways = (graph.edges(state, piece, goal.faced, patient)(stance) for patient in (True, False))
    tried, clear = ({onward.square for _, onward in each} for each in ways)
    barred, steps_left = tried - clear, board.walk(goal.square)
    solid = frozenset(at for at in state.shut if board.symbols[at] != DOOR)
    if piece.square not in _joined(board, solid, goal.square):
        return False
    if any(steps_left[at] <= steps_left[piece.square] for at in barred):
        return False
    return not barred or barred.isdisjoint(_joined(board, solid | {piece.square}, goal.square))


@lru_cache(1 << 8)
def _joined(board: Board, solid: frozenset[Square], origin: Square) -> Collection[Square]:
    """The squares that can be walked to, given time, without crossing any that is solid."""
    return () if origin in solid else flood(origin, board.beside.__getitem__, solid).keys()
