"""Movement: by the shortest way, opening the doors on it, and stopping on contact."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import pairwise

from engine.core.errors import Illegal
from engine.core.grid import FACINGS, Square, ahead, square_name
from engine.core.work import spend
from engine.crusade.rules import activation, blips, doors, scoring, sight
from engine.crusade.rules.model.board import WALL, Walk, block, board_of
from engine.crusade.rules.model.events import Left, Moved, Play, TokenMoved, who
from engine.crusade.rules.model.figures import ALIEN, DREADNOUGHT
from engine.crusade.rules.model.state import Piece, State

_MOST_WALKS = 128


@dataclass(slots=True)
class Reach:
    """Where a piece can go."""

    stops: dict[Square, int]
    """The squares on which it can end, nearest first, with the steps to each."""
    way_out: Square | None
    """The square from which it can leave the map, if it has the steps."""
    came_from: Mapping[Square, Square | None]

    def route(self, goal: Square) -> list[Square]:
        """The squares on the way, from the piece's own if it is on the map."""
        route = [goal]
        while before := self.came_from[route[-1]]:
            route.append(before)
        return route[::-1]


def reach(state: State, piece: Piece, steps: int | None = None) -> Reach:
    """Where a piece can go with the steps that it has left, or with so many."""
    steps = activation.steps_left(state, piece) if steps is None else steps
    costs, came_from = _search(state, piece, steps)
    spend(len(costs) + len(state.pieces))
    taken = blips.kept_clear(state, piece.seat)
    if piece.kind == DREADNOUGHT:
        taken.update(square for square, name in state.at.items() if name != piece.id)
        stops = {
            corner: cost
            for corner, cost in costs.items()
            if cost and not state.board.inside(corner) and taken.isdisjoint(block(corner))
        }
    else:
        taken.update(state.at)
        stops = {square: cost for square, cost in costs.items() if square not in taken}
    exits = state.mission.exit(piece.seat) if piece.seat != ALIEN and piece.square else ()
    near = [square for square in exits if costs.get(square, steps) < steps]
    return Reach(stops, min(near, key=costs.__getitem__, default=None), came_from)


def _search(state: State, piece: Piece, steps: int) -> Walk:
    """Remembered, since choosing, checking and making one move all ask for it."""
    barred, big = frozenset(_barred(state, piece)), piece.kind == DREADNOUGHT
    starts = piece.squares[:1] or state.mission.entrance(piece.seat)
    first = 0 if piece.square else 1
    walks, key = state.board.walks, (starts, first, steps, big, barred, state.shut, state.wall)
    if known := walks.get(key):
        return known
    costs = {square: first for square in starts if square not in barred and steps >= first}
    came_from: dict[Square, Square | None] = dict.fromkeys(costs)
    spread = _stride if big else _step
    frontier = list(costs)
    for cost in range(first + 1, steps + 1):
        found = spread(state, frontier, barred, came_from)
        if not found:
            break
        came_from.update(found)
        frontier = list(found)
        costs.update(dict.fromkeys(frontier, cost))
    if len(walks) >= _MOST_WALKS:
        walks.clear()
    walks[key] = costs, came_from
    return costs, came_from


def _barred(state: State, piece: Piece) -> set[Square]:
    """The squares of the enemies that a piece cannot pass through."""
    if piece.kind == DREADNOUGHT or state.holds(piece, "bounding-leap"):
        return set()
    alien = piece.seat == ALIEN
    return {at for at, name in state.at.items() if (state.pieces[name].seat == ALIEN) != alien}


def _step(
    state: State, frontier: list[Square], barred: Set[Square], met: dict[Square, Square | None]
) -> dict[Square, Square]:
    """The squares one step further on, each with where from. A shut door is the last resort."""
    found: dict[Square, Square] = {}
    by_door: dict[Square, Square] = {}
    steps, shut, wall = state.board.steps, state.shut, state.wall
    for here in frontier:
        for onward, (one, other) in steps[here].items():
            if onward in met or onward in found or onward in barred:
                continue
            if not (one & shut and other & shut):
                if not wall or sight.adjoins(state, here, onward):
                    found[onward] = here
            elif state.board.edge(here, onward) > WALL and not sight.walled(state, here, onward):
                by_door.setdefault(onward, here)
    return by_door | found


def _stride(
    state: State, frontier: list[Square], barred: Set[Square], met: dict[Square, Square | None]
) -> dict[Square, Square]:
    """The same for a Dreadnought, which never goes diagonally and passes over figures."""
    found: dict[Square, Square] = {}
    for here in frontier:
        for side in FACINGS:
            onward = ahead(here, side)
            if onward in met or onward in found or state.board.inside(onward) & WALL:
                continue
            covered = block(onward)
            if not any(a in covered and b in covered for a, b in state.wall):
                found[onward] = here
    return found


def move(play: Play, piece: Piece, goal: Square) -> None:
    within = reach(play.state, piece)
    if goal not in within.stops:
        raise Illegal(_why_not(play.state, piece, goal))
    _walk(play, piece, within, goal)


def leave(play: Play, piece: Piece) -> None:
    """Go back through the Psychic Screen or into the dock, for good."""
    state = play.state
    if piece.seat == ALIEN or not piece.square:
        raise Illegal("only a squad's figure that has come aboard can leave")
    within = reach(state, piece)
    if not within.way_out:
        exits = " or ".join(map(square_name, state.mission.exit(piece.seat)))
        raise Illegal(
            f"{piece.id} must reach {exits} with a step to spare, "
            f"and has {activation.steps_left(state, piece)} left"
        )
    _walk(play, piece, within, within.way_out, leaving=True)


def _walk(play: Play, piece: Piece, within: Reach, goal: Square, leaving: bool = False) -> None:
    state, route, boarding = play.state, within.route(goal), not piece.square
    hidden = [] if piece.seat == ALIEN else state.blips()
    spotted: dict[str, Piece] = {}
    exposed, stop = False, goal
    for square in _tread(play, piece, route):
        if hidden:
            seen = sight.visible(state, square)
            spotted.update((blip.id, blip) for blip in hidden if blip.square in seen)
        elif piece.is_blip:
            seen = sight.visible(state, square)
            exposed = exposed or any(other.square in seen for other in state.boarders())
        if piece.seat != ALIEN and board_of(square) not in state.entered:
            state.entered.append(board_of(square))
        if (spotted or exposed) and (square in within.stops or square == piece.square):
            stop, leaving = square, False
            break
    route = route[: route.index(stop) + 1]
    activation.record_steps(state, piece, len(route) - 1 + boarding + leaving)
    if leaving:
        state.remove(piece)
        piece.square = stop
    else:
        state.put(piece, stop)
    if boarding or len(route) > 1:
        play.tell(Moved(who(piece), tuple(route), boarding, stop != goal))
    for blip in [piece] if exposed else spotted.values():
        blips.reveal(play, blip)
    if leaving:
        _go_home(play, piece)
    elif piece.seat != ALIEN and state.token == stop:
        state.token, state.carrier = None, piece.id
        play.tell(TokenMoved(who(piece), taken=True))
    blips.spot(play)


def _tread(play: Play, piece: Piece, route: list[Square]) -> Iterator[Square]:
    """Each square from which the mover sees something new, opening doors on the way."""
    state = play.state
    if not piece.square:
        yield route[0]
    for here, onward in pairwise(route):
        big = piece.kind == DREADNOUGHT
        edges = state.board.inside(onward) if big else state.board.edge(here, onward)
        if crossed := edges & state.shut & ~WALL:
            for door in state.board.doors:
                if door.bit & crossed:
                    doors.swing(play, door, piece)
            yield here
        yield onward


def _go_home(play: Play, piece: Piece) -> None:
    state = play.state
    state.squads[piece.seat].home.append(piece.id)
    carrying = state.carrier == piece.id
    play.tell(Left(who(piece), carrying))
    if carrying:
        state.carrier = ""
        scoring.achieve(play, piece.seat)
    scoring.check_objective(play)


def _why_not(state: State, piece: Piece, goal: Square) -> str:
    name, steps = square_name(goal), activation.steps_left(state, piece)
    if goal not in state.board.floor:
        return f"{name} is not a floor square"
    if goal == piece.square:
        return f"{piece.id} is already at {name}"
    if not steps:
        return activation.why_not(state, piece, activation.MOVE)
    if state.at.get(goal, piece.id) != piece.id:
        return f"{state.at[goal]} is at {name}, and nobody may stop on an occupied square"
    if goal in blips.kept_clear(state, piece.seat):
        return f"{name} is kept clear until the squad behind it has come aboard"
    if needed := reach(state, piece, len(state.board.floor)).stops.get(goal):
        return f"{name} is {needed} steps away, and {piece.id} has {steps} left"
    if piece.kind == DREADNOUGHT:
        return f"a Dreadnought needs a way to four free squares from {name}, clear of any doorway"
    return f"{piece.id} has no way to {name}: enemies or walls bar it"
