"""Orders that no die could make legal."""

import re

from engine.core.errors import Illegal, Skipped
from engine.core.game import Action, Batch
from engine.core.grid import square_name
from engine.crusade.orders.context import find
from engine.crusade.orders.language import GROUPS, Command, Order, Request, Step, Summons
from engine.crusade.orders.vocabulary import hand, own_ids
from engine.crusade.rules import standing_orders
from engine.crusade.rules.model.board import SIZE
from engine.crusade.rules.model.figures import ALIEN
from engine.crusade.rules.model.state import State


def vet(state: State, seat: str, order: Order, batch: Batch[State, Order]) -> None:
    if isinstance(order, Command):
        _check_command(state, seat, order)
        if not order.if_able and any(map(_reinforces, batch.orders[: batch.index])):
            raise Illegal("reinforcements come last, so no figure may act after them")
    elif isinstance(order, Summons):
        if seat != ALIEN:
            raise Illegal("only the Alien has reinforcements")
        _check_step(state, Step("goto", order.near))
    elif isinstance(order, Request) and not state.mustering:
        card = order.words[0]
        if order.verb not in ("play", *standing_orders.RULES):
            raise Illegal("weapons and cards are chosen only by a squad, before the first turn")
        if order.verb == "play" and card not in hand(state, seat):
            raise Illegal(f"you have no {card} to play")


def _reinforces(order: Order) -> bool:
    """`reinforce best` may find that nobody can come, and then closes nothing."""
    return bool(order.kinds) if isinstance(order, Summons) else order == Action("reinforce")


def _check_command(state: State, seat: str, command: Command) -> None:
    named = [name for name in command.who if name not in GROUPS]
    for name in (*named, *(command.condition or ())[:1]):
        if not _may_appear(state, name):
            raise Illegal(f"there is no {name} in play")
    for name in named:
        if not re.fullmatch(own_ids(seat), name.lower()):
            raise Illegal(f"{name} is not yours")
    for step in () if command.if_able else command.steps:
        _check_step(state, step)


def _check_step(state: State, step: Step) -> None:
    target = step.target
    if isinstance(target, str):
        if target.isupper() and not any(_may_appear(state, n) for n in (target, *step.more)):
            raise Illegal(f"there is no {target} in play")
    # The top left of a las-cannon's four squares need not be floor.
    elif max(target) > SIZE if step.verb == "shoot" else target not in state.board.floor:
        raise Illegal(f"{square_name(target)} is not a floor square")


def _may_appear(state: State, name: str) -> bool:
    """A blip may yet be laid, and any blip, token, event or traitor may become the next alien."""
    if name in state.unplaced:
        return True
    if re.fullmatch(r"[GOCADS]\d+", name):
        coming = (*state.pieces, *state.unplaced, *state.pending)
        ahead = int(name[1:]) - state.numbered.get(name[0], 0)
        if 0 < ahead <= len(coming) + sum(state.reserve.values()):
            return True
    try:
        find(state, state, name)
    except Skipped:
        return True
    except Illegal:
        return False
    return True
