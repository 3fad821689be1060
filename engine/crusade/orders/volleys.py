"""The `shoot` step of a line: how many shots it is, and where each is aimed."""

from collections.abc import Callable, Iterator, Sequence

from engine.core.errors import Illegal, Moot, Skipped
from engine.core.game import Action
from engine.core.grid import square_name
from engine.crusade.orders import targeting
from engine.crusade.orders.context import Doing, OrderContext
from engine.crusade.orders.language import (
    BEST,
    SELECTORS,
    Step,
)
from engine.crusade.rules import fields_of_fire, shooting
from engine.crusade.rules.fields_of_fire import Aim
from engine.crusade.rules.model.state import Piece
from engine.crusade.rules.model.weapons import WEAPONS, Pattern

_AT_FIGURES = (Pattern.SINGLE, Pattern.SHARED, Pattern.MIND)
_MOST_SHOTS = 6


def _fire(context: OrderContext, choose: Callable[[Piece], Aim | None]) -> Doing:
    def deed(piece: Piece) -> str | None:
        aim = choose(piece)
        return aim and aim.order(piece).partition(" ")[2]

    return context.do(deed)


def shoot(context: OrderContext, step: Step, later: Sequence[Step]) -> Iterator[Action]:
    piece, target = context.piece, step.target
    weapon = step.using or "".join(piece.weapons[:1])
    if target in ("", *SELECTORS):
        # Shots are kept for a later `shoot` on the same line, as when they straddle a move.
        kept = any(other.verb == "shoot" for other in later)
        yield from _shoot_freely(context, step, step.times or (1 if kept else _MOST_SHOTS))
    elif not weapon:
        until = " until it is revealed" if piece.is_blip else ""
        raise Illegal(f"{piece.id} has nothing to shoot with{until}")
    elif not isinstance(target, str) or target in fields_of_fire.DIRECTIONS:
        yield from _shoot_place(context, step, weapon)
    elif WEAPONS[weapon].pattern is Pattern.SHARED and not step.until_dead:
        names = [context.find(n).id for n in (target, *step.more) if context.lives(n)]
        listed = " ".join(names or [context.find(target).id])
        yield from _fire(context, lambda _: Aim(weapon, listed))
    else:
        names = [target, *step.more]
        for name in names:
            if context.lives(name) or not any(map(context.lives, names)):
                yield from _shoot_figure(context, step, weapon, name)
                if not any(map(context.lives, names)):
                    break


def _shoot_freely(context: OrderContext, step: Step, shots: int) -> Iterator[Action]:
    state, marked = context.state, list[Piece]()

    def choose(piece: Piece) -> Aim | None:
        at = None
        if step.target != BEST or step.until_dead:
            at = marked[0] if marked else targeting.nearest_in_reach(state, piece, step.using)
        if step.until_dead and at:
            marked[:] = [at]
        aims = targeting.safe_shots(state, piece, step.using, at)
        return next((aim for aim in aims if shots > 1 or not aim.twice), None)

    for shot in range(shots):
        if not context.lives(context.name) or (marked and not context.lives(marked[0].id)):
            return
        if not (yield from _fire(context, choose)):
            if shot:
                return
            raise Skipped(_why_no_shot(context, step.using))


def _why_no_shot(context: OrderContext, using: str, at: Piece | None = None) -> str:
    state, piece = context.state, context.piece
    if not (weapon := using or "".join(shooting.weapons_of(state, piece)[:1])):
        return f"{piece.id} has nothing to shoot with"
    if cause := shooting.why_not_fire(state, piece, weapon):
        return cause
    if at and any(aim.twice for aim in targeting.safe_shots(state, piece, using, at)):
        return f"only a double shot could hurt {at.id}: '{piece.id} shoot {at.id} twice'"
    for aim in fields_of_fire.aims_with(state, piece, weapon):
        friends = targeting.endangered(state, piece, aim)
        caught = targeting.victims(state, piece, aim)
        if friends and (at in caught if at else len(caught) > len(friends)):
            return f"the shot would catch {friends[0].id}; '{aim.order(piece)}' fires anyway"
    return f"{piece.id} has no shot that could hurt {at.id if at else 'an enemy'}"


def _shoot_place(context: OrderContext, step: Step, weapon: str) -> Iterator[Action]:
    state, target, pattern = context.state, step.target, WEAPONS[weapon].pattern
    if pattern in _AT_FIGURES and not isinstance(target, str):
        if not (name := state.at.get(target) or context.batch.start.at.get(target)):
            raise Illegal(f"there is nobody at {square_name(target)}")
        yield from _shoot_figure(context, step, weapon, name)
        return
    aim = Aim(weapon, target, step.times == 2 and pattern is Pattern.BLOCK)
    for _ in range(1 if aim.twice else step.times or 1):
        covered = fields_of_fire.area(state, context.piece, aim)
        fallen = [n for at in covered if (n := context.batch.start.at.get(at)) not in state.pieces]
        caught = targeting.victims(state, context.piece, aim)
        if any(fallen) and not any(fields_of_fire.is_foe(state, context.piece, p) for p in caught):
            raise Moot(f"no enemy is left at {aim.place}")
        yield from _fire(context, lambda _: aim)


def _shoot_figure(context: OrderContext, step: Step, weapon: str, name: str) -> Iterator[Action]:
    state, other = context.state, context.find(name)
    direct = WEAPONS[weapon].pattern in _AT_FIGURES
    doubled = step.times == 2 and WEAPONS[weapon].pattern is Pattern.BLOCK

    def choose(piece: Piece) -> Aim | None:
        aims = targeting.safe_shots(state, piece, step.using, other)
        asked = [aim for aim in aims if step.until_dead or aim.twice == doubled]
        free = state.version.doubles_at_need and not step.times
        return next(iter(asked or (aims if free else ())), None)

    for shot in range(_MOST_SHOTS if step.until_dead else 1 if doubled else step.times or 1):
        if not (context.lives(name) and context.lives(context.name)):
            return
        if direct and not step.until_dead and not context.command.is_group:
            yield from _fire(context, lambda _: Aim(weapon, other.id))
        elif not (yield from _fire(context, choose)):
            if shot:
                return
            raise Skipped(_why_no_shot(context, step.using, other))
