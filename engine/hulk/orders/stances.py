"""The graph that routes are searched on: each way to stand, and the steps and turns between."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from engine.core.grid import FACINGS, Facing, Square
from engine.hulk.rules.costs import COSTS, STEP_COSTS
from engine.hulk.rules.model.board import DOOR, Board
from engine.hulk.rules.model.state import BLIP, GENESTEALER, MARINE, Piece, State
from engine.hulk.rules.movement import turn_kind

AP = 1000
"""An AP in the search's units. What is below it only breaks ties, in favour of plain steps."""
_FRIEND, _HINDRANCE = 3 * AP, 8 * AP
"""The detour worth making to avoid waiting behind a friend, or behind an enemy or a flame."""
_FRONT = (0, 1, 7)

Edge: TypeAlias = tuple[int, "Stance"]


class _Ways(NamedTuple):
    """The ways on from a stance, were the board empty."""

    edges: tuple[Edge, ...]
    near: frozenset[Square]
    """The squares on which something could change them."""
    steps: tuple[tuple[int, "Stance", tuple[Square, ...], int | None], ...]
    """Each with its flanks, and what it costs to open a door there first, if that can be done."""
    turns: tuple[Edge, ...]


class Stance:
    """There is one of each in a graph, since hashing by identity is what makes a search quick."""

    __slots__ = ("facing", "square", "turned", "ways")

    def __init__(self, square: Square, facing: Facing, turned: bool) -> None:
        self.square, self.facing, self.turned = square, facing, turned
        self.ways: _Ways | None = None


class Graph:
    """For one kind of piece on one board. It grows as it is searched."""

    def __init__(self, board: Board, kind: str) -> None:
        self._board, self._kind = board, kind
        self._stances: dict[tuple[Square, Facing, bool], Stance] = {}

    def stance(self, square: Square, facing: Facing, turned: bool = False) -> Stance:
        key = square, facing, turned and self._kind == GENESTEALER
        return self._stances.get(key) or self._stances.setdefault(key, Stance(*key))

    def edges(
        self, state: State, piece: Piece, faced: Square | None, patient: bool
    ) -> Callable[[Stance], Sequence[Edge]]:
        """The ways on in a position. None enters `faced`; only the `patient` wait for any."""
        shut, delays = state.shut, _delays(state, piece)
        taken = {*delays, *shut, faced}

        def ways_on(stance: Stance) -> Sequence[Edge]:
            edges, near, steps, turns = stance.ways or self._explore(stance)
            if near.isdisjoint(taken):
                return edges
            found = []
            for cost, onward, flanks, opening in steps:
                square, delay = onward.square, 0
                if square in taken:
                    if square == faced:
                        continue
                    if square in shut:
                        if opening is None:
                            continue
                        cost += opening
                    delay = delays.get(square, 0)
                if flanks and taken.issuperset(flanks):
                    waits = [delays.get(flank, 0) for flank in flanks if flank not in shut]
                    if not waits:
                        continue
                    delay = max(delay, min(waits))
                if patient or not delay:
                    found.append((cost + delay, onward))
            found += turns
            return found

        return ways_on

    def _explore(self, stance: Stance) -> _Ways:
        board, kind, steps, turns = self._board, self._kind, [], []
        near: set[Square] = set()
        for bearing, square, flanks in board.steps(stance.square):
            relative = (bearing - 2 * stance.facing) % 8
            if (cost := STEP_COSTS[kind][relative]) is not None:
                at_hand = kind == BLIP or relative in _FRONT
                door = at_hand and board.symbols[square] == DOOR
                opening = (COSTS[kind]["work a door"] or 0) * AP if door else None
                awkward = bearing % 2 + 3 * (not at_hand)
                onward = self.stance(square, stance.facing)
                steps.append((cost * AP + awkward, onward, flanks, opening))
                near.update(flanks, (square,))
        for facing in FACINGS:
            cost = COSTS[kind][turn_kind(stance.facing, facing, stance.turned)]
            if cost is not None and facing != stance.facing:
                quarter = (facing - stance.facing) % 2 == 1
                turns.append((cost * AP + 2, self.stance(stance.square, facing, quarter)))
        edges = (*[step[:2] for step in steps], *turns)
        stance.ways = ways = _Ways(edges, frozenset(near), tuple(steps), tuple(turns))
        return ways


graph_of = lru_cache(48)(Graph)


def _delays(state: State, piece: Piece) -> dict[Square, int]:
    delays, marine = dict.fromkeys(state.flames, _HINDRANCE), piece.kind == MARINE
    for square, name in state.occupied.items():
        delays[square] = _FRIEND if (state.pieces[name].kind == MARINE) == marine else _HINDRANCE
    delays.pop(piece.square, None)
    return delays
