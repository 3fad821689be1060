"""What a marine can see."""

from collections.abc import Collection

from engine.core.errors import Illegal
from engine.core.grid import Square, in_front, square_name
from engine.hulk.board import Outlook, SightLine
from engine.hulk.state import BLIP, MARINE, NOWHERE, Piece, State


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
    line = state.board.outlook(marine.square, marine.facing, wide)[square]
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
    wide = state.mission.options.wide_spotting
    return next((m for m in state.on_board(MARINE) if sees(state, m, square, wide)), None)


def first_spotted(state: State) -> tuple[Piece, Piece] | None:
    """The first blip that is in view, and the first marine who sees it."""
    outlook, wide = state.board.outlook, state.mission.options.wide_spotting
    outlooks: list[tuple[Piece, Outlook]] = []
    for blip in state.pieces.values():
        if blip.kind == BLIP and blip.square != NOWHERE:
            outlooks = outlooks or [
                (marine, outlook(marine.square, marine.facing, wide))
                for marine in state.pieces.values()
                if marine.kind == MARINE
            ]
            for marine, lines in outlooks:
                if lines[blip.square] and sees(state, marine, blip.square, wide):
                    return blip, marine
    return None


def _own_flames(state: State, marine: Piece) -> tuple[Square, ...]:
    """A flamer sees through his flames until the firing is over."""
    return state.chain.firing if marine.id == state.active else ()
