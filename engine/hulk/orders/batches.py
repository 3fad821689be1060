"""A line within its batch: several pieces, conditions, contact and decisions that interrupt."""

from collections.abc import Iterator
from typing import TypeAlias

from engine.core.errors import Halted, Illegal, Moot, OrderError, Skipped
from engine.core.game import END, Action, Batch, View
from engine.core.grid import ahead
from engine.core.work import ORDER_WORK, spend
from engine.hulk.orders import naming, shorthands
from engine.hulk.orders.language import ABLE, ALL, BLIPS, HOLD, NEAREST, REST, Order
from engine.hulk.orders.routes import route
from engine.hulk.orders.shorthands import Contact, OrderContext
from engine.hulk.rules import assault, blips, heuristics
from engine.hulk.rules.actions import PLACE_AUTO, act, check_turn, placement
from engine.hulk.rules.deployment import is_loose
from engine.hulk.rules.model.state import BLIP, GENESTEALERS, MARINES, NOWHERE, Piece, State
from engine.kit.groups import Group, combined

Lines: TypeAlias = Batch[State, Order]
_JOURNEYS = ("goto", "move", "charge")


def expand(view: View[State], order: Order, batch: Lines) -> Iterator[Action]:
    state, seat = view.state, view.seat
    if order.verb in heuristics.STANDING_ORDERS:
        if seat == MARINES and order.verb in heuristics.in_force(state):
            raise Moot(f"'{order.verb}' is already in force")
        yield Action(order.verb)
        return
    check_turn(state, seat)
    if order.verb == END:
        yield from _end(state)
    elif order.verb == PLACE_AUTO:
        if not state.placing and batch.index:
            raise Moot("no genestealer waits to be placed")
        yield Action(PLACE_AUTO)
    elif order.verb == HOLD:
        if len(batch.orders) == 1:
            raise Skipped("'hold' only keeps a piece out of the other orders in the same mail")
    elif order.verb == "place":
        yield from _place(state, order, batch)
    elif order.verb in ("reroll", "accept"):
        yield act(order.pieces[0], order.verb)
    elif state.struggle or seat != state.side:
        raise Illegal(question(state))
    elif order.verb == "deploy":
        yield from _deploy(state, order, batch)
    else:
        for action in _each(state, order, batch):
            yield action
            if action.text != PLACE_AUTO and (state.struggle or _marines_place(state)):
                raise Halted(question(state))


def _marines_place(state: State) -> bool:
    return state.placing is not None and state.placing.seat == MARINES


def question(state: State) -> str:
    """The decision that play waits for, if any."""
    if state.placing:
        return f"the {state.placing.seat} must place {', '.join(state.placing.waiting)}"
    if struggle := state.struggle:
        name = assault.sergeant(state, struggle)
        dice = f"{struggle.score} against {max(struggle.claws)}"
        return f"the marines must choose '{name} reroll' or '{name} accept', at {dice}"
    return ""


def _end(state: State) -> Iterator[Action]:
    """Let the heuristics take any open decision; then end the turn, if it is the decider's own."""
    seat = state.decider
    while state.decider == seat and (state.placing or state.struggle):
        if struggle := state.struggle:
            wanted = heuristics.wants_reroll(state.reroll, struggle.score, max(struggle.claws))
            yield act(assault.sergeant(state, struggle), "reroll" if wanted else "accept")
        else:
            yield Action(PLACE_AUTO)
    if seat == state.side:
        check_turn(state, seat)
        yield Action(END)


def _place(state: State, order: Order, batch: Lines) -> Iterator[Action]:
    """Place genestealers on the squares named. Those before them take their defaults."""
    placing = state.placing
    if not placing:
        error = Moot if batch.index else Illegal
        raise error("no genestealer waits to be placed")
    first = order.pieces[0] if order.pieces and order.verb == "place" else ""
    if first and first not in placing.waiting:
        raise (Moot if batch.index else Illegal)(f"{first} does not wait to be placed")
    squares = [target for target in order.targets if not isinstance(target, str)]
    origin = placing.origin
    while (placing := state.placing) and placing.origin == origin:
        name = placing.waiting[0]
        early = first in placing.waiting[1:]
        skipped = not first and not placing.placed and squares[:1] != [origin]
        if squares and not early and not skipped:
            square = squares.pop(0)
        else:
            free = blips.choices(placing)
            square = next((free for free in free if free not in squares), free[0])
        facing = order.facing
        if facing is None or early:
            facing = heuristics.default_facing(state, placing.seat, square)
        yield placement(name, square, facing)
        if not squares and not early and order.verb == "place":
            return


def _deploy(state: State, order: Order, batch: Lines) -> Iterator[Action]:
    names = order.pieces
    if ALL in names:
        names = tuple(name for name, piece in state.pieces.items() if is_loose(state, piece))
    if len(order.targets) > len(names):
        raise Illegal(f"there are {len(order.targets)} squares for {len(names)} marines to deploy")
    for name, square in zip(names, order.targets, strict=False):
        context = OrderContext(state, batch.start, order, name, alone=True)
        yield context.single("deploy", square)
        if order.facing not in (None, context.piece.facing):
            yield context.single("face", order.facing)


def _is_group(state: State, name: str) -> bool:
    """`all`, `blips`, `rest`, or G1 for every genestealer of blip 1."""
    whole = name[0] == "G" and name not in state.pieces and name[-1].isdigit()
    return name in (ALL, BLIPS, REST) or (whole and bool(naming.brood(state, name)))


def _members(state: State, name: str) -> list[Piece]:
    if name not in (ALL, BLIPS, REST):
        return naming.brood(state, name)
    own = [piece for piece in state.pieces.values() if piece.seat == state.side]
    return [piece for piece in own if name != BLIPS or piece.kind == BLIP]


def _left_out(state: State, name: str, order: Order, batch: Lines) -> set[str]:
    """Whom a word for several passes over. B1 stands for all that the blip has become."""
    if name not in (ALL, BLIPS, REST):
        return set()
    lines = [o for o in batch.orders if o is not order and (name == REST or o.verb == HOLD)]
    names = {*order.spared, *(each for line in lines for each in line.pieces)} - {ALL, REST}
    return {piece.id for each in names for piece in _members(state, each)}


def _takers(state: State, order: Order, batch: Lines) -> Iterator[tuple[str, bool]]:
    """Each piece that an order is for, and whether it was named. Groups grow as blips convert."""
    done: set[str] = set()
    for name in order.pieces:
        if not _is_group(state, name):
            done |= {name, f"G{name[1:]}a"} if name[0] == "B" else {name}
            yield name, True
            continue
        done |= _left_out(state, name, order, batch)
        while waiting := [piece for piece in _members(state, name) if piece.id not in done]:
            piece = min(
                waiting, key=lambda p: (p.id != batch.first, _place_in_queue(state, order, p))
            )
            done |= {piece.id, f"G{piece.id[1:]}a"} if piece.kind == BLIP else {piece.id}
            yield piece.id, False


def _place_in_queue(state: State, order: Order, piece: Piece) -> int:
    """On a journey the closest goes first, so as not to stand in the others' way."""
    if order.verb not in _JOURNEYS:
        return 0
    target = next(iter(order.targets), NEAREST)
    if not isinstance(target, str):
        squares = [target] if target in state.board.floor else []
    else:
        others = naming.enemies(state, piece) if target == NEAREST else naming.brood(state, target)
        squares = [other.square for other in others if other.square != NOWHERE]
    return min((naming.steps_to(state, piece, square) for square in squares), default=0)


def _each(state: State, order: Order, batch: Lines) -> Iterator[Action]:
    yield from _settle(state)
    alone = len(order.pieces) == 1 and not _is_group(state, order.pieces[0])
    group, refusals = Group(), []
    for name, named in _takers(state, order, batch):
        context = OrderContext(state, batch.start, order, name, alone)
        try:
            yield from group.obey(_and_place(context, batch), named)
        except Illegal as error:
            if named:
                raise
            refusals.append(Skipped(str(error)))
        except Contact as contact:
            last = order.pieces[-1] == name
            if not (last and _has_answer(state, name, batch)):
                raise Halted(str(contact)) from None
            if not contact.arrived:
                group.shortfalls.append(Skipped(str(contact)))
        if not alone:
            yield from _settle(state)
    if group.shortfalls:
        raise combined(group.shortfalls)
    if not group.acted:
        raise combined(refusals[:3] or [Skipped("there is no such piece to take the order")])


def _and_place(context: OrderContext, batch: Lines) -> Iterator[Action]:
    """A `reveal` may say where the genestealers go."""
    state, order = context.state, context.order
    yield from _guarded(context)
    if order.verb == "reveal" and (order.targets or order.facing is not None) and state.placing:
        yield from _place(state, order, batch)


def in_the_way(state: State, order: Order, batch: Lines) -> str:
    """A piece that has begun to act cannot wait, since its AP end when another acts."""
    later = batch.orders[batch.index + 1 :]
    leaving = {name for each in later if each.verb in (*_JOURNEYS, "exit") for name in each.pieces}
    piece = state.pieces.get("".join(order.pieces))
    if order.verb not in _JOURNEYS or not leaving or not piece or piece.id == state.active:
        return ""
    context = OrderContext(state, batch.start, order, piece.id, alone=True)
    way = [ahead(piece.square, shorthands.heading(order, piece))]
    if order.targets or order.verb != "move":
        try:
            steps = route(state, piece, shorthands.goal_of(context), context.funds) or []
        except OrderError:
            return ""
        way = [at for verb, at in steps if verb == "move" and isinstance(at, tuple)]
    friends = (state.occupied.get(square, "") for square in way[: context.funds])
    return next((name for name in friends if name in leaving), "")


def goes_first(state: State, order: Order) -> str:
    """The piece that has begun to act, but not on a journey, where the closest must lead."""
    active = state.pieces.get(state.active)
    if not (active and active.ap and order.pieces) or order.verb in _JOURNEYS:
        return ""
    group = _members(state, order.pieces[0]) if _is_group(state, order.pieces[0]) else []
    return active.id if active in group[1:] else ""


def _settle(state: State) -> Iterator[Action]:
    """Any other order takes the default places for genestealers that still wait."""
    seat = state.side
    while state.placing and state.placing.seat == seat:
        yield Action(PLACE_AUTO)
    if seat == GENESTEALERS and state.placing:
        raise Halted(question(state))


def _guarded(context: OrderContext) -> Iterator[Action]:
    state, piece, guard = context.state, context.piece, context.order.guard
    spend(ORDER_WORK + len(state.pieces))
    if piece.seat != state.side:
        raise Illegal(f"{piece.id} belongs to the {piece.seat}")
    if guard and guard.test == ABLE:
        try:
            yield from shorthands.run(context)
        except (Illegal, Skipped) as error:
            raise Moot(str(error)) from None
        return
    if guard and not naming.holds(state, piece, guard):
        subject = "an enemy" if guard.subject == NEAREST else guard.subject
        raise Moot(f"{subject} is {'not ' if guard.expected else ''}{guard.test}")
    yield from shorthands.run(context)


def _has_answer(state: State, name: str, batch: Lines) -> bool:
    """Whether the lines that come next give a marine who has met an enemy something to do."""
    for order in batch.orders[batch.index + 1 :]:
        if order.pieces[:1] != (name,):
            return False
        if order.verb in ("goto", "move") and not order.guard:
            return False
        try:
            context = OrderContext(state, batch.start, order, name, len(order.pieces) == 1)
            if next(_guarded(context), None):
                return True
        except Skipped:
            continue
        except OrderError:
            return False
    return False
