"""Steps and turns."""

from engine.core.chance import Chance
from engine.core.errors import Illegal
from engine.core.grid import Facing, Square, distance, square_name
from engine.hulk.rules import overwatch
from engine.hulk.rules.costs import STEPS, price
from engine.hulk.rules.model.board import BULKHEAD, DOOR, MACHINE, Step
from engine.hulk.rules.model.events import Event, Stepped, Turned
from engine.hulk.rules.model.state import GENESTEALER, MARINE, Chain, Piece, State

_FREE_SHOT = Chain(free_shot=True)
_OBSTACLES = {DOOR: "a shut door", BULKHEAD: "a sealed bulkhead", MACHINE: "a machine"}


def can_step(state: State, step: Step) -> bool:
    return state.clear(step.square) and (not step.flanks or any(map(state.clear, step.flanks)))


def check_floor(state: State, square: Square) -> None:
    board = state.board
    if not (1 <= square[0] <= board.width and 1 <= square[1] <= board.height):
        size = f"{board.width} columns and {board.height} rows"
        raise Illegal(f"{square_name(square)} is off the map, which has {size}")
    if square not in board.floor:
        raise Illegal(f"{square_name(square)} is a wall")


def check_clear(state: State, square: Square) -> None:
    check_floor(state, square)
    if square in state.occupied:
        raise Illegal(f"{state.occupied[square]} is in the way at {square_name(square)}")
    if square in state.shut:
        thing = _OBSTACLES[state.board.symbols[square]]
        raise Illegal(f"{thing} is in the way at {square_name(square)}")
    if square in state.flames:
        raise Illegal(f"{square_name(square)} is burning")


def check_move(state: State, piece: Piece, square: Square) -> int:
    for step in state.board.steps(piece.square):
        if step.square == square and can_step(state, step):
            return price(piece, STEPS[(step.bearing - 2 * piece.facing) % 8])
    if (far := distance(piece.square, square)) != 1:
        raise Illegal(f"a step is 1 square, and {square_name(square)} is {far} from {piece.id}")
    check_clear(state, square)
    raise Illegal(f"both squares beside the diagonal step to {square_name(square)} are blocked")


def move(state: State, piece: Piece, square: Square, chance: Chance, events: list[Event]) -> None:
    events.append(Stepped(piece.id, piece.kind, piece.square, square, piece.zone))
    state.put(piece, square)
    if piece.kind == MARINE:
        state.chain = _FREE_SHOT
    elif piece.kind == GENESTEALER:
        overwatch.fire(state, piece, chance, events)


def turn_kind(before: Facing, after: Facing, turned: bool) -> str:
    """The row of the AP table for a change of facing."""
    return "turn about" if (after - before) % 2 == 0 else "turn again" if turned else "turn"


def check_face(state: State, piece: Piece, facing: Facing) -> int:
    price(piece, "turn")
    if facing == piece.facing:
        raise Illegal(f"{piece.id} already faces {facing.word}")
    return price(piece, turn_kind(piece.facing, facing, piece.turned))


def face(state: State, piece: Piece, facing: Facing, chance: Chance, events: list[Event]) -> None:
    piece.turned = (facing - piece.facing) % 2 == 1
    piece.facing = facing
    events.append(Turned(piece.id, facing))
    if piece.kind == MARINE:
        state.chain = _FREE_SHOT
