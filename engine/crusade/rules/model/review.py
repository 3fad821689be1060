"""Why a new game should not use a mission. A save is not asked, so this may grow stricter."""

from collections.abc import Iterator

from engine.core.errors import Fault
from engine.core.grid import FACINGS, Square, ahead, square_name
from engine.crusade.rules.model.board import BOARDS, Board, board_of
from engine.crusade.rules.model.figures import CHAPTERS, DREADNOUGHT, ELDAR
from engine.crusade.rules.model.mission import Mission


def review(mission: Mission) -> list[Fault]:
    return [*_floor(mission), *_doors(mission), *_marks(mission), *_forces(mission)]


def _at(square: Square, cause: str) -> Fault:
    return Fault(("map",), cause, 2 * square[1])


def _floor(mission: Mission) -> Iterator[Fault]:
    board = mission.board
    reached = board.distances(mission.entrance(ELDAR)[0])
    if cut_off := next((square for square in board.floor if square not in reached), None):
        yield _at(cut_off, f"{square_name(cut_off)} cannot be reached from the Psychic Screen")
    for number in BOARDS:
        if not any(board_of(square) == number for square in board.floor):
            yield Fault(("map",), f"board {number} has no floor, so cannot be scanned")


def _doors(mission: Mission) -> Iterator[Fault]:
    for y, line in enumerate(mission.map.split("\n"), 1):
        for x, mark in enumerate(line, 1):
            if mark == "D" and (why := _no_door(mission.board, x, y)):
                yield Fault(("map",), f"the 'D' at position {x} is no door: {why}", y)


def _no_door(board: Board, x: int, y: int) -> str:
    near, far = (x // 2, y // 2), ((x + 1) // 2, (y + 1) // 2)
    if near not in board.floor or far not in board.floor:
        return "it needs a square on each side"
    for way in FACINGS:
        a, b = ahead(near, way), ahead(far, way)
        if not board.edge(near, a) | board.edge(a, b) | board.edge(b, far):
            return "anyone could walk round it, so it needs a wall at each end"
    return ""


def _marks(mission: Mission) -> Iterator[Fault]:
    board = mission.board
    if any(mission.reinforcements.values()) and not board.marked("R"):
        yield Fault(("map",), "no square is marked R, for the reinforcements")
    if mission.objective != "escape" and (squares := board.marked("X")):
        yield _at(squares[0], "nobody can leave by the X unless the objective is 'escape'")
    for seat in CHAPTERS:
        if seat not in mission.marines and (squares := mission.entrance(seat)):
            mark = board.floor[squares[0]]
            yield _at(squares[0], f"the {mark} is the dock of {seat}, who are not in 'marines'")


def _forces(mission: Mission) -> Iterator[Fault]:
    board = mission.board
    if not any((*mission.blips.values(), *mission.reinforcements.values())):
        yield Fault(("blips",), "the Alien has no figures; list some under [blips]")
    walkers = mission.blips.get(DREADNOUGHT) or mission.reinforcements.get(DREADNOUGHT)
    if walkers and all(board.inside(square) for square in board.floor):
        yield Fault(("map",), "there is no 2x2 space for the Dreadnought")
    if mission.objective == "destroy" and not mission.machines:
        yield Fault(("objective",), "there is no Android or Dreadnought to destroy")
    if mission.objective == "destroy" and mission.machines_enter > mission.alien_turns:
        cause = f"machines_enter: the game ends after turn {mission.alien_turns}"
        yield Fault(("machines_enter",), cause)
    if mission.objective == "escape" and mission.survivors > mission.warriors + 1:
        yield Fault(("survivors",), f"survivors: the squad has only {mission.warriors + 1} figures")
