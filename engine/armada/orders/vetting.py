"""Orders that no secret could make legal, judged from the position as the mail began."""

from collections import Counter
from collections.abc import Sequence
from itertools import filterfalse

from engine.armada.orders.language import UNIT_ID, Order, Verb
from engine.armada.orders.naming import card_held, card_meant
from engine.armada.orders.volleys import named_targets
from engine.armada.rules.deployment import find_unit
from engine.armada.rules.knowledge import hand_of, own_side
from engine.armada.rules.model.cards import Does
from engine.armada.rules.model.state import Side, State
from engine.core.errors import Illegal
from engine.core.game import View
from engine.core.names import Names
from engine.kit.card_names import ALL

TURN_OVER = "the line before has ended your turn; 'advance' and 'redraw' come last"


def vet(view: View[State], order: Order, earlier: Sequence[Order]) -> None:
    if not view.state.turn or order.casual or order.verb is Verb.END:
        return
    verbs = {line.verb for line in earlier}
    any_time = order.verb is Verb.STANDING or may_come_late(view.state, order)
    if verbs & {Verb.ADVANCE, Verb.REDRAW, Verb.END} and not any_time:
        raise Illegal(TURN_OVER)
    if order.verb in (Verb.DECK, Verb.ENTRY):
        raise Illegal("your deck is already chosen")
    played = bool(verbs & {Verb.PLAY, Verb.ADVANCE})
    hosts = [name.upper() for name in order.targets if UNIT_ID.fullmatch(name)]
    units = [*order.units, *(name.upper() for name in order.names if UNIT_ID.fullmatch(name))]
    for name in hosts if order.verb is Verb.FIT else units:
        if not (played and is_yet_to_come(own_side(view), name)):
            find_unit(own_side(view), name)
    if order.verb in (Verb.ATTACK, Verb.JOIN):
        if planet := next((name for name in units if name[1] == "P"), None):
            raise Illegal(f"{planet} is a planet, and only ships attack")
        named_targets(view, order, view.state)
        ships = view.state.pack.designs if played else (s.card.name for s in own_side(view).ships)
        names = Names(ships)
        for typed in filterfalse(UNIT_ID.fullmatch, order.names):
            names.find(typed, "you have no ship called")
    if order.verb in (Verb.PLAY, Verb.FIT, Verb.KEEP):
        _check_cards(view, order, played)


def may_come_late(state: State, order: Order) -> bool:
    """After the line that ended the turn it does nothing more, and is no fault."""
    return order.verb is Verb.END or (order.verb is Verb.KEEP and state.version.keep_binds_the_mail)


def is_yet_to_come(side: Side, name: str) -> bool:
    given = side.settled if name[1] == "P" else side.launched
    return name[0] == side.seat[0].upper() and int(name[1:].lstrip("P")) > given


def _check_cards(view: View[State], order: Order, played: bool) -> None:
    """An anomaly in an earlier line may have brought any card to the hand."""
    effects = {card.effect.does for card in hand_of(view).values() if card.effect}
    any_card = order.verb is Verb.KEEP or (played and effects & {Does.DRAW, Does.RECALL})
    for typed in order.names:
        if typed != ALL and not (any_card and card_meant(view, typed, view.state)):
            card_held(view, typed, view.state)
        any_card = any_card or effects & {Does.DRAW, Does.RECALL}


def check_kept(view: View[State], orders: Sequence[Order]) -> None:
    played, kept = (
        Counter(
            card_meant(view, name, view.state) for o in orders if o.verb is verb for name in o.names
        )
        for verb in (Verb.PLAY, Verb.KEEP)
    )
    for card, held in Counter(hand_of(view).values()).items():
        if kept[card] and played[card] >= held:
            raise Illegal(f"one line plays {card.name}, and another keeps it")
