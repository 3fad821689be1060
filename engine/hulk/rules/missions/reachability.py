"""Finding the parts of a mission that nobody could ever get to.

Only a new game passes through these checks. A save embeds its mission and must stay readable, so
what is asked here may grow stricter, and what `validation` asks may not.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from engine.core.errors import Fault
from engine.core.grid import Square, square_name
from engine.hulk.rules.costs import ALLOWANCE
from engine.hulk.rules.missions.validation import Keys
from engine.hulk.rules.model.board import DOOR, EXIT, FLOOR, REACH, ZONES, Board
from engine.hulk.rules.model.mission import Mission, Objective
from engine.hulk.rules.model.state import FLAMER, GENESTEALERS, MARINE, MARINES, NOWHERE, SEATS
from engine.hulk.rules.objectives import sites
from engine.kit.paths import flood

_MOST_FAULTS = 20
_FASTEST = ALLOWANCE[MARINE] + 6
"""Steps in one turn, for a marine who is given the best roll of command points."""
_WORKED_FROM = {"burn": REACH, "seal": 1, "carry": 1, "console": 0, "exit": 0}
"""How far from its square each job can be done. A bolter reaches a machine at any range."""


def faults(mission: Mission) -> list[Fault]:
    """What is walled off or out of reach, in a mission that has been read without error."""
    survey = _Survey(mission)
    found = list(islice(survey.walled_off(), _MOST_FAULTS))
    return found or list(islice(survey.hopeless_goals(), _MOST_FAULTS))


def _steps_from(board: Board, origins: Iterable[Square]) -> dict[Square, int]:
    """The fewest steps from any origin. Doors and machines can be destroyed, so bar nothing."""
    first = list(origins)

    def onward(square: Square) -> list[Square]:
        return first if square == NOWHERE else [step.square for step in board.steps(square)]

    steps = flood(NOWHERE, onward)
    return {square: count - 1 for square, count in steps.items() if square != NOWHERE}


def _goals(objective: Objective, path: Keys) -> Iterator[tuple[Objective, Keys]]:
    if objective.kind:
        yield objective, path
    for key, parts in (("all", objective.all), ("any", objective.any)):
        for index, part in enumerate(parts):
            yield from _goals(part, (*path, key, index))


class _Survey:
    """Where each side can go, from a fixed number of passes over the map."""

    def __init__(self, mission: Mission) -> None:
        self.mission = mission
        self.board = board = mission.board
        self.starts = [
            (marine.at,) if marine.at else board.marked(str(marine.squad))
            for marine in mission.marines
        ]
        flamers = [self.starts[n] for n, m in enumerate(mission.marines) if m.role == FLAMER]
        lairs = [piece.at for piece in mission.genestealers]
        lairs += [blip.at for blip in mission.blips if blip.at]
        self.marines = _steps_from(board, (square for start in self.starts for square in start))
        self.flamers = _steps_from(board, (square for start in flamers for square in start))
        self.brood = _steps_from(board, [*lairs, *board.entries.values()])
        self.exits = _steps_from(board, board.marked(EXIT))
        self.region: dict[Square, Square] = {}
        """For each square, the first in reading order that is joined to it."""
        for square in board.symbols:
            if square not in self.region:
                self.region |= dict.fromkeys(_steps_from(board, [square]), square)
        self.homes = [{self.region[square] for square in start} for start in self.starts]

    def walled_off(self) -> Iterator[Fault]:
        for square, symbol in self.board.symbols.items():
            if symbol in FLOOR + DOOR or square in self.marines:
                continue
            if symbol in ZONES:
                yield fault_at(square, f"nothing could walk to a marine from entry {symbol}")
            else:
                yield fault_at(square, f"no marine could ever walk to the '{symbol}'")
        placed: dict[str, list[Square | None]] = {
            "genestealers": [piece.at for piece in self.mission.genestealers],
            "blips": [blip.at for blip in self.mission.blips],
        }
        for key, squares in placed.items():
            for index, start in enumerate(squares):
                if start and start not in self.marines:
                    cause = f"nothing could walk to a marine from {square_name(start)}"
                    yield Fault((key, index, "at"), cause)

    def hopeless_goals(self) -> Iterator[Fault]:
        for seat in SEATS:
            objective, seen = self.mission.objective(seat), set[Objective]()
            for goal, path in _goals(objective, ("objectives", seat)) if objective else ():
                if goal not in seen:
                    seen.add(goal)
                    yield from self._sites(seat, goal)
                    yield from self._numbers(seat, goal, path)

    def _sites(self, seat: str, goal: Objective) -> Iterator[Fault]:
        """A goal that needs only some of its squares may have others that are no use."""
        squares = sites(self.board, goal)
        lost = [
            fault_at(square, why) for square in squares if (why := self._bar(seat, goal, square))
        ]
        needed = 1 if goal.kind == "exit" else goal.count or len(squares)
        if lost and len(squares) - len(lost) < needed:
            yield from lost

    def _bar(self, seat: str, goal: Objective, square: Square) -> str:
        """What keeps a side from doing a job at a square, if anything does."""
        thing = f"the '{self.board.symbols[square]}'"
        if seat == GENESTEALERS:
            return "" if square in self.brood else f"no genestealer could ever walk to {thing}"
        who, steps = ("flamer", self.flamers) if goal.kind == "burn" else ("marine", self.marines)
        if square not in steps:
            return f"no {who} could ever walk to {thing}"
        if goal.kind == "carry" and square not in self.exits:
            return f"no marine could ever walk to an exit with {thing}"
        if goal.kind in _WORKED_FROM:
            # A line of sight takes at most one step for each column and each row that it crosses.
            far = steps[square] - _WORKED_FROM[goal.kind] * (2 if goal.kind == "burn" else 1)
            if far > _FASTEST * self.mission.turn_limit:
                pace = f"even at {_FASTEST} steps a turn"
                return f"{pace}, the turn limit comes before any {who} reaches {thing}"
        return ""

    def _numbers(self, seat: str, goal: Objective, path: Keys) -> Iterator[Fault]:
        if goal.marine and self.brood.keys().isdisjoint(self.starts[int(goal.marine[1:]) - 1]):
            yield Fault((*path, "marine"), f"no genestealer could ever walk to {goal.marine}")
        if (seat, goal.kind) == (MARINES, "exit"):
            ways_out = {self.region[square] for square in sites(self.board, goal)}
            most = sum(not ways_out.isdisjoint(home) for home in self.homes)
            limit = f"only {most} of the marines could walk to an exit"
        elif (seat, goal.kind) in ((MARINES, "kill"), (GENESTEALERS, "exit")):
            most = largest_brood(self.mission)
            limit = f"no more than {most} of the genestealers can ever appear"
        else:
            return
        if (goal.count or 0) > most:
            yield Fault((*path, "count"), f"count is {goal.count}, but {limit}")


def fault_at(square: Square, cause: str, advice: str = "") -> Fault:
    placed = f"{cause} at {square_name(square)}"
    return Fault(("map",), f"{placed}; {advice}" if advice else placed, square[1])


def largest_brood(mission: Mission) -> int:
    bag = sorted(mission.reinforcements.bag, reverse=True)
    blips = len(mission.blips) + mission.reinforcements.by_turn(mission.turn_limit)
    refills, rest = divmod(blips, len(bag))
    return len(mission.genestealers) + refills * sum(bag) + sum(bag[:rest])
