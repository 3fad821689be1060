"""The storm bolter: shooting, sustained fire and clearing a jam."""

from engine.core.chance import Chance
from engine.core.errors import Illegal
from engine.hulk.rules.casualties import destroy, locate, target_name
from engine.hulk.rules.costs import price
from engine.hulk.rules.model.events import Did, Event, Roll, Shot
from engine.hulk.rules.model.state import FLAMER, MARINES, NO_CHAIN, Chain, Piece, State, Target
from engine.hulk.rules.sight import check_sees

KILL, SUSTAINED_KILL = 6, 5


def check_bolter(piece: Piece) -> None:
    if piece.role == FLAMER:
        raise Illegal(f"{piece.id} carries a flamer, not a bolter")
    if piece.jammed:
        raise Illegal(f"the bolter of {piece.id} is jammed; '{piece.id} unjam' clears it for 2 AP")


def has_free_shot(state: State, piece: Piece) -> bool:
    return state.active == piece.id and state.chain.free_shot


def needed(state: State, piece: Piece, target: Target) -> int:
    """The least that either die must show."""
    return SUSTAINED_KILL if state.active == piece.id and state.chain.missed == target else KILL


def check_shoot(state: State, piece: Piece, target: Target) -> int:
    cost = price(piece, "shoot")
    check_bolter(piece)
    check_sees(state, piece, locate(state, piece, target), target_name(state, target))
    return 0 if has_free_shot(state, piece) else cost


def shoot(state: State, piece: Piece, target: Target, chance: Chance, events: list[Event]) -> None:
    need = needed(state, piece, target)
    state.chain = NO_CHAIN  # A forecast stops at the roll, and must find the free shot spent.
    faces = chance.roll(6), chance.roll(6)
    hit = max(faces) >= need
    state.chain = NO_CHAIN if hit else Chain(missed=target)
    events.append(Shot((Roll(MARINES, faces),), piece.id, target, need, hit))
    if hit:
        destroy(state, target, events)


def check_unjam(state: State, piece: Piece, _: None) -> int:
    cost = price(piece, "clear a jam")
    if not piece.jammed:
        raise Illegal(f"{piece.id} has no jam to clear")
    return cost


def unjam(state: State, piece: Piece, _: None, chance: Chance, events: list[Event]) -> None:
    piece.jammed = False
    events.append(Did(piece.id, "unjam", piece.square))
