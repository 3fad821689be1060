"""What a marine can see."""

from collections.abc import Collection

from engine.core.errors import Illegal
from engine.core.grid import Square, in_front, square_name
from engine.hulk.rules.model.board import SightLine
from engine.hulk.rules.model.state import BLIP, MARINE, NOWHERE, Piece, State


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
    line = state.board.lines(marine.square)[square]
    return (
        line is not None
        and in_front(marine.square, marine.facing, square, wide)
        and is_open(state, line, _own_flames(state, marine))
    )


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
    blocked = state.blocked()
    if through:
        blocked -= {at for at in through if at not in state.occupied and at not in state.shut}
    return [
        square
        for square, (crossed, gaps) in state.board.cone(marine.square, marine.facing)
        if blocked.isdisjoint(crossed)
        and not (gaps and any(map(blocked.issuperset, gaps)))
        and square not in state.shut
    ]


def spotter(state: State, square: Square) -> Piece | None:
    """The first marine who would spot a blip on a square."""
    return next((m for m in state.on_board(MARINE) if _spots(state, m, square)), None)


def first_spotted(state: State) -> tuple[Piece, Piece] | None:
    """The first blip that is in view, and the first marine who sees it."""
    blips, marines = [], []
    for piece in state.pieces.values():
        if piece.kind == MARINE:
            marines.append(piece)
        elif piece.kind == BLIP and piece.square != NOWHERE:
            blips.append(piece)
    for blip in blips:
        # This runs after every action, and a wall nearly always settles it.
        lines = state.board.lines(blip.square)
        for marine in marines:
            if lines[marine.square] and _spots(state, marine, blip.square):
                return blip, marine
    return None


def _spots(state: State, marine: Piece, square: Square) -> bool:
    return sees(state, marine, square, state.mission.options.wide_spotting)


def _own_flames(state: State, marine: Piece) -> tuple[Square, ...]:
    """A flamer sees through his flames until the firing is over."""
    return state.chain.firing if marine.id == state.active else ()
