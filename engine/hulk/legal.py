"""Listing the legal actions.

The common ones are worked out here from tables, for speed; the rest are put to their rules.
"""

from engine.core.chance import Seat
from engine.core.errors import Illegal
from engine.core.game import END, Action
from engine.core.grid import FACINGS, ahead, distance
from engine.hulk import assault, blips, bolter, deployment, entry_zones, exits, flamer
from engine.hulk.actions import PLACE_AUTO, Argument, act, cost_of, placement
from engine.hulk.board import DOOR, EXIT, MACHINE
from engine.hulk.casualties import breakable
from engine.hulk.costs import COSTS, STEP_COSTS, budget
from engine.hulk.doors import at_hand
from engine.hulk.heuristics import STANDING_ORDERS, in_force
from engine.hulk.movement import turn_kind
from engine.hulk.sight import in_reach, sees
from engine.hulk.state import (
    BLIP,
    DEPLOYMENT,
    FLAMER,
    GENESTEALER,
    MARINE,
    MARINES,
    NOWHERE,
    Piece,
    State,
)

_END = Action(END)
_STANDING = [Action(order) for order in STANDING_ORDERS]
_TURNS = {
    (kind, before, turned): [
        (after, cost)
        for after in FACINGS
        if after != before and (cost := costs[turn_kind(before, after, turned)]) is not None
    ]
    for kind, costs in COSTS.items()
    for before in FACINGS
    for turned in (False, True)
}


def legal_actions(state: State, seat: Seat | None) -> list[Action]:
    if state.outcome:
        return []
    found = []
    if seat == MARINES:
        standing = in_force(state)
        found = [action for action in _STANDING if action.text not in standing]
    if seat != state.decider:
        return found
    if placing := state.placing:
        name, squares = placing.waiting[0], blips.choices(placing)
        found += [placement(name, square, facing) for square in squares for facing in FACINGS]
        return [*found, Action(PLACE_AUTO)]
    if state.struggle:
        name = assault.sergeant(state, state.struggle)
        return [*found, act(name, "reroll"), act(name, "accept")]
    for piece in state.pieces.values():
        if (piece.kind == MARINE) != (seat == MARINES):
            continue
        found += actions_of(state, piece)
    found.append(_END)
    return found


def actions_of(state: State, piece: Piece) -> list[Action]:
    """What one piece may do in its side's turn, when no decision is open."""
    found: list[Action] = []
    if state.turn == DEPLOYMENT:
        _deploying(state, piece, found)
    elif piece.square == NOWHERE:
        _waiting(state, piece, found)
    else:
        _on_board(state, piece, found)
    return found


def _try(state: State, piece: Piece, verb: str, argument: Argument, found: list[Action]) -> None:
    try:
        if cost_of(state, piece, verb, argument) <= budget(state, piece):
            found.append(act(piece.id, verb, argument))
    except Illegal:
        pass


def _deploying(state: State, piece: Piece, found: list[Action]) -> None:
    for square in deployment.free_starts(state, piece):
        _try(state, piece, "deploy", square, found)
    for facing in FACINGS:
        _try(state, piece, "face", facing, found)


def _waiting(state: State, piece: Piece, found: list[Action]) -> None:
    if not piece.zone:
        found += [act(piece.id, "zone", zone) for zone in entry_zones.open_zones(state)]
        return
    if state.clear(state.board.entries[piece.zone]):
        found.append(act(piece.id, "enter"))
    if piece.kind == BLIP:
        found.append(act(piece.id, "reveal"))


def _on_board(state: State, piece: Piece, found: list[Action]) -> None:
    name, kind, funds = piece.id, piece.kind, budget(state, piece)
    for facing, price in _TURNS[kind, piece.facing, piece.turned]:
        if price <= funds:
            found.append(act(name, "face", facing))
    if kind == BLIP and not piece.acted:
        found.append(act(name, "reveal"))
    elif piece.role == FLAMER:
        _flamer(state, piece, funds, found)
    elif kind == MARINE:
        _bolter(state, piece, funds, found)
    if not funds:
        return
    costs, turn = STEP_COSTS[kind], 2 * piece.facing
    occupied, shut, flames = state.occupied, state.shut, state.flames
    for bearing, square, flanks in state.board.steps(piece.square):
        cost = costs[bearing - turn]
        if cost is None or cost > funds or square in occupied or square in shut or square in flames:
            continue
        if not flanks or any(map(state.clear, flanks)):
            found.append(act(name, "move", square))
    if kind != BLIP:
        front = ahead(piece.square, piece.facing)
        if front in occupied and state.pieces[occupied[front]].kind != kind:
            _try(state, piece, "attack", occupied[front], found)
        elif front in shut:
            _try(state, piece, "attack", front, found)
        if state.board.symbols[piece.square] == EXIT:
            _try(state, piece, "exit", None, found)
    for square, symbol in state.board.fittings(piece.square):
        if (symbol == DOOR or kind == MARINE) and square not in occupied and at_hand(piece, square):
            verb = "seal" if symbol != DOOR else "open" if square in shut else "close"
            _try(state, piece, verb, square, found)
    if kind == MARINE and state.objects:
        for lies in dict.fromkeys(exits.takeable(state, piece, held) for held in state.objects):
            if lies and distance(lies, piece.square) <= 1:
                _try(state, piece, "take", lies, found)


def _affords(funds: int, deed: str) -> bool:
    cost = COSTS[MARINE][deed]
    return cost is not None and cost <= funds


def _bolter(state: State, piece: Piece, funds: int, found: list[Action]) -> None:
    if piece.jammed:
        _try(state, piece, "unjam", None, found)
        return
    if not piece.watching and _affords(funds, "go on overwatch"):
        found.append(act(piece.id, "overwatch"))
    if _affords(funds, "shoot") or bolter.has_free_shot(state, piece):
        for target in state.pieces.values():
            if target.kind == GENESTEALER and sees(state, piece, target.square):
                found.append(act(piece.id, "shoot", target.id))
        for square in state.board.marked(DOOR) + state.board.marked(MACHINE):
            if breakable(state, square) and sees(state, piece, square):
                found.append(act(piece.id, "shoot", square))


def _flamer(state: State, piece: Piece, funds: int, found: list[Action]) -> None:
    if piece.shots < flamer.SHOTS and _affords(funds, "reload"):
        _try(state, piece, "reload", None, found)
    if piece.shots and _affords(funds, "fire a flamer"):
        found += [act(piece.id, "flame", square) for square in in_reach(state, piece)]
    if piece.shots and (lit := flamer.firing(state, piece)):
        for square in in_reach(state, piece, through=lit):
            if any(distance(square, other) <= 1 for other in lit):
                found.append(act(piece.id, "spread", square))
