"""Finding what a mission's author cannot have meant, though the rules could play it.

Like `reachability`, this is asked only of a new game, and so may grow stricter.
"""

from collections.abc import Iterator

from engine.core.errors import Fault
from engine.core.grid import Facing, Square, ahead
from engine.hulk.rules.missions.reachability import fault_at, largest_brood
from engine.hulk.rules.model.board import (
    BULKHEAD,
    CONSOLE,
    DOOR,
    EXIT,
    OBJECT,
    STARTS,
    TARGET,
    ZONES,
    Board,
)
from engine.hulk.rules.model.mission import Mission
from engine.hulk.rules.model.state import SEATS

_AXES = ((Facing.NORTH, Facing.SOUTH), (Facing.EAST, Facing.WEST))
_USED_BY = {TARGET: ("burn",), CONSOLE: ("console",), OBJECT: ("carry",), EXIT: ("exit", "carry")}
_MISTAKEN_FOR = {
    "D": f"a door is '{DOOR}'",
    "E": f"an exit is '{EXIT}'",
    "X": f"an exit is '{EXIT}'",
    "T": f"a target is '{TARGET}'",
    "M": "a marine's start square is '1'",
    "S": "a marine's start square is '1'",
    "G": "a genestealer is placed by the key 'genestealers'",
}


def faults(mission: Mission) -> list[Fault]:
    board = mission.board
    return [*_letters(board), *_doors(board), *_idle_marks(mission), *_enemies(mission)]


def _letters(board: Board) -> Iterator[Fault]:
    """Any letter makes an entry. One away from a dead end must at least be next in the alphabet."""
    for zone, square in board.entries.items():
        ways = [[ahead(square, way) in board.floor for way in axis] for axis in _AXES]
        skips = zone != ZONES[0] and ZONES[ZONES.index(zone) - 1] not in board.entries
        doorway = zone == "D" and sorted(map(sum, ways)) == [0, 2]
        if doorway or (skips and sum(map(sum, ways)) > 1):
            meant = f"{_MISTAKEN_FOR[zone]}, and " if zone in _MISTAKEN_FOR else ""
            advice = f"{meant}an entry belongs at a dead end"
            yield fault_at(square, f"genestealers would come aboard by the '{zone}'", advice)


def _doors(board: Board) -> Iterator[Fault]:
    """A door, or a row of them, stands between two walls."""
    doors = dict.fromkeys((*board.marked(DOOR), *board.marked(BULKHEAD)))

    def meets_wall(square: Square, way: Facing) -> bool:
        while square in doors:
            square = ahead(square, way)
        return square not in board.floor

    for square in doors:
        if not any(all(meets_wall(square, way) for way in axis) for axis in _AXES):
            cause = f"anyone could walk round the '{board.symbols[square]}'"
            yield fault_at(square, cause, "it needs a wall on two opposite sides")


def _idle_marks(mission: Mission) -> Iterator[Fault]:
    kinds = {goal.kind for seat in SEATS for goal in mission.goals(seat)}
    for symbol, users in _USED_BY.items():
        if kinds.isdisjoint(users) and (squares := mission.board.marked(symbol)):
            advice = f"add one of the kind '{users[0]}', or draw floor"
            yield fault_at(squares[0], f"no objective uses the '{symbol}'", advice)
    for symbol in sorted(set(STARTS) - {str(marine.squad) for marine in mission.marines}):
        if squares := mission.board.marked(symbol):
            advice = f"give some marines 'squad = {symbol}', or draw it as their squad's number"
            yield fault_at(squares[0], f"no squad starts on the '{symbol}'", advice)


def _enemies(mission: Mission) -> Iterator[Fault]:
    coming = mission.reinforcements
    arrive = coming.by_turn(mission.turn_limit)
    if (arrive or mission.blips) and not any(coming.bag):
        yield Fault(("reinforcements", "bag"), "every blip in the bag is 0, and so holds nothing")
    elif not largest_brood(mission):
        cause = (
            "the marines have no enemy; add 'genestealers' or 'blips', or a 'schedule' under "
            "[reinforcements]"
        )
        yield Fault(("reinforcements",), cause)
    elif not arrive and (coming.total or any(coming.schedule)):
        cause = "no reinforcement would arrive by the turn limit; see 'schedule' and 'total'"
        yield Fault(("reinforcements",), cause)
