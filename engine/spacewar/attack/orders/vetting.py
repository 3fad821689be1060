"""Orders that no duel could make legal."""

from engine.core.errors import Illegal
from engine.core.game import Batch, View
from engine.core.grid import square_name
from engine.spacewar.attack.orders.parsing import Order, SetupRequest, Turn
from engine.spacewar.attack.rules import legal, turns
from engine.spacewar.attack.rules.legal import ATTACK, MOVE, Deed
from engine.spacewar.attack.rules.state import State
from engine.spacewar.pack import Ability


def vet(view: View[State], order: Order, batch: Batch[State, Order]) -> None:
    """A preview reaches the first attack or look, so only what follows that is left."""
    if isinstance(order, SetupRequest):
        turns.check_setting_up(view.state, view.seat)
        return
    earlier = (each for each in batch.orders[: batch.index] if isinstance(each, Turn))
    done = [deed for each in earlier for deed in each.deeds]
    for deed in order.deeds:
        legal.check_turn(view.state, view.seat)
        if struck := [each for each in done if each.word != MOVE]:
            if deed.word != ATTACK or len(struck) > _further_duels(view, struck[0], done):
                raise Illegal(f"'{struck[-1]}' ends your turn, so '{deed}' cannot follow it")
            if view.state.owner(deed.target) in (None, view.seat):
                raise Illegal(f"there is no enemy card at {square_name(deed.target)}")
        done.append(deed)


def _further_duels(view: View[State], first: Deed, done: list[Deed]) -> int:
    """The most that could follow from winning the first."""
    if first.word != ATTACK:
        return 0
    if view.state.extras:
        return len(view.state.extras) - 1
    origin = first.origin
    for move in reversed(done[: done.index(first)]):
        origin = move.origin if move.target == origin else origin
    return max(
        legal.has(view, card, Ability.AREA) + legal.has(view, card, Ability.BERSERKER)
        for card in ([origin] if origin else view.state.army(view.seat))
    )
