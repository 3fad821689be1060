"""The position as a scene."""

from collections.abc import Sequence

from engine.core.game import View
from engine.core.scene import Figure, Grid, Piece
from engine.crusade.board import SIZE
from engine.crusade.events import Event
from engine.crusade.figures import ALIEN
from engine.crusade.state import State


def draw(view: View[State], events: Sequence[Event]) -> Grid:
    state = view.state
    pieces = tuple(
        Piece(
            p.id,
            Figure.CONTACT if p.is_blip else Figure.BEAST if p.seat == ALIEN else Figure.TROOPER,
            p.square,
        )
        for p in state.pieces.values()
        if p.square
    )
    return Grid(state.mission.title, SIZE, SIZE, frozenset(state.board.floor), pieces=pieces)
