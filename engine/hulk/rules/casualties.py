"""Naming a target, and taking it off the board."""

from engine.core.errors import Illegal
from engine.core.grid import Square, square_name
from engine.hulk.rules.model.board import DOOR, MACHINE
from engine.hulk.rules.model.events import Died, Event
from engine.hulk.rules.model.state import BLIP, NOWHERE, Piece, State, Target


def find(state: State, name: str) -> Piece:
    if piece := state.pieces.get(name):
        return piece
    if name in state.dead:
        raise Illegal(f"{name} is dead")
    if any(name == leaver for leaver, _ in state.left):
        raise Illegal(f"{name} has left the board")
    raise Illegal(f"there is no piece {name[:20]}")


def target_name(state: State, target: Target) -> str:
    if isinstance(target, str):
        return target
    thing = "machine" if state.board.symbols.get(target) == MACHINE else "door"
    return f"the {thing} at {square_name(target)}"


def breakable(state: State, square: Square) -> bool:
    return square in state.shut and state.board.symbols[square] in (DOOR, MACHINE)


def locate(state: State, attacker: Piece, target: Target) -> Square:
    """The square of something that `attacker` may harm."""
    if not isinstance(target, str):
        if not breakable(state, target):
            raise Illegal(f"there is no shut door or machine at {square_name(target)}")
        return target
    victim = find(state, target)
    if victim.seat == attacker.seat:
        raise Illegal(f"{target} is on the same side as {attacker.id}")
    if victim.kind == BLIP:
        raise Illegal(f"{target} is a blip that no marine has seen")
    if victim.square == NOWHERE:
        raise Illegal(f"{target} is safe in an entry zone")
    return victim.square


def destroy(state: State, target: Target, events: list[Event]) -> None:
    if not isinstance(target, str):
        state.shut -= {target}
        state.wrecked |= {target}
        return
    piece = state.pieces[target]
    state.remove(piece)
    state.dead += (target,)
    events.append(Died(piece, dropped=target in state.objects))
    state.objects = tuple(piece.square if held == target else held for held in state.objects)
