"""Blips: spotting them, revealing them, and placing their genestealers."""

from engine.core.chance import Chance
from engine.core.errors import Illegal
from engine.core.grid import Facing, Square, square_name
from engine.hulk.rules import overwatch
from engine.hulk.rules.costs import ALLOWANCE, activate
from engine.hulk.rules.heuristics import default_facing, rank_squares
from engine.hulk.rules.model.events import Crowded, Event, Placed, Revealed
from engine.hulk.rules.model.state import (
    BLIP,
    GENESTEALER,
    GENESTEALERS,
    MARINES,
    NOWHERE,
    Piece,
    Placing,
    State,
)
from engine.hulk.rules.movement import can_step
from engine.hulk.rules.sight import first_spotted, spotter


def spot(state: State, chance: Chance, events: list[Event]) -> None:
    """Convert every blip that a marine can see, until one needs a player's decision."""
    while not (state.placing or state.struggle or state.outcome):
        if not (spotted := first_spotted(state)):
            return
        blip, marine = spotted
        _convert(state, blip, marine.id, chance, events)
        asked = state.ask if state.side == MARINES else not state.heuristics
        if not asked:
            place_rest(state, chance, events)


def check_reveal(state: State, piece: Piece, _: None) -> int:
    if piece.kind != BLIP:
        raise Illegal(f"{piece.id} is not a blip")
    if piece.acted:
        raise Illegal(f"a blip can be revealed only before it acts, and {piece.id} has acted")
    if piece.square == NOWHERE and not piece.zone:
        raise Illegal(f"{piece.id} needs an entry zone first: '{piece.id} zone' and a letter")
    return 0


def reveal(state: State, piece: Piece, _: None, chance: Chance, events: list[Event]) -> None:
    activate(state, piece)
    _convert(state, piece, "", chance, events)


def _convert(state: State, blip: Piece, seen_by: str, chance: Chance, events: list[Event]) -> None:
    count = chance.reveal(blip.handle)
    names = tuple(f"G{blip.id[1:]}{letter}" for letter in "abcdef"[:count])
    events.append(Revealed(blip.id, count, blip.square, seen_by))
    state.remove(blip)
    if state.active == blip.id:
        state.active = names[0] if names and blip.acted else ""
    if blip.zone:
        for name in names:
            state.pieces[name] = Piece(name, GENESTEALER, zone=blip.zone, ap=blip.ap)
    elif names:
        seat = MARINES if seen_by else GENESTEALERS
        first = Piece(names[0], GENESTEALER, ap=blip.ap, spare=blip.spare, acted=blip.acted)
        first.facing = default_facing(state, seat, blip.square)
        state.put(first, blip.square)
        free = [step.square for step in state.board.steps(blip.square) if can_step(state, step)]
        if not seen_by and state.mission.options.hidden_reveals:
            free = [square for square in free if not spotter(state, square)]
        ap = 0 if blip.acted or state.side == MARINES else ALLOWANCE[GENESTEALER]
        watchers = tuple(marine.id for marine in overwatch.watchers(state, blip.square))
        squares = rank_squares(state, seat, free)
        state.placing = Placing(seat, blip.square, names, squares, ap, watchers)


def choices(placing: Placing) -> tuple[Square, ...]:
    """Where the next genestealer may go, the default first."""
    return placing.squares if placing.placed else (placing.origin,)


def check_place(placing: Placing, name: str, square: Square) -> None:
    if name != placing.waiting[0]:
        raise Illegal(f"{placing.waiting[0]} is the next to be placed")
    if square not in choices(placing):
        squares = " or ".join(map(square_name, choices(placing)))
        raise Illegal(f"{name} can be placed only at {squares}")


def place(
    state: State,
    square: Square,
    facing: Facing,
    chance: Chance,
    events: list[Event],
    policy: str = "",
) -> None:
    """Place the next genestealer. After the last, overwatch fires."""
    placing = state.placing
    assert placing
    name, waiting = placing.waiting[0], placing.waiting[1:]
    piece = state.pieces.get(name) or Piece(name, GENESTEALER, ap=placing.ap)
    piece.facing = facing
    state.put(piece, square)
    events.append(Placed(name, square, facing, policy))
    squares = tuple(other for other in placing.squares if other != square)
    placed = (*placing.placed, name)
    if waiting and squares:
        state.placing = placing._replace(waiting=waiting, squares=squares, placed=placed)
        return
    state.placing = None
    if waiting:
        events.append(Crowded(len(waiting)))
    if placing.seat != MARINES:
        for name in placed:
            overwatch.fire(state, state.pieces[name], chance, events)
    elif state.side != MARINES:
        # Those just placed do not shield the first: it was seen before they were there.
        marines = [state.pieces[name] for name in placing.watchers]
        overwatch.volley(state, marines, state.pieces[placed[0]], chance, events)


def place_rest(state: State, chance: Chance, events: list[Event]) -> None:
    """Place by the heuristic whatever waits."""
    while placing := state.placing:
        square = choices(placing)[0]
        policy = state.place if placing.seat == MARINES else "cover"
        place(state, square, default_facing(state, placing.seat, square), chance, events, policy)
