"""What a piece could do where it stands, were the board empty: the tables behind `legal`."""

from functools import lru_cache
from typing import NamedTuple

from engine.core.game import Action
from engine.core.grid import FACINGS, RING, Facing, Square, ahead, in_front
from engine.hulk.rules.actions import act
from engine.hulk.rules.costs import COSTS, STEP_COSTS
from engine.hulk.rules.model.board import BULKHEAD, DOOR, EXIT, MACHINE, ZONES, Board, Lines
from engine.hulk.rules.model.state import BLIP, GENESTEALER, MARINE
from engine.hulk.rules.movement import turn_kind

_WORKED = {MARINE: DOOR + BULKHEAD + ZONES, GENESTEALER: DOOR, BLIP: DOOR}


class Surroundings(NamedTuple):
    steps: tuple[tuple[Square, int, tuple[Square, ...]], ...]
    """Each square that it could step to, the cost, and the floor beside a diagonal."""
    front: Square | None
    """The square that it could attack."""
    on_exit: bool
    fittings: tuple[Square, ...]
    """The doors at hand, and for a marine the bulkheads and entries."""


@lru_cache(1 << 14)
def surroundings(board: Board, kind: str, square: Square, facing: Facing) -> Surroundings:
    steps = [
        (onward, cost, flanks)
        for bearing, onward, flanks in board.steps(square)
        if (cost := STEP_COSTS[kind][bearing - 2 * facing]) is not None
    ]
    around = [(square[0] + across, square[1] + down) for across, down in RING]
    fittings = [
        at
        for at in around
        if at in board.floor and board.symbols[at] in _WORKED[kind]
        if kind == BLIP or in_front(square, facing, at)
    ]
    front = None if kind == BLIP else ahead(square, facing)
    return Surroundings(tuple(steps), front, board.symbols[square] == EXIT, tuple(fittings))


@lru_cache(1 << 12)
def turns(name: str, kind: str, before: Facing, turned: bool, funds: int) -> tuple[Action, ...]:
    costs = {after: COSTS[kind][turn_kind(before, after, turned)] for after in FACINGS}
    return tuple(
        act(name, "face", after)
        for after, cost in costs.items()
        if after != before and cost is not None and cost <= funds
    )


@lru_cache(1 << 12)
def field_of_fire(board: Board, square: Square, facing: Facing) -> tuple[Lines, list[Square]]:
    """A marine's lines, and the doors and machines in front of him that no wall hides."""
    lines, breakables = board.lines(square), board.marked(DOOR) + board.marked(MACHINE)
    return lines, [at for at in breakables if in_front(square, facing, at) and lines[at]]
