"""The flamer, and the flames that it leaves."""

from engine.core.chance import Chance
from engine.core.errors import Illegal
from engine.core.grid import Square, distance, reading_order, square_name
from engine.hulk.rules.casualties import destroy
from engine.hulk.rules.costs import price
from engine.hulk.rules.model.board import REACH, TARGET
from engine.hulk.rules.model.events import Did, Event, Flamed, FlamesFell, Roll, Scorched
from engine.hulk.rules.model.state import FLAMER, MARINES, Chain, Piece, State
from engine.hulk.rules.movement import check_floor
from engine.hulk.rules.sight import check_sees, in_reach

SHOTS = 12
KILL = 2


def firing(state: State, piece: Piece) -> tuple[Square, ...]:
    """The squares of the firing that `piece` may still spread."""
    return state.chain.firing if state.active == piece.id else ()


def _check_flamer(piece: Piece) -> None:
    if piece.role != FLAMER:
        raise Illegal(f"{piece.id} carries no flamer")


def _check_aim(state: State, piece: Piece, square: Square) -> None:
    _check_flamer(piece)
    if not piece.shots:
        raise Illegal(f"the flamer of {piece.id} has 0 of {SHOTS} shots left")
    check_floor(state, square)
    name = square_name(square)
    if (far := distance(piece.square, square)) > REACH:
        raise Illegal(f"a flamer reaches {REACH} squares, and {name} is {far} away")
    check_sees(state, piece, square, name)
    if square in state.shut:
        raise Illegal(f"{name} is shut or solid, and cannot burn")


def check_flame(state: State, piece: Piece, square: Square) -> int:
    _check_aim(state, piece, square)
    if firing(state, piece) and square not in in_reach(state, piece):
        raise Illegal(f"flames hide {square_name(square)} from a new firing; 'spread' sees through")
    return price(piece, "fire a flamer")


def spread(state: State, piece: Piece, square: Square, chance: Chance, events: list[Event]) -> None:
    """Lay one counter. Firing is the first spread of a new chain."""
    state.chain = Chain(firing=(*state.chain.firing, square))
    piece.shots -= 1
    state.flames[square] = state.flames.get(square, 0) + 1
    if state.board.symbols[square] == TARGET:
        state.burned |= {square}
    events.append(Flamed(piece.id, square))
    _scorch(state, square, chance, events)


def check_spread(state: State, piece: Piece, square: Square) -> int:
    _check_aim(state, piece, square)
    lit = firing(state, piece)
    if not lit:
        raise Illegal(f"{piece.id} is not firing; 'spread' must follow 'flame' at once")
    if all(distance(square, other) > 1 for other in lit):
        raise Illegal(f"{square_name(square)} touches no square of this firing")
    return 0


def check_reload(state: State, piece: Piece, _: None) -> int:
    _check_flamer(piece)
    if piece.shots == SHOTS:
        raise Illegal(f"the flamer of {piece.id} is full, with {SHOTS} shots")
    if piece.reloaded == state.mission.reloads:
        raise Illegal(f"{piece.id} has no reload left; this mission allows {piece.reloaded}")
    return price(piece, "reload")


def reload(state: State, piece: Piece, _: None, chance: Chance, events: list[Event]) -> None:
    piece.shots = SHOTS
    piece.reloaded += 1
    events.append(Did(piece.id, "reload", piece.square))


def burn_survivors(state: State, chance: Chance, events: list[Event]) -> None:
    """Roll again for everyone who is still in the flames."""
    for square in sorted(state.flames, key=reading_order):
        _scorch(state, square, chance, events)


def die_down(state: State, events: list[Event]) -> None:
    """Take one counter from every burning square."""
    if state.flames:
        squares = sorted(state.flames, key=reading_order)
        state.flames = {at: state.flames[at] - 1 for at in squares if state.flames[at] > 1}
        out = tuple(square for square in squares if square not in state.flames)
        events.append(FlamesFell(out, tuple(state.flames)))


def _scorch(state: State, square: Square, chance: Chance, events: list[Event]) -> None:
    if victim := state.occupied.get(square):
        face = chance.roll(6)
        events.append(Scorched((Roll(MARINES, (face,)),), victim, face >= KILL))
        if face >= KILL:
            destroy(state, victim, events)
