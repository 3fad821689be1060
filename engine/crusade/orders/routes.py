"""Where a `goto` is bound, and how far along the way a piece gets in this turn."""

from collections.abc import Mapping

from engine.core.errors import Illegal, Moot, Skipped
from engine.core.game import View
from engine.core.grid import FACINGS, Square, ahead, square_name
from engine.crusade.orders import targeting
from engine.crusade.orders.language import BOARD, SCREEN, TOKEN, Target
from engine.crusade.rules import movement
from engine.crusade.rules.model.board import SIZE, WALL, block, board_of
from engine.crusade.rules.model.figures import ALIEN, DREADNOUGHT, ELDAR, EQUIPMENT
from engine.crusade.rules.model.state import Piece, State

FAR = SIZE * SIZE


def beside(state: State, piece: Piece, other: Piece) -> tuple[Square, ...]:
    """The squares from which `other` is fought: the free ones, if there are any."""
    sides = [
        ahead(square, side)
        for square in other.squares
        for side in FACINGS
        if state.board.edge(square, ahead(square, side)) != WALL
    ]
    free = [square for square in sides if state.at.get(square, piece.id) == piece.id]
    return tuple(free or other.squares)


def steps_to(state: State, piece: Piece, goals: tuple[Square, ...]) -> int:
    """The length of the walk, if nobody were in the way."""
    field = state.board.distances(*goals)
    starts = piece.squares or state.mission.entrance(piece.seat)
    return min(field.get(square, FAR) for square in starts) + (not piece.square)


def nearest_enemy(state: State, piece: Piece, blips: bool = True) -> Piece | None:
    field = state.board.distances(*(piece.squares or state.mission.entrance(piece.seat)))
    found = [other for other in targeting.enemies(state, piece) if blips or not other.is_blip]
    return min(found, key=lambda other: field.get(other.squares[0], FAR), default=None)


def is_token(view: View[State], piece: Piece) -> bool:
    return piece.is_blip and view.known.get(piece.handle) == EQUIPMENT


def goals(view: View[State], piece: Piece, target: Target | Piece) -> tuple[Square, ...]:
    """The squares at which a journey ends. With no target it seeks the enemy."""
    state = view.state
    if isinstance(target, Piece):
        if not target.square:
            raise Skipped(f"{target.id} has not come aboard")
        return beside(state, piece, target)
    if not isinstance(target, str):
        if target not in state.board.floor:
            raise Illegal(f"{square_name(target)} is not a floor square")
        return (target,)
    if target == SCREEN:
        return state.mission.exit(ELDAR if piece.seat == ALIEN else piece.seat)
    if target == TOKEN:
        return _token(view, piece)
    if target.startswith(BOARD):
        return tuple(at for at in state.board.floor if f"{BOARD}{board_of(at)}" == target)
    if other := nearest_enemy(state, piece):
        return beside(state, piece, other)
    unknown = tuple(at for at in state.board.floor if board_of(at) not in state.entered)
    if piece.seat == ALIEN or not unknown:
        raise Skipped("there is no enemy on the map")
    return unknown


def _token(view: View[State], piece: Piece) -> tuple[Square, ...]:
    state = view.state
    if state.token:
        return (state.token,)
    if state.carrier == piece.id:
        raise Moot(f"{piece.id} has the token")
    for other in state.pieces.values():
        if other.id == state.carrier or is_token(view, other):
            return beside(state, piece, other)
    raise Illegal("no equipment token has been found")


def next_stop(state: State, piece: Piece, ends: tuple[Square, ...]) -> Square | None:
    """The square in reach that is nearest to the end of the journey, if it is any nearer."""
    field, stops = state.board.distances(*ends), movement.reach(state, piece).stops
    if piece.kind == DREADNOUGHT:
        return _next_stride(state, piece, field, stops)
    best = min(stops, key=lambda square: field.get(square, FAR), default=None)
    here = field.get(piece.square, FAR) if piece.square else FAR + 1
    return best if best and field.get(best, FAR) < here else None


def _next_stride(
    state: State, piece: Piece, field: Mapping[Square, int], stops: Mapping[Square, int]
) -> Square | None:
    """A Dreadnought follows its own whole route, since the shortest may be too narrow for it."""
    whole = movement.reach(state, piece, FAR)
    corners = (piece.squares[0], *whole.stops)
    end = min(corners, key=lambda corner: min(field.get(at, FAR) for at in block(corner)))
    return next((corner for corner in whole.route(end)[::-1] if corner in stops), None)
