"""One order for one piece, as primitive actions."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass

from engine.core.errors import Illegal, Skipped
from engine.core.game import Action
from engine.core.grid import Square, ahead, distance, square_name
from engine.hulk import naming
from engine.hulk.actions import Argument, act, cost_of
from engine.hulk.board import REACH
from engine.hulk.bolter import has_free_shot
from engine.hulk.casualties import breakable, locate, target_name
from engine.hulk.costs import budget, check_afford
from engine.hulk.entry_zones import is_unzoned, open_zones
from engine.hulk.movement import check_floor
from engine.hulk.orders import DOOR, NEAREST, Order
from engine.hulk.routes import Goal, route
from engine.hulk.sight import sees
from engine.hulk.state import BLIP, DEPLOYMENT, MARINE, NOWHERE, Piece, State, Target


class Contact(Exception):
    """A marine on the move has met an enemy that he had not seen."""


@dataclass(slots=True)
class Errand:
    """An order in the hands of one piece."""

    state: State
    start: State
    order: Order
    name: str
    alone: bool
    """The order names no other piece."""

    @property
    def piece(self) -> Piece:
        return naming.heir(self.state, self.name) or naming.missing(
            self.state, self.start, self.name
        )

    @property
    def funds(self) -> int:
        """What a shorthand may spend."""
        return budget(self.state, self.piece) if self.order.with_cp else self.piece.ap

    def single(self, verb: str, argument: Argument = None) -> Action:
        """An action ordered by itself, which draws on command points."""
        if not self.alone:
            return self.part(verb, argument)
        check_afford(self.state, self.piece, cost_of(self.state, self.piece, verb, argument))
        return act(self.piece.id, verb, argument)

    def part(self, verb: str, argument: Argument = None) -> Action:
        """An action within a shorthand, which ends when the AP do."""
        piece = self.piece
        cost = cost_of(self.state, piece, verb, argument)
        if cost > self.funds:
            where = f" at {square_name(piece.square)}" if piece.square != NOWHERE else ""
            hint = "; 'with cp' would go on" if cost <= budget(self.state, piece) else ""
            raise Skipped(f"{piece.id} is out of AP{where} (needs {cost}, has {self.funds}){hint}")
        return act(piece.id, verb, argument)

    def onward(self, verb: str, argument: Argument = None) -> Action:
        """An action on a way that may prove to be barred."""
        try:
            return self.part(verb, argument)
        except Illegal as error:
            raise Skipped(f"{self.piece.id} stopped: {error}") from None

    def candidates(self, name: str) -> list[Piece]:
        if name != NEAREST:
            return naming.brood(self.state, name) or naming.missing(self.state, self.start, name)
        if found := naming.enemies(self.state, self.piece):
            return found
        raise Skipped(f"{self.piece.id} has no enemy on the board")


def run(errand: Errand) -> Iterator[Action]:
    return _SHORTHANDS.get(errand.order.verb, _plain)(errand)


def _plain(errand: Errand) -> Iterator[Action]:
    yield errand.single(errand.order.verb)


def _face(errand: Errand) -> Iterator[Action]:
    order, piece = errand.order, errand.piece
    facing = piece.facing.turned(order.quarters or 0) if order.facing is None else order.facing
    if facing == piece.facing and piece.kind != BLIP and piece.square != NOWHERE:
        raise Skipped(f"{piece.id} already faces {facing.word}")
    yield errand.single("face", facing)


def _handle(errand: Errand) -> Iterator[Action]:
    """Open, close, seal or take: what is named, or else the one thing at hand."""
    state, verb, piece = errand.state, errand.order.verb, errand.piece
    if errand.order.targets:
        square = errand.order.targets[0]
        if verb == "open" and square in state.wrecked - errand.start.wrecked:
            raise Skipped(f"{target_name(state, square)} is destroyed")
        yield errand.single(verb, square)
        return
    x, y = piece.square
    near = [(x + across, y + down) for down in (-1, 0, 1) for across in (-1, 0, 1)]
    squares = [square for square in near if _allowed(state, piece, verb, square)]
    if len(squares) != 1:
        choice = " or ".join(map(square_name, squares))
        raise Illegal(f"say which: {choice}" if squares else f"{piece.id} has nothing to {verb}")
    yield errand.single(verb, squares[0])


def _allowed(state: State, piece: Piece, verb: str, argument: Argument) -> bool:
    try:
        cost_of(state, piece, verb, argument)
    except Illegal:
        return False
    return True


def _aim(errand: Errand, verb: str, target: Target) -> Target:
    """Settle what is to be shot, flamed or attacked."""
    state, piece = errand.state, errand.piece
    if not isinstance(target, str):
        if target in errand.start.shut and target in state.wrecked and verb != "flame":
            raise Skipped(f"{target_name(state, target)} is destroyed")
        return target

    def in_reach(square: Square) -> bool:
        if verb == "attack":
            return square == ahead(piece.square, piece.facing)
        near = verb == "shoot" or distance(piece.square, square) <= REACH
        return near and sees(state, piece, square)

    places: dict[Target, Square] = (
        {square: square for square in sorted(state.shut) if breakable(state, square)}
        if target == DOOR
        else {other.id: other.square for other in errand.candidates(target)}
    )
    if reached := [name for name, square in places.items() if in_reach(square)]:
        return min(reached, key=lambda name: distance(piece.square, places[name]))
    if target in (NEAREST, DOOR):
        where = "straight ahead" if verb == "attack" else "in view"
        raise Skipped(f"{piece.id} has no {DOOR if target == DOOR else 'enemy'} {where}")
    return next(iter(places))


def _stands(state: State, target: Target) -> bool:
    return target in state.pieces if isinstance(target, str) else target in state.shut


def _strike(errand: Errand) -> Iterator[Action]:
    """Shoot or attack, once or until the target is dead."""
    verb = errand.order.verb
    target = _aim(errand, verb, next(iter(errand.order.targets), NEAREST))
    if not errand.order.until_dead:
        yield errand.single(verb, target)
        return
    yield errand.part(verb, target)
    while _stands(errand.state, target):
        yield errand.onward(verb, target)


def _flame(errand: Errand) -> Iterator[Action]:
    state, squares = errand.state, []
    for target in errand.order.targets:
        aim = _aim(errand, "flame", target)
        squares.append(locate(state, errand.piece, aim) if isinstance(aim, str) else aim)
    yield errand.single(errand.order.verb, squares[0])
    for square in squares[1:]:
        if not errand.piece.shots:
            raise Skipped(f"the flamer of {errand.piece.id} is empty")
        yield errand.single("spread", square)


def _zone(errand: Errand) -> Iterator[Action]:
    piece, zone = errand.piece, errand.order.zone
    if piece.zone == zone:
        raise Skipped(f"{piece.id} is already in zone {zone}")
    yield errand.single("zone", zone)


def _assign(errand: Errand, bound_for: Square | None = None) -> Iterator[Action]:
    """Give a new blip the zone that its order names, or else the best for where it is going."""
    state, piece, zone = errand.state, errand.piece, errand.order.zone
    if is_unzoned(piece):
        if not zone and bound_for:
            steps, entries = state.board.walk(bound_for), state.board.entries
            zone = min(open_zones(state), key=lambda zone: steps.get(entries[zone], naming.FAR))
        if zone:
            yield errand.single("zone", zone)
    elif zone and piece.zone and piece.zone != zone:
        raise Illegal(f"{piece.id} waits in zone {piece.zone}, not {zone}")


def _enter(errand: Errand) -> Iterator[Action]:
    yield from _assign(errand)
    yield errand.single("enter")


def _reveal(errand: Errand) -> Iterator[Action]:
    yield from _assign(errand)
    yield errand.single("reveal")


def _move(errand: Errand) -> Iterator[Action]:
    order, piece = errand.order, errand.piece
    if order.targets:
        square = order.targets[0]
        beside = isinstance(square, tuple) and distance(piece.square, square) <= 1
        if beside and order.facing is None and piece.square != NOWHERE:
            yield errand.single("move", square)
        else:
            yield from _goto(errand)
        return
    if order.facing is None and piece.kind == BLIP:
        raise Illegal(f"{piece.id} is a blip and has no facing; give a square or a compass point")
    way = piece.facing.turned(order.quarters or 0) if order.facing is None else order.facing
    if order.steps == 1:
        yield errand.single("move", ahead(piece.square, way))
        return
    known = _noticed(errand)
    for _ in range(order.steps):
        yield errand.onward("move", ahead(errand.piece.square, way))
        _look_out(errand, known)


def destination(errand: Errand) -> Target:
    """What a `goto` or a `charge` makes for: a square, or the nearest piece that it names."""
    target = next(iter(errand.order.targets), NEAREST)
    if not isinstance(target, str):
        check_floor(errand.state, target)
        return target
    others = [other for other in errand.candidates(target) if other.square != NOWHERE]
    if not others:
        raise Illegal(f"{target} is not on the board")
    return min(
        others, key=lambda other: naming.steps_to(errand.state, errand.piece, other.square)
    ).id


def _goto(errand: Errand) -> Iterator[Action]:
    target = destination(errand)
    if isinstance(target, str):
        goal = Goal(errand.state.pieces[target].square, confront=True)
    else:
        goal = Goal(target, errand.order.facing)
    if not (yield from _travel(errand, goal, wary=True)):
        raise Skipped(f"{errand.piece.id} is already there")


def _charge(errand: Errand) -> Iterator[Action]:
    state, target = errand.state, destination(errand)
    if not isinstance(target, str):
        target = _aim(errand, "attack", target)
    yield from _travel(errand, Goal(locate(state, errand.piece, target), confront=True), wary=False)
    yield errand.onward("attack", target)
    while errand.order.until_dead and _stands(state, target):
        yield errand.onward("attack", target)


def _travel(errand: Errand, goal: Goal, wary: bool) -> Generator[Action, None, bool]:
    """Go to a goal, and say whether that took any action."""
    state, moved = errand.state, False
    if state.turn == DEPLOYMENT:
        cost_of(state, errand.piece, "move", goal.square)
    if errand.piece.square == NOWHERE:
        yield from _assign(errand, goal.square)
        yield errand.onward("enter")
        moved = True
    known = _noticed(errand)
    while True:
        piece, company = errand.piece, list(state.pieces)
        way = route(state, piece, goal, errand.funds)
        if way is None:
            raise Illegal(f"{piece.id} has no way to {square_name(goal.square)}")
        for verb, argument in way:
            yield errand.onward(verb, argument)
            moved = True
            if errand.order.shooting:
                yield from _snap_shot(errand)
            if wary:
                _look_out(errand, known)
            if list(state.pieces) != company:
                break
        else:
            return moved


def _snap_shot(errand: Errand) -> Iterator[Action]:
    """Take the free shot that follows a step or a turn, at the nearest genestealer in view."""
    state, piece = errand.state, errand.piece
    if piece.kind == MARINE and has_free_shot(state, piece):
        for enemy in naming.in_view(state, piece)[:1]:
            if _allowed(state, piece, "shoot", enemy.id):
                yield act(piece.id, "shoot", enemy.id)


def _noticed(errand: Errand) -> set[str]:
    """The genestealers that a marine sees. Every marine's place is known, so none is ever new."""
    piece = errand.piece
    return {e.id for e in naming.in_view(errand.state, piece)} if piece.kind == MARINE else set()


def _look_out(errand: Errand, known: set[str]) -> None:
    if not errand.order.nonstop and (new := sorted(_noticed(errand) - known)):
        piece = errand.piece
        where = f"{square_name(piece.square)} with {piece.ap} AP left"
        raise Contact(f"{piece.id} saw {', '.join(new)} and stopped at {where}")


_SHORTHANDS: dict[str, Callable[[Errand], Iterator[Action]]] = {
    "move": _move,
    "goto": _goto,
    "face": _face,
    "charge": _charge,
    "zone": _zone,
    "enter": _enter,
    "reveal": _reveal,
    **dict.fromkeys(("shoot", "attack"), _strike),
    **dict.fromkeys(("flame", "spread"), _flame),
    **dict.fromkeys(("open", "close", "seal", "take"), _handle),
}
