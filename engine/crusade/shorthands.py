"""One piece carrying out the steps of a line, as the actions that they stand for."""

from collections.abc import Iterator, Sequence
from functools import partial

from engine.core.errors import Halted, Illegal, Skipped
from engine.core.game import Action
from engine.core.grid import Square, ahead, square_name
from engine.crusade import activation, doors, hand_to_hand, journeys, movement, targeting, volleys
from engine.crusade.errands import Doing, Errand, door_name
from engine.crusade.figures import ALIEN
from engine.crusade.orders import (
    ATTACKS,
    NEAREST,
    SCREEN,
    SELECTORS,
    Command,
    Step,
    Target,
)
from engine.crusade.state import Piece


def run(errand: Errand) -> Iterator[Action]:
    """Take every step. One that is pointless does not stop the next."""
    causes = []
    for place, step in enumerate(errand.command.steps):
        try:
            yield from _take(errand, step, errand.command.steps[place + 1 :])
        except Skipped as error:
            causes.append(str(error))
    if causes:
        raise Skipped("; ".join(dict.fromkeys(causes)))


def _take(errand: Errand, step: Step, later: Sequence[Step]) -> Iterator[Action]:
    verb, target, alone = step.verb, step.target, not errand.command.is_group
    if verb == "ready":
        yield Action(f"{errand.piece.id} ready")
    elif verb == "move" and alone and not isinstance(target, str):
        yield from _move(errand, target)
    elif verb in ("move", "goto"):
        yield from _goto(errand, step, later)
    elif verb == "leave":
        yield from _leave(errand, step, later)
    elif verb == "shoot":
        yield from volleys.shoot(errand, step, later)
    elif verb == "fight":
        yield from _fight(errand, step)
    elif verb == "charge":
        yield from _charge(errand, step)
    elif verb == "advance":
        yield from _advance(errand, target)
    elif verb == "open":
        yield from errand.exactly(f"open {target or _only_door(errand)}")
    elif verb == "telekinesis" and not isinstance(target, str):
        yield from errand.exactly(f"{verb} {door_name(errand.state, target, step.more[0])}")
    elif verb != "hold":
        yield from errand.exactly(" ".join((verb, str(target), *step.more)).strip())


def _only_door(errand: Errand) -> str:
    sides = [side.word for side in doors.within_reach(errand.state, errand.piece)]
    if not sides:
        raise Skipped(f"{errand.name} is not in front of a shut door")
    if sides[1:]:
        raise Illegal(f"say which door {errand.name} opens: {' or '.join(sides)}")
    return sides[0]


def _move(errand: Errand, square: Square) -> Iterator[Action]:
    piece, start = errand.piece, errand.batch.start
    holder = errand.state.piece_at(square)
    # A move onto the square of a target that survived is pointless by the dice, not illegal.
    if holder and holder is not piece and holder.id == start.at.get(square):
        targets = (
            step.target
            for order in errand.batch.orders[: errand.batch.index + 1]
            if isinstance(order, Command)
            for step in order.steps
        )
        if holder.seat != piece.seat and holder.id in targets:
            raise Skipped(f"{holder.id} still stands at {square_name(square)}")
    yield from errand.exactly(f"move {square_name(square)}")


def goals(errand: Errand, target: Target) -> tuple[Square, ...]:
    named = isinstance(target, str) and target[:1].isupper()
    return journeys.goals(errand.view, errand.piece, errand.find(str(target)) if named else target)


def _step_towards(errand: Errand, target: Target, leaving: bool = False) -> Doing:
    def choose(piece: Piece) -> str | None:
        if leaving and movement.reach(errand.state, piece).way_out:
            return "leave"
        stop = journeys.next_stop(errand.state, piece, goals(errand, target))
        return stop and f"move {square_name(stop)}"

    return errand.do(choose)


def _travel(errand: Errand, step: Step, later: Sequence[Step], leaving: bool = False) -> Doing:
    """Go as far as it can. False if it stopped on contact, to attack."""
    while errand.lives(errand.name):
        before = set(errand.state.pieces)
        if not (yield from _step_towards(errand, step.target, leaving)):
            break
        met = [p.id for p in errand.state.pieces.values() if p.was and p.id not in before]
        heeds = met and errand.view.seat != ALIEN and not step.nonstop
        if heeds and errand.lives(errand.name) and _stops_for(errand, met, later):
            return False
    return True


def _stops_for(errand: Errand, met: list[str], later: Sequence[Step]) -> bool:
    piece, steps = errand.piece, list(later)
    for order in errand.batch.orders[errand.batch.index + 1 :]:
        if errand.command.is_group or not isinstance(order, Command) or order.who != (errand.name,):
            break
        steps += order.steps
    attacks = [step for step in steps if step.verb in ATTACKS]
    if any(_applies(errand, step) for step in attacks):
        return True
    spent = activation.why_not(errand.state, piece, activation.SHOT)
    left = activation.steps_left(errand.state, piece)
    if (attacks and errand.command.is_group) or (spent and not left):
        return False
    raise Halted(
        f"{piece.id} sees {', '.join(met)} from {square_name(piece.squares[0])}, and stops "
        f"with {left} step{'s' if left != 1 else ''}{'' if spent else ' and an attack'} left"
    )


def _applies(errand: Errand, step: Step) -> bool:
    state, piece = errand.state, errand.piece
    named = str(step.target) if step.target not in ("", *SELECTORS) else ""
    if step.verb == "shoot":
        aims = targeting.safe_shots(state, piece, step.using)
        near = [other for aim in aims for other in targeting.victims(state, piece, aim)]
    elif step.verb == "fight":
        near = targeting.opponents(state, piece)
    else:
        return True
    return any(not named or named in (other.id, other.was) for other in near)


def _goto(errand: Errand, step: Step, later: Sequence[Step]) -> Iterator[Action]:
    origin = errand.piece.square
    if (yield from _travel(errand, step, later)) and errand.lives(errand.name):
        _note_shortfall(errand, step.target, origin)


def _note_shortfall(errand: Errand, target: Target, origin: Square | None) -> None:
    piece = errand.piece
    short = journeys.steps_to(errand.state, piece, goals(errand, target))
    where = square_name(piece.square) if piece.square else "the entrance"
    if piece.square == origin:
        stuck = not activation.steps_left(errand.state, piece)
        cause = activation.why_not(errand.state, piece, activation.MOVE) if stuck else ""
        raise Skipped(cause or f"{piece.id} {'can get no nearer' if short else 'is there already'}")
    if short:
        raise Skipped(f"{piece.id} got to {where}, {short} step{'s' if short > 1 else ''} short")


def _leave(errand: Errand, step: Step, later: Sequence[Step]) -> Iterator[Action]:
    piece = errand.piece
    if piece.seat != ALIEN and not piece.square and errand.command.is_group:
        if errand.state.mission.exit(piece.seat) == errand.state.mission.entrance(piece.seat):
            raise Skipped(f"{piece.id} has not come aboard")
    elif piece.seat == ALIEN or (
        not errand.command.is_group
        and not step.nonstop
        and (not piece.square or movement.reach(errand.state, piece).way_out)
    ):
        yield from errand.exactly("leave")
        return
    origin = piece.square
    went_on = yield from _travel(errand, step._replace(target=SCREEN), later, leaving=True)
    if went_on and errand.lives(errand.name):
        _note_shortfall(errand, SCREEN, origin)
        raise Skipped(f"{errand.name} is at the way out, with no step left to leave by")


def _fight(errand: Errand, step: Step) -> Iterator[Action]:
    state, way = errand.state, f" with {step.using}" if step.using else ""
    if step.target not in ("", *SELECTORS):
        other = errand.find(str(step.target))
    elif near := targeting.opponents(state, errand.piece):
        other = near[0]
    else:
        cause = activation.why_not(state, errand.piece, activation.FIGHT)
        raise Skipped(cause or f"{errand.name} has no enemy beside it")
    yield from errand.exactly(f"fight {other.id}{way}")
    while step.until_dead and errand.lives(errand.name) and _can_fight(errand, other):
        yield from errand.exactly(f"fight {other.id}")


def _can_fight(errand: Errand, other: Piece) -> bool:
    near = other in hand_to_hand.opponents(errand.state, errand.piece)
    return near and not activation.why_not(errand.state, errand.piece, activation.FIGHT)


def _charge(errand: Errand, step: Step) -> Iterator[Action]:
    state, name = errand.state, str(step.target)
    if name in ("", *SELECTORS):
        near = targeting.opponents(state, errand.piece)
        other = near[0] if near else journeys.nearest_enemy(state, errand.piece, blips=False)
        if not other:
            raise Skipped("there is no enemy figure on the map")
        name = other.id
    if errand.find(name).seat == errand.view.seat:
        raise Illegal(f"{name} is on your own side")
    if not _can_fight(errand, errand.find(name)):
        yield from _travel(errand, Step("goto", name, nonstop=True), ())
    piece, other = errand.piece, errand.find(name)
    for side in doors.within_reach(state, piece):
        if any(ahead(square, side) in other.squares for square in piece.squares):
            yield from errand.exactly(f"open {side.word}")
    if not _can_fight(errand, errand.find(name)):
        cause = activation.why_not(state, errand.piece, activation.FIGHT)
        raise Skipped(cause or f"{errand.piece.id} could not reach {name} to attack")
    yield from _fight(errand, step._replace(target=name))


def _attack(errand: Errand) -> Doing:
    """Make every attack that is worth making from where it stands."""

    def choose(piece: Piece) -> str | None:
        attack = targeting.attack_here(errand.state, piece)
        if isinstance(attack, Piece):
            return f"fight {attack.id}"
        return attack and attack.order(piece).partition(" ")[2]

    attacked = False
    while errand.lives(errand.name) and (yield from errand.do(choose)):
        attacked = True
    return attacked


def _advance(errand: Errand, target: Target) -> Iterator[Action]:
    """Go to a goal and attack on the way, or with none go where the best attack is."""
    state, acted, seeking = errand.state, False, target in ("", NEAREST)
    while errand.lives(errand.name):
        post = targeting.best_post(state, errand.piece) if seeking else None
        if post and post.steps:
            went = yield from errand.do(partial(_to_post, errand))
        elif (yield from _attack(errand)):
            acted = True
            if seeking or not errand.lives(errand.name):
                return
            continue
        else:
            went = yield from _step_towards(errand, target, _may_leave(errand, target))
        if not went:
            break
        acted = True
    if not acted:
        raise Skipped(f"{errand.name} can get no nearer, and has no attack worth making")


def _may_leave(errand: Errand, target: Target) -> bool:
    return target == SCREEN and errand.view.seat != ALIEN


def _to_post(errand: Errand, piece: Piece) -> str | None:
    post = targeting.best_post(errand.state, piece)
    return f"move {square_name(post.square)}" if post and post.steps else None
