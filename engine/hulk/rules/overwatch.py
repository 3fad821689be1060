"""Overwatch: free shots in the genestealers' turn, at the risk of a jam."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.core.chance import Chance
from engine.core.errors import Illegal
from engine.core.grid import Square, distance
from engine.hulk.rules.bolter import KILL, check_bolter
from engine.hulk.rules.casualties import destroy
from engine.hulk.rules.costs import price
from engine.hulk.rules.model.board import REACH
from engine.hulk.rules.model.events import Did, Event, Roll, Shot
from engine.hulk.rules.model.state import GENESTEALER, MARINES, Piece, State
from engine.hulk.rules.sight import sees


def check_watch(state: State, piece: Piece, _: None) -> int:
    cost = price(piece, "go on overwatch")
    check_bolter(piece)
    if piece.watching:
        raise Illegal(f"{piece.id} is already on overwatch")
    return cost


def watch(state: State, piece: Piece, _: None, chance: Chance, events: list[Event]) -> None:
    piece.watching = True
    events.append(Did(piece.id, "overwatch", piece.square))


def watchers(state: State, square: Square) -> list[Piece]:
    """The marines whose overwatch covers a square."""
    return [
        marine
        for marine in state.pieces.values()
        if marine.watching and sees(state, marine, square)
        if distance(marine.square, square) <= REACH
    ]


def fire(state: State, target: Piece, chance: Chance, events: list[Event]) -> None:
    """Let everyone who covers a genestealer shoot at it, if it is the genestealers' turn."""
    if state.side != MARINES and (marines := watchers(state, target.square)):
        volley(state, marines, target, chance, events)


@contextmanager
def door_opening(state: State, chance: Chance, events: list[Event]) -> Iterator[None]:
    """Fire at the genestealers that come into view as a door is opened or broken."""
    targets = state.on_board(GENESTEALER) if state.side != MARINES else []
    before = [watchers(state, target.square) for target in targets]
    yield
    after = [watchers(state, target.square) for target in targets]
    for target, old, new in zip(targets, before, after, strict=True):
        marines = [marine for marine in new if marine.watching and marine not in old]
        volley(state, marines, target, chance, events)


def volley(
    state: State, marines: list[Piece], target: Piece, chance: Chance, events: list[Event]
) -> None:
    killed = False
    for marine in marines:
        faces = chance.roll(6), chance.roll(6)
        hit = max(faces) >= KILL
        killed |= hit
        if faces[0] == faces[1]:
            marine.jammed, marine.watching = True, False
        rolls = (Roll(MARINES, faces),)
        events.append(Shot(rolls, marine.id, target.id, KILL, hit, True, marine.jammed))
    if killed:
        destroy(state, target.id, events)
