"""The legal orders, as a player is offered them."""

from engine.core.game import Option, View
from engine.crusade.legal import legal_actions
from engine.crusade.orders import spell
from engine.crusade.state import State


def options(view: View[State]) -> list[Option]:
    orders = map(spell, legal_actions(view.state, view.seat))
    return [Option(order, order.split(" ")[0], routine=True) for order in orders]
