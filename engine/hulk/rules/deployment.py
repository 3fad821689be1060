"""Putting marines on their start squares, before the first turn."""

from functools import lru_cache

from engine.core.chance import Chance
from engine.core.errors import Illegal
from engine.core.grid import Facing, Square, square_name
from engine.hulk.rules.model.board import Board
from engine.hulk.rules.model.events import Deployed, Event
from engine.hulk.rules.model.mission import Marine
from engine.hulk.rules.model.state import MARINE, NOWHERE, Piece, State


def is_loose(state: State, piece: Piece) -> bool:
    """Whether the mission leaves a piece's start to its player."""
    return piece.kind == MARINE and _listed(state, piece).at is None


def free_starts(state: State, piece: Piece) -> list[Square]:
    """A marine's free start squares, the foremost as he faces first."""
    starts = _starts(state.board, _listed(state, piece).squad, piece.facing)
    return [square for square in starts if state.clear(square)]


@lru_cache(1 << 8)
def _starts(board: Board, squad: int, facing: Facing) -> list[Square]:
    across, down = facing.step
    return sorted(board.marked(str(squad)), key=lambda at: -at[0] * across - at[1] * down)


def _listed(state: State, piece: Piece) -> Marine:
    return state.mission.marines[int(piece.id[1:]) - 1]


def _check_loose(state: State, piece: Piece) -> None:
    if not is_loose(state, piece):
        raise Illegal(f"the mission fixes where {piece.id} starts")


def check_deploy(state: State, piece: Piece, square: Square) -> int:
    _check_loose(state, piece)
    if square not in (free := free_starts(state, piece)):
        squares = " ".join(map(square_name, free)) or "none"
        raise Illegal(f"{square_name(square)} is not a free start for {piece.id}; free: {squares}")
    return 0


def deploy(state: State, piece: Piece, square: Square, chance: Chance, events: list[Event]) -> None:
    state.put(piece, square)
    events.append(Deployed(piece.id, square, piece.facing, by_default=False))


def check_face(state: State, piece: Piece, facing: Facing) -> int:
    _check_loose(state, piece)
    if piece.square == NOWHERE:
        raise Illegal(f"{piece.id} must be deployed before he is faced")
    if facing == piece.facing:
        raise Illegal(f"{piece.id} already faces {facing.word}")
    return 0


def face(state: State, piece: Piece, facing: Facing, chance: Chance, events: list[Event]) -> None:
    piece.facing = facing
    events.append(Deployed(piece.id, piece.square, facing, by_default=False))


def deploy_rest(state: State, events: list[Event]) -> None:
    for piece in list(state.pieces.values()):
        if piece.kind == MARINE and piece.square == NOWHERE:
            state.put(piece, free_starts(state, piece)[0])
            events.append(Deployed(piece.id, piece.square, piece.facing, by_default=True))
