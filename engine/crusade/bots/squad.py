"""Where a squad's figures are bound: the objective, and then home before the clock runs out."""

from statistics import median_low

from engine.core.chance import Seat
from engine.core.game import View
from engine.core.grid import Square
from engine.crusade import activation
from engine.crusade.board import board_of
from engine.crusade.bots.manoeuvre import Intent
from engine.crusade.figures import ALIEN, EQUIPMENT, EXARCH, LEADERS, MACHINES
from engine.crusade.state import Piece, State

_CAUTION = 0.25
_HASTE = 0.35
_LEADER_HASTE = 0.8
_RUSH = 3.0
_LEASH = 4
"""How many steps a figure may get ahead of the middle of its squad."""


def turns_left(state: State) -> int:
    """A squad's turns after this one."""
    return max(map(len, state.decks))


def intent(view: View[State], piece: Piece) -> Intent:
    state = view.state
    home = state.board.distances(*state.mission.exit(piece.seat))
    if state.carrier == piece.id or _is_late(state, piece):
        return Intent(home, _RUSH, _CAUTION, leaving=True)
    if state.primary or (state.mission.objective == "escape"):
        return _withdraw(state, piece)
    carrier = state.pieces.get(state.carrier)
    if carrier and carrier.seat == piece.seat:
        return Intent(home, _HASTE, _CAUTION, home[carrier.squares[0]] - _LEASH)
    goals = _objectives(view, piece.seat)
    if not goals:
        return Intent(home, 0 if piece.square else _HASTE, _CAUTION)
    field = state.board.distances(*goals)
    if state.token:
        return Intent(field, _RUSH if piece.kind in LEADERS else 2 * _HASTE, _CAUTION)
    return Intent(field, _LEADER_HASTE if piece.kind in LEADERS else _HASTE, _CAUTION)


def _is_late(state: State, piece: Piece) -> bool:
    """Whether it must start for home now, allowing a turn for trouble on the way."""
    if not piece.square:
        return False
    steps = state.board.distances(*state.mission.exit(piece.seat)).get(piece.square, 0) + 1
    return steps > (activation.speed(state, piece) - 1) * (turns_left(state) - 1)


def _withdraw(state: State, piece: Piece) -> Intent:
    """Make for the way out together, with the Exarch among the last to go."""
    home = state.board.distances(*state.mission.exit(piece.seat))
    if state.primary:
        return Intent(home, 1, _CAUTION, leaving=True)
    start = state.mission.entrance(piece.seat)[0]
    middle = median_low(home[p.square or start] for p in state.side(piece.seat))
    out = len(state.squads[piece.seat].home)
    alone = len(state.side(piece.seat)) == 1
    stays = piece.id == EXARCH and out + 1 < state.mission.survivors and not alone
    return Intent(home, _ESCAPE, _CAUTION, max(0, middle - _LEASH - 4), leaving=not stays)


_ESCAPE = 0.5


def _objectives(view: View[State], seat: Seat) -> list[Square]:
    """The squares worth going to: what is sought, or else wherever it may be hidden."""
    state = view.state
    if state.token:
        return [state.token]
    if state.carrier:
        return list(state.pieces[state.carrier].squares)
    sought = MACHINES if state.mission.objective == "destroy" else (EQUIPMENT,)
    aliens = state.side(ALIEN)
    found = [p for p in aliens if (view.known.get(p.handle) if p.is_blip else p.kind) in sought]
    goals = [piece.squares[0] for piece in found]
    if len(found) < _at_large(state):
        goals += [p.squares[0] for p in aliens if p.is_blip and p.handle not in view.known]
        if state.unplaced:
            goals += [at for at in state.board.floor if board_of(at) not in state.entered]
    return goals


def _at_large(state: State) -> int:
    """How many of the things sought are on the map, or among the blips yet to be laid."""
    if state.mission.objective != "destroy":
        return 1
    waiting = sum(state.reserve[kind] - state.recruited.count(kind) for kind in MACHINES)
    return state.mission.machines - state.machines_destroyed - waiting
