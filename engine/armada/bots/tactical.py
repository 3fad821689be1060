"""A player that plans its turn from its view, and looks again whenever it has learned something."""

from random import Random

from engine.armada import legal
from engine.armada.bots.gunnery import Shot, bombard, idle, pair_off
from engine.armada.bots.hulls import Hull
from engine.armada.bots.omens import closing_anomalies, opening_anomaly
from engine.armada.bots.shipyard import Shipyard
from engine.armada.cards import Kind
from engine.armada.knowledge import enemy_side, hand_of
from engine.armada.state import FULL_HAND, State
from engine.armada.wording import spelt
from engine.core.game import END, View


def tactical(view: View[State], generator: Random, face_up: bool = False) -> str:
    """The whole turn, unless an anomaly, a scan or an attack in doubt may change the rest."""
    if not view.state.turn:
        return f"deck {generator.choice(list(view.state.pack.ready))}"
    if _stuck(view):
        return "redraw"
    if anomaly := opening_anomaly(view):
        return f"play {spelt(anomaly.name)}"
    yard = Shipyard(view, face_up)
    yard.build()
    shots = pair_off(yard.ships, yard.targets)
    if any(shot.target.unknown for shot in shots) and (scan := _scan(yard)):
        return "\n".join([*yard.orders, scan])
    if doubtful := [shot for shot in shots if not shot.sure]:
        # First, while the other ships are still free to try again.
        return "\n".join([*yard.orders, doubtful[0].order])
    closing = [f"play {spelt(card.name)}" for card in closing_anomalies(yard.hand)]
    return "\n".join([*yard.orders, *_attacks(yard, shots), *closing, END])


def _stuck(view: View[State]) -> bool:
    """A hand that draws next to nothing, and holds no planet to pay for it next turn."""
    hand = hand_of(view).values()
    clogged = len(hand) >= FULL_HAND - 1 and all(card.kind is not Kind.PLANET for card in hand)
    return clogged and legal.may_redraw(view)


def _attacks(yard: Shipyard, shots: list[Shot]) -> list[str]:
    orders = [shot.order for shot in shots]
    if len(shots) == len(yard.targets):
        enemy = enemy_side(yard.view)
        planets = [Hull.seen(yard.view, planet) for planet in enemy.planets]
        orders += bombard(idle(yard.ships, shots), planets, enemy)
    return orders


def _scan(yard: Shipyard) -> str | None:
    """A used scanner goes only with cards to play, or it would look twice at the same ships."""
    for unit, upgrade, card in legal.scanners(yard.view):
        if (yard.orders or not upgrade.used) and (unit.id, card) not in yard.scrapped:
            return f"{unit.id} scan with {spelt(card.name)}"
    return None
