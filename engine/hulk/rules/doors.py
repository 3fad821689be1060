"""Opening and closing doors, and sealing bulkheads and entries."""

from engine.core.chance import Chance
from engine.core.errors import Illegal
from engine.core.grid import Square, distance, in_front, square_name
from engine.hulk.rules import overwatch
from engine.hulk.rules.costs import price
from engine.hulk.rules.entry_zones import shut_out
from engine.hulk.rules.model.board import BULKHEAD, DOOR, FLOOR, ZONES
from engine.hulk.rules.model.events import Did, Event
from engine.hulk.rules.model.state import BLIP, Piece, State
from engine.hulk.rules.movement import check_clear


def at_hand(piece: Piece, square: Square) -> bool:
    return distance(piece.square, square) == 1 and (
        piece.kind == BLIP or in_front(piece.square, piece.facing, square)
    )


def check_at_hand(piece: Piece, square: Square) -> None:
    if not at_hand(piece, square):
        where = "next to" if piece.kind == BLIP else "one of the three squares in front of"
        raise Illegal(f"{square_name(square)} is not {where} {piece.id}")


def _check_door(state: State, piece: Piece, square: Square) -> int:
    if state.board.symbols.get(square) != DOOR or square in state.wrecked:
        raise Illegal(f"there is no door at {square_name(square)}")
    check_at_hand(piece, square)
    return price(piece, "work a door")


def check_open(state: State, piece: Piece, square: Square) -> int:
    cost = _check_door(state, piece, square)
    if square not in state.shut:
        raise Illegal(f"the door at {square_name(square)} is already open")
    return cost


def open_(state: State, piece: Piece, square: Square, chance: Chance, events: list[Event]) -> None:
    events.append(Did(piece.id, "open", square))
    with overwatch.door_opening(state, chance, events):
        state.shut -= {square}


def check_close(state: State, piece: Piece, square: Square) -> int:
    cost = _check_door(state, piece, square)
    if square in state.shut:
        raise Illegal(f"the door at {square_name(square)} is already shut")
    check_clear(state, square)
    return cost


def close(state: State, piece: Piece, square: Square, chance: Chance, events: list[Event]) -> None:
    state.shut |= {square}
    events.append(Did(piece.id, "close", square))


def check_seal(state: State, piece: Piece, square: Square) -> int:
    cost = price(piece, "seal")
    symbol = state.board.symbols.get(square, FLOOR)
    if symbol not in BULKHEAD + ZONES:
        raise Illegal(f"there is no bulkhead or entry at {square_name(square)}")
    if symbol in ZONES and not any(
        goal.kind == "seal" and square in goal.at for goal in state.mission.goals(piece.seat)
    ):
        raise Illegal(f"entry {symbol} cannot be sealed: no objective of this mission names it")
    if square in state.sealed:
        raise Illegal(f"{square_name(square)} is already sealed")
    check_at_hand(piece, square)
    check_clear(state, square)
    if symbol == BULKHEAD and square in state.objects:
        raise Illegal(f"an object lies in the way at {square_name(square)}")
    return cost


def seal(state: State, piece: Piece, square: Square, chance: Chance, events: list[Event]) -> None:
    state.sealed |= {square}
    events.append(Did(piece.id, "seal", square))
    if (symbol := state.board.symbols[square]) == BULKHEAD:
        state.shut |= {square}
    else:
        shut_out(state, symbol, events)
