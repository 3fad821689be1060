"""What a marine covers now, and could see next turn. Genestealers are not counted as cover."""

from functools import lru_cache

from engine.core.grid import Facing, Square
from engine.hulk.rules.costs import STEP_COSTS
from engine.hulk.rules.model.board import DOOR, Board
from engine.hulk.rules.model.state import MARINE

FARTHEST = 6
"""The most AP that a marine is supposed to spend on getting a view."""


@lru_cache(1 << 14)
def field_of_fire(
    board: Board, square: Square, facing: Facing, solid: frozenset[Square]
) -> tuple[tuple[Square, Square | None], ...]:
    """Each square in view, with the shut door, if any, that would first have to open."""
    found: list[tuple[Square, Square | None]] = []
    for target, line in board.cone(square, facing):
        if any(a in solid and b in solid for a, b in line.gaps):
            continue
        between = solid.intersection(line.crossed)
        if not between:
            found.append((target, None))
        elif len(between) == 1 and board.symbols[door := min(between)] == DOOR:
            found.append((target, door))
    return tuple(found)


@lru_cache(1 << 13)
def effort_to_see(
    board: Board, start: Square, heading: Facing, shut: frozenset[Square]
) -> dict[Square, int]:
    """The AP that a marine alone on the board needs to bring each square into view."""
    effort: dict[Square, int] = {}
    rings: list[list[tuple[Square, Facing]]] = [[] for _ in range(FARTHEST + 4)]
    rings[0].append((start, heading))
    done = set()
    for spent, ring in enumerate(rings[: FARTHEST + 1]):
        for stance in ring:
            if stance in done:
                continue
            done.add(stance)
            square, facing = stance
            for target, door in field_of_fire(board, square, facing, shut):
                cost = spent + 2 if door else spent
                if cost < effort.get(target, FARTHEST + 1):
                    effort[target] = cost
            rings[spent + 1] += (square, facing.turned(1)), (square, facing.turned(3))
            for bearing, onward, _ in board.steps(square):
                step = STEP_COSTS[MARINE][(bearing - 2 * facing) % 8]
                if step and (onward not in shut or board.symbols[onward] == DOOR):
                    rings[spent + step + (onward in shut)].append((onward, facing))
    return effort
