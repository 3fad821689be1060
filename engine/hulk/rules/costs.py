"""The table of action points, and paying from it."""

from engine.core.errors import Illegal
from engine.hulk.rules.model.events import Commanded, Event
from engine.hulk.rules.model.state import BLIP, GENESTEALER, MARINE, Piece, State

ALLOWANCE = {MARINE: 4, GENESTEALER: 6, BLIP: 6}

# fmt: off
_TABLE = {
    #                   marine  genestealer  blip
    "move forward":    (1,      1,           1),
    "move backward":   (2,      2,           1),
    "move sideways":   (None,   1,           1),
    "turn":            (1,      0,           None),
    "turn again":      (1,      1,           None),
    "turn about":      (2,      1,           None),
    "shoot":           (1,      None,        None),
    "go on overwatch": (2,      None,        None),
    "clear a jam":     (2,      None,        None),
    "fire a flamer":   (2,      None,        None),
    "reload":          (4,      None,        None),
    "attack":          (1,      1,           None),
    "work a door":     (1,      1,           1),
    "enter":           (None,   0,           0),
    "leave":           (1,      1,           None),
    "take an object":  (1,      None,        None),
    "seal":            (2,      None,        None),
}
# fmt: on
COSTS = {
    kind: {deed: row[column] for deed, row in _TABLE.items()}
    for column, kind in enumerate((MARINE, GENESTEALER, BLIP))
}

_AHEAD, _SIDE, _BACK = "move forward", "move sideways", "move backward"
STEPS = (_AHEAD, _AHEAD, _SIDE, _BACK, _BACK, _BACK, _SIDE, _AHEAD)
"""What each step counts as, clockwise from straight ahead."""
STEP_COSTS = {kind: tuple(costs[step] for step in STEPS) for kind, costs in COSTS.items()}


def price(piece: Piece, deed: str) -> int:
    cost = COSTS[piece.kind][deed]
    if cost is None:
        raise Illegal(f"{piece.id} is a {piece.kind}, and a {piece.kind} cannot {deed}")
    return cost


def budget(state: State, piece: Piece) -> int:
    """All that a piece could spend now."""
    return piece.ap + state.command_points if piece.kind == MARINE else piece.ap


def check_afford(state: State, piece: Piece, cost: int) -> None:
    if cost > budget(state, piece):
        spare = f" and {state.command_points} CP" if piece.kind == MARINE else ""
        lost = piece.acted and state.active != piece.id and piece.spare
        why = " (its AP ended when another piece acted)" if lost else ""
        raise Illegal(f"{piece.id} needs {cost} AP, has {piece.ap}{spare}{why}")


def activate(state: State, piece: Piece) -> None:
    """Make `piece` the one that acts, which ends the last one's AP."""
    if state.active != piece.id and (last := state.pieces.get(state.active)):
        last.ap = 0
    state.active = piece.id


def pay(state: State, piece: Piece, cost: int, events: list[Event]) -> None:
    """Spend AP, then command points."""
    activate(state, piece)
    if cost > piece.ap:
        state.command_points -= cost - piece.ap
        events.append(Commanded(piece.id, cost - piece.ap))
        cost = piece.ap
    piece.spare = piece.ap = piece.ap - cost
    piece.acted = True
    piece.watching = False
