"""From the orders of one mail to actions."""

from collections.abc import Iterator

from engine.core.chance import Handle
from engine.core.errors import Illegal, Moot
from engine.core.game import END, Action, Batch, View
from engine.core.grid import square_name
from engine.core.work import ORDER_WORK, spend
from engine.spacewar.attack.orders.muster import Muster
from engine.spacewar.attack.orders.parsing import Order, SetupRequest, Turn
from engine.spacewar.attack.rules import legal, turns
from engine.spacewar.attack.rules.legal import ATTACK, Deed
from engine.spacewar.attack.rules.odds import Odds
from engine.spacewar.attack.rules.state import State


def expand(view: View[State], order: Order, batch: Batch[State, Order]) -> Iterator[Action]:
    if isinstance(order, SetupRequest):
        yield from _set_up(view, batch)
    elif batch.start.round:
        yield from _play(view, order, batch)
    elif order.deeds:
        legal.check_turn(batch.start, view.seat)
    elif batch.index == 0:
        # A lone `end` sets up. After set-up lines it must not pass the first turn as well.
        turns.check_setting_up(view.state, view.seat)
        if view.seat not in view.state.to_act:
            raise Illegal("your set-up is in, and play begins when the others' are")
        yield Muster(view).action()


def _set_up(view: View[State], batch: Batch[State, Order]) -> Iterator[Action]:
    """Each line is checked in its turn, and the last one seals them all."""
    turns.check_setting_up(view.state, view.seat)
    so_far, rest = batch.orders[: batch.index + 1], batch.orders[batch.index + 1 :]
    spend(ORDER_WORK * len(so_far))
    muster = Muster(view, [order for order in so_far if isinstance(order, SetupRequest)])
    if not any(isinstance(order, SetupRequest) for order in rest):
        yield muster.action()


def _play(view: View[State], order: Turn, batch: Batch[State, Order]) -> Iterator[Action]:
    state = view.state
    legal.check_turn(batch.start, view.seat)
    for deed in order.deeds:
        if view.seat not in state.to_act:
            if _cards(state) != _cards(batch.start):
                raise Moot("the duel ended your turn")
            raise Illegal(
                "your turn is over: it is one move and then one attack, if an enemy is in reach"
            )
        whole = _with_attacker(view, deed) if deed.word == ATTACK and not deed.origin else deed
        legal.check(state, view.seat, whole)
        yield whole.action
    if order.closes and batch.index == len(batch.orders) - 1 and view.seat in state.to_act:
        yield Action(END)


def _cards(state: State) -> set[Handle]:
    """Only a duel changes these: its loser leaves, and its winner hides again."""
    return {stand.card for stand in state.stands.values()}


def _with_attacker(view: View[State], deed: Deed) -> Deed:
    """The card that has just moved if it can attack the target, or else the likeliest to win."""
    state, target = view.state, deed.target
    if state.extras:
        return deed._replace(origin=state.extras[0].attacker)
    legal.check(state, view.seat, deed)
    able = [card for card in state.army(view.seat) if target in legal.targets(view, card)]
    if not able:
        raise Illegal(f"none of your cards is next to {square_name(target)} or can shoot at it")
    moved, odds = [square for _, square in state.moves], Odds(view)
    best = max(
        able,
        key=lambda s: (s in moved, not legal.is_general(view, s), round(odds.of(s, target), 6)),
    )
    return deed._replace(origin=best)
