"""The safest way to each square that a piece can reach this turn."""

from functools import lru_cache
from typing import NamedTuple

from engine.core.grid import RING, Square
from engine.hulk.bots.brood.survey import Survey
from engine.hulk.bots.brood.target_values import steps_from
from engine.hulk.orders.naming import FAR
from engine.hulk.rules.model.board import DOOR
from engine.hulk.rules.model.state import GENESTEALER, Piece

_MISS, _JAM = 20 / 36, 5 / 36
"""The chances that an overwatch shot only misses, and that it misses and jams."""


class Trail(NamedTuple):
    squares: tuple[Square, ...]
    """From where the piece stands, or from its entry square."""
    spent: int
    safety: float
    """The chance of getting through the overwatch alive."""
    shots: tuple[int, ...]
    """The watch bit of each shot that it draws."""
    seen: bool
    door: Square | None
    """The last door that it opened."""


@lru_cache(1 << 12)
def survival(shots: tuple[int, ...]) -> float:
    chance = 1.0
    for bit in dict.fromkeys(shots):
        unjammed = _MISS ** shots.count(bit)
        chance *= unjammed + (1 - unjammed) * _JAM / (1 - _MISS)
    return chance


def turning(piece: Piece, square: Square, arc: int) -> int:
    """The AP that it costs to get a neighbouring square within `arc` eighths of straight ahead."""
    if piece.kind != GENESTEALER or piece.zone:
        return 0
    bearing = RING.index((square[0] - piece.square[0], square[1] - piece.square[1]))
    off = abs((bearing - 2 * piece.facing + 4) % 8 - 4)
    return 0 if off <= arc else int(piece.turned or off > arc + 2)


def trails(survey: Survey, piece: Piece, unseen: bool, ghost: bool = False) -> list[Trail]:
    """Every trail that no other beats on both AP and safety.

    An `unseen` piece keeps out of sight. A `ghost` supposes that its friends have made way.
    """
    state, board, sights = survey.state, survey.board, survey.sights
    shut, origin = state.shut, survey.origin(piece)
    taken = {marine.square for marine in survey.marines} if ghost else set(state.occupied)
    taken.update(state.flames)
    taken.discard(piece.square)

    def extend(trail: Trail, square: Square, spent: int, door: Square | None) -> Trail:
        shots, seen = trail.shots, trail.seen
        for needs, bit in sights.get(square, ()):
            if needs is None or needs == door or needs not in shut:
                seen = True
                shots += (bit,) if bit else ()
        if door != trail.door:
            shown = [bit for needs, bit in sights.get(trail.squares[-1], ()) if needs == door]
            seen |= bool(shown)
            shots += tuple(filter(None, shown))
        safety = trail.safety if len(shots) == len(trail.shots) else survival(shots)
        return Trail((*trail.squares, square), spent, safety, shots, seen, door)

    start = Trail((origin,), 0, 1.0, (), False, None)
    if piece.zone:
        start = extend(start._replace(squares=()), origin, 0, None)
        if origin in taken or (unseen and start.seen):
            return []
    rings: list[list[Trail]] = [[start], *([] for _ in range(piece.ap))]
    best: dict[Square, float] = {}
    found = []
    for ring in rings:
        if len(ring) > 1:
            ring.sort(key=lambda trail: (-trail.safety, trail.seen))
        for trail in ring:
            here = trail.squares[-1]
            if trail.safety <= best.get(here, 0):
                continue
            best[here] = trail.safety
            found.append(trail)
            for _, square, flanks in board.steps(here) if trail.spent < piece.ap else ():
                if square in taken or best.get(square, 0) >= trail.safety:
                    continue
                if flanks and all(flank in taken or flank in shut for flank in flanks):
                    continue
                closed = square in shut
                spent = trail.spent + 1 + closed
                if trail is start:
                    spent += turning(piece, square, 1 if closed else 2)
                if spent > piece.ap or (closed and board.symbols[square] != DOOR):
                    continue
                onward = extend(trail, square, spent, square if closed else trail.door)
                if not (unseen and onward.seen):
                    rings[spent].append(onward)
    return found


def waypoints(survey: Survey, squares: tuple[Square, ...]) -> list[Square]:
    """The fewest stops that keep a `goto` from straying off a trail into the marines' sight."""
    if len(squares) <= 2:
        return [squares[-1]]
    out, back = steps_from(survey.board, squares[0]), steps_from(survey.board, squares[-1])
    length = len(squares) - 1 + len(survey.state.shut.intersection(squares))
    if any(
        out.get(square, FAR) + back.get(square, FAR) <= length and square not in squares
        for square in survey.sights
    ):
        middle = len(squares) // 2
        return waypoints(survey, squares[: middle + 1]) + waypoints(survey, squares[middle:])
    return [squares[-1]]
