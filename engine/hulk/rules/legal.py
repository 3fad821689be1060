"""Listing the legal actions.

The common ones are worked out here from tables, for speed; the rest are put to their rules.
"""

from functools import cache

from engine.core.chance import Seat
from engine.core.errors import Illegal
from engine.core.game import END, Action
from engine.core.grid import FACINGS, RING, Square, distance
from engine.hulk.rules import assault, blips, bolter, deployment, entry_zones, exits, flamer
from engine.hulk.rules.actions import PLACE_AUTO, Argument, act, cost_of, placement, spellings
from engine.hulk.rules.casualties import breakable
from engine.hulk.rules.costs import COSTS, budget
from engine.hulk.rules.heuristics import STANDING_ORDERS, in_force
from engine.hulk.rules.model.board import DOOR
from engine.hulk.rules.model.state import (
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
from engine.hulk.rules.sight import in_reach, is_open, sees
from engine.hulk.rules.surroundings import field_of_fire, surroundings, turns

_END = Action(END)
_PRICES = {deed: cost for deed, cost in COSTS[MARINE].items() if cost is not None}
_PREY = {MARINE: GENESTEALER, GENESTEALER: MARINE}


def legal_actions(state: State, seat: Seat | None) -> list[Action]:
    if state.outcome:
        return []
    found = [*_standing(in_force(state))] if seat == MARINES else []
    if seat != state.decider:
        return found
    if placing := state.placing:
        name, squares = placing.waiting[0], blips.choices(placing)
        found += [placement(name, square, facing) for square in squares for facing in FACINGS]
        return [*found, Action(PLACE_AUTO)]
    if state.struggle:
        name = assault.sergeant(state, state.struggle)
        return [*found, act(name, "reroll"), act(name, "accept")]
    marines, blocked, deploying = seat == MARINES, state.blocked(), state.turn == DEPLOYMENT
    for piece in state.pieces.values():
        if (piece.kind == MARINE) != marines:
            continue
        if deploying:
            _deploying(state, piece, found)
        elif piece.square == NOWHERE:
            _waiting(state, piece, blocked, found)
        else:
            _on_board(state, piece, blocked, found)
    found.append(_END)
    return found


def actions_of(state: State, piece: Piece) -> list[Action]:
    """What one piece may do in its side's turn, when no decision is open."""
    return [a for a in legal_actions(state, piece.seat) if a.text.startswith(f"{piece.id} ")]


@cache
def _standing(standing: tuple[str, str]) -> tuple[Action, ...]:
    return tuple(Action(order) for order in STANDING_ORDERS if order not in standing)


def _try(state: State, piece: Piece, verb: str, argument: Argument, found: list[Action]) -> None:
    try:
        if cost_of(state, piece, verb, argument) <= budget(state, piece):
            found.append(act(piece.id, verb, argument))
    except Illegal:
        pass


def _deploying(state: State, piece: Piece, found: list[Action]) -> None:
    if not deployment.is_loose(state, piece):
        return
    found += map(spellings(piece.id, "deploy").__getitem__, deployment.free_starts(state, piece))
    if piece.square != NOWHERE:
        found += [act(piece.id, "face", facing) for facing in FACINGS if facing != piece.facing]


def _waiting(state: State, piece: Piece, blocked: set[Square], found: list[Action]) -> None:
    if not piece.zone:
        found += [act(piece.id, "zone", zone) for zone in entry_zones.open_zones(state)]
        return
    if state.board.entries[piece.zone] not in blocked:
        found.append(act(piece.id, "enter"))
    if piece.kind == BLIP:
        found.append(act(piece.id, "reveal"))


def _on_board(state: State, piece: Piece, blocked: set[Square], found: list[Action]) -> None:
    name, kind, funds = piece.id, piece.kind, budget(state, piece)
    if kind != BLIP:
        found += turns(name, kind, piece.facing, piece.turned, funds)
    elif not piece.acted:
        found.append(act(name, "reveal"))
    if kind == MARINE and (funds or state.active == name):
        (_flamer if piece.role == FLAMER else _bolter)(state, piece, funds, found)
    if not funds:
        return
    steps, front, on_exit, fittings = surroundings(state.board, kind, piece.square, piece.facing)
    moves = spellings(name, "move")
    for square, cost, flanks in steps:
        if square not in blocked and cost <= funds and not (flanks and blocked.issuperset(flanks)):
            found.append(moves[square])
    # An attack or a door costs 1 AP, which the piece has by now.
    if front in blocked:
        _attack(state, piece, front, found)
    if on_exit:
        _try(state, piece, "exit", None, found)
    for square in fittings:
        if square not in state.occupied:
            _work(state, piece, square, found)
    if state.objects and kind == MARINE:
        _take(state, piece, found)


def _attack(state: State, piece: Piece, front: Square, found: list[Action]) -> None:
    if other := state.occupied.get(front):
        if state.pieces[other].kind == _PREY[piece.kind]:
            found.append(act(piece.id, "attack", other))
    elif breakable(state, front):
        found.append(act(piece.id, "attack", front))


def _work(state: State, piece: Piece, square: Square, found: list[Action]) -> None:
    if state.board.symbols[square] != DOOR:
        _try(state, piece, "seal", square, found)
    elif square in state.shut:
        found.append(act(piece.id, "open", square))
    elif square not in state.wrecked and square not in state.flames:
        found.append(act(piece.id, "close", square))


def _take(state: State, piece: Piece, found: list[Action]) -> None:
    tried = []
    for held in state.objects:
        lies = exits.takeable(state, piece, held)
        if lies and distance(lies, piece.square) <= 1 and lies not in tried:
            tried.append(lies)
            _try(state, piece, "take", lies, found)


def _bolter(state: State, piece: Piece, funds: int, found: list[Action]) -> None:
    if piece.jammed:
        _try(state, piece, "unjam", None, found)
        return
    if not piece.watching and funds >= _PRICES["go on overwatch"]:
        found.append(act(piece.id, "overwatch"))
    if funds >= _PRICES["shoot"] or bolter.has_free_shot(state, piece):
        lines, breakables = field_of_fire(state.board, piece.square, piece.facing)
        for target in state.pieces.values():
            if (
                target.kind == GENESTEALER
                and lines[target.square]
                and sees(state, piece, target.square)
            ):
                found.append(act(piece.id, "shoot", target.id))
        for square in breakables:
            if square in state.shut and (line := lines[square]) and is_open(state, line):
                found.append(act(piece.id, "shoot", square))


def _flamer(state: State, piece: Piece, funds: int, found: list[Action]) -> None:
    if piece.shots < flamer.SHOTS and funds >= _PRICES["reload"]:
        _try(state, piece, "reload", None, found)
    if piece.shots and funds >= _PRICES["fire a flamer"]:
        found += map(spellings(piece.id, "flame").__getitem__, in_reach(state, piece))
    if piece.shots and (lit := flamer.firing(state, piece)):
        beside = {(x + across, y + down) for x, y in lit for across, down in (*RING, (0, 0))}
        reached = in_reach(state, piece, through=lit)
        found += [act(piece.id, "spread", square) for square in reached if square in beside]
