"""How far the marines still have to go."""

from typing import NamedTuple

from engine.core.grid import Square
from engine.hulk.bots.brood.target_values import steps_from, unmet
from engine.hulk.bots.marines.jobs import open_goals
from engine.hulk.rules.model.board import DOOR, EXIT, OBJECT
from engine.hulk.rules.model.state import FLAMER, MARINE, MARINES, Piece, State

_LOST = 60
"""The steps counted for a job that nobody can get to."""
_ON_THE_SPOT = {"burn": 0, "destroy": 1, "seal": 2, "console": 4, "carry": 1}
"""What a job adds to the walk to its square. Flames and shots save the last few steps."""
_PER_JOB = 3
_PER_KILL = 2


class March(NamedTuple):
    longest: float
    """The steps of the marine who has most to do."""
    total: float
    legs: list[tuple[Piece, Square]]
    """Who has a job, and where he goes first."""


def march(state: State) -> March:
    """Give out the jobs one by one, each to whoever would finish it soonest."""
    board, marines, goals = state.board, state.on_board(MARINE), open_goals(state)
    at = {marine.id: marine.square for marine in marines}
    spent = dict.fromkeys(at, 0)
    first: dict[str, Square] = {}
    doors = [square for square in state.shut if board.symbols[square] == DOOR]

    def steps(start: Square, end: Square) -> int:
        out, back = steps_from(board, start), steps_from(board, end)
        if start not in back:
            return _LOST
        return back[start] + sum(out.get(d, _LOST) + back.get(d, 0) == back[start] for d in doors)

    def send(name: str, square: Square, extra: int) -> None:
        spent[name] += steps(at[name], square) + extra
        at[name] = square
        first.setdefault(name, square)

    wanted = [entry for entry in unmet(state, MARINES) if entry[0] in goals]
    chores = [(goal.kind or "", site) for goal, sites, _ in wanted for site in sites]
    needed: dict[str, int] = {goal.kind or "": count for goal, _, count in wanted}
    bearers = dict(zip(board.marked(OBJECT), state.objects, strict=True))
    carriers = []
    while offers := [
        (spent[marine.id] + steps(at[marine.id], place), marine.id, kind, site, place)
        for kind, site in chores
        if kind != "exit" and needed[kind]
        for marine in marines
        if kind != "burn" or marine.role == FLAMER
        if (held := bearers[site] if kind == "carry" else site) == marine.id
        or not isinstance(held, str)
        for place in [at[marine.id] if isinstance(held, str) else held]
    ]:
        _, name, kind, site, place = min(offers)
        chores.remove((kind, site))
        needed[kind] -= 1
        if kind == "carry":
            carriers.append(name)
        if kind != "carry" or bearers[site] != name:
            send(name, place, _ON_THE_SPOT[kind] + _PER_JOB)
    exits = [site for kind, site in chores if kind == "exit"] or board.marked(EXIT)
    if exits:
        ways = {name: min((steps(at[name], way), way) for way in exits) for name in at}
        file = sorted(at, key=lambda name: (name not in carriers, spent[name] + ways[name][0]))
        for name in file[: max(needed.get("exit", 0), len(set(carriers)))]:
            send(name, ways[name][1], _PER_JOB)
    killing = _PER_KILL * needed.get("kill", 0)
    legs = [(state.pieces[name], square) for name, square in first.items()]
    return March(max([killing, *spent.values()]), sum(spent.values()) + killing, legs)
