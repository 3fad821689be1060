"""The `greedy` genestealers: each piece makes straight for the nearest thing worth having."""

from random import Random

from engine.core.errors import Illegal
from engine.core.game import END, View
from engine.core.grid import Square, square_name
from engine.hulk.orders.naming import FAR, steps_to
from engine.hulk.orders.routes import Goal, route
from engine.hulk.rules.actions import PLACE_AUTO, Argument, cost_of
from engine.hulk.rules.entry_zones import is_unzoned, open_zones
from engine.hulk.rules.model.board import EXIT
from engine.hulk.rules.model.state import BLIP, GENESTEALERS, MARINE, NOWHERE, Piece, State
from engine.hulk.rules.objectives import sites


def greedy(view: View[State], generator: Random) -> str:
    state = view.state
    if state.placing:
        return PLACE_AUTO
    if not (prizes := _prizes(state)):
        return END
    plans = [
        (piece.id != state.active, *min((steps_to(state, piece, at), at) for at in prizes), name)
        for name, piece in state.pieces.items()
        if piece.seat == GENESTEALERS and piece.ap
    ]
    for _, steps, square, name in sorted(plans):
        if order := _order(state, state.pieces[name], square, steps):
            return order
    return END


def _prizes(state: State) -> list[Square]:
    """The marines, and the machines and exits of the genestealers' own objectives."""
    squares = [marine.square for marine in state.on_board(MARINE)]
    for goal in state.mission.goals(GENESTEALERS):
        if goal.kind in ("destroy", "exit"):
            squares += [at for at in sites(state.board, goal) if at not in state.wrecked]
    return squares


def _order(state: State, piece: Piece, square: Square, steps: int) -> str:
    if is_unzoned(piece):
        walk, entries = state.board.walk(square), state.board.entries
        zone = min(open_zones(state), key=lambda zone: walk.get(entries[zone], FAR))
        return f"{piece.id} zone {zone}"
    if piece.kind == BLIP and not piece.acted and steps <= piece.ap:
        return f"{piece.id} reveal"
    if piece.square == NOWHERE:
        return f"{piece.id} enter" if _can(state, piece, "enter") else ""
    walk = state.board.walk(square)
    onward = [at for _, at, _ in state.board.steps(piece.square) if walk.get(at, FAR) < steps]
    if steps > 1 and all(at in state.occupied or at in state.flames for at in onward):
        return ""
    holder = state.pieces.get(state.occupied.get(square, ""))
    victim = holder.id if holder and holder.kind == MARINE else None
    leaving = not victim and state.board.symbols[square] == EXIT
    way = route(state, piece, Goal(square, confront=not leaving), piece.ap)
    if way is None:
        return ""
    first = way[0] if way else ("exit", None) if leaving else ("attack", victim or square)
    if not _can(state, piece, *first):
        return ""
    if leaving:
        return f"{piece.id} goto {square_name(square)}" if way else f"{piece.id} exit"
    return f"{piece.id} charge {victim or square_name(square)} until dead"


def _can(state: State, piece: Piece, verb: str, argument: Argument = None) -> bool:
    try:
        return cost_of(state, piece, verb, argument) <= piece.ap
    except Illegal:
        return False
