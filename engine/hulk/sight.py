"""What a marine can see."""

from collections.abc import Collection

from engine.core.errors import Illegal
from engine.core.grid import Square, in_front, square_name
from engine.hulk.board import SightLine
from engine.hulk.state import MARINE, NOWHERE, Piece, State


def is_open(state: State, line: SightLine, through: Collection[Square] = ()) -> bool:
    """Whether nothing stands on a line. Flames on the squares in `through` do not count."""
    occupied, shut = state.occupied, state.shut
    flames = state.flames.keys() - through if through else state.flames
    for square in line.crossed:
        if square in occupied or square in shut or square in flames:
            return False
    for a, b in line.gaps:
        if (a in occupied or a in shut or a in flames) and (
            b in occupied or b in shut or b in flames
        ):
            return False
    return True


def sees(state: State, marine: Piece, square: Square, wide: bool = False) -> bool:
    if square == NOWHERE or not in_front(marine.square, marine.facing, square, wide):
        return False
    line = state.board.line(marine.square, square)
    return line is not None and is_open(state, line, _own_flames(state, marine))


def check_sees(state: State, marine: Piece, square: Square, name: str) -> None:
    if not in_front(marine.square, marine.facing, square):
        raise Illegal(
            f"{name} is outside the front 90° of {marine.id}, facing {marine.facing.word}"
        )
    if not sees(state, marine, square):
        where = square_name(marine.square)
        raise Illegal(f"{marine.id} cannot see {name} from {where}: something is in the way")


def in_reach(state: State, marine: Piece, through: Collection[Square] = ()) -> list[Square]:
    """The squares that a marine could flame or cover, in reading order."""
    return [
        square
        for square, line in state.board.cone(marine.square, marine.facing)
        if is_open(state, line, through) and square not in state.shut
    ]


def spotter(state: State, square: Square, marines: list[Piece] | None = None) -> Piece | None:
    """The first marine who would spot a blip on a square."""
    wide = state.mission.options.wide_spotting
    for marine in marines or state.on_board(MARINE):
        if sees(state, marine, square, wide):
            return marine
    return None


def _own_flames(state: State, marine: Piece) -> tuple[Square, ...]:
    """A flamer sees through his flames until the firing is over."""
    return state.chain.firing if marine.id == state.active else ()
