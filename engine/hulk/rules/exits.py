"""Leaving the board, and the objects that marines carry out."""

from engine.core.chance import Chance
from engine.core.errors import Illegal
from engine.core.grid import Square, square_name
from engine.hulk.rules.costs import price
from engine.hulk.rules.doors import check_at_hand
from engine.hulk.rules.model.board import EXIT
from engine.hulk.rules.model.events import Did, Event
from engine.hulk.rules.model.state import Piece, State, Target


def check_exit(state: State, piece: Piece, _: None) -> int:
    cost = price(piece, "leave")
    if all(goal.kind not in ("exit", "carry") for goal in state.mission.goals(piece.seat)):
        raise Illegal(f"the {piece.seat} have no objective that lets them leave the board")
    if state.board.symbols[piece.square] != EXIT:
        exits = " or ".join(map(square_name, state.board.marked(EXIT)))
        raise Illegal(f"{piece.id} must stand on an exit: {exits}")
    return cost


def leave(state: State, piece: Piece, _: None, chance: Chance, events: list[Event]) -> None:
    state.remove(piece)
    state.left += ((piece.id, piece.square),)
    events.append(Did(piece.id, "exit", piece.square))


def takeable(state: State, piece: Piece, held: Target) -> Square | None:
    """The square of an object that lies on the board, or that another marine bears."""
    if not isinstance(held, str):
        return held
    return state.pieces[held].square if held != piece.id and held in state.pieces else None


def check_take(state: State, piece: Piece, square: Square) -> int:
    cost = price(piece, "take an object")
    if all(takeable(state, piece, held) != square for held in state.objects):
        raise Illegal(f"there is no object to take at {square_name(square)}")
    if square != piece.square:
        check_at_hand(piece, square)
    return cost


def take(state: State, piece: Piece, square: Square, chance: Chance, events: list[Event]) -> None:
    state.objects = tuple(
        piece.id if takeable(state, piece, held) == square else held for held in state.objects
    )
    events.append(Did(piece.id, "take", square))
