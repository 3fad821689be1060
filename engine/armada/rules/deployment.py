"""Playing a card from the hand: a planet, a ship, an anomaly or an upgrade."""

from engine.armada.rules import anomalies, resources, upgrades
from engine.armada.rules.knowledge import first_copies, resources_left
from engine.armada.rules.model import events as e
from engine.armada.rules.model.cards import UPGRADES, Design, Kind
from engine.armada.rules.model.state import Side, State, Unit, Upgrade
from engine.armada.rules.moves import Do, Move
from engine.core.chance import Chance, Value
from engine.core.errors import Illegal
from engine.core.game import View


def find_unit(side: Side, name: str, whose: str = "you have") -> Unit:
    if unit := side.unit(name):
        return unit
    there = ", ".join(unit.id for unit in side.units) or "nothing"
    raise Illegal(f"{whose} no {name} in play (in play: {there})")


def check(state: State, move: Move) -> None:
    """All that the public can check. Of a face-down card, that is little."""
    if move.handle not in state.mover.hand:
        raise Illegal("that card is not in your hand")
    if move.do is not Do.HIDE:
        _check_card(state, move, move.name)
    if move.do is not Do.PLAY:
        upgrades.check_slot(find_unit(state.mover, move.unit), move.slot)


def check_secrets(view: View[State], move: Move, sealed: tuple[Value, ...]) -> None:
    if len(sealed) != (move.do is Do.HIDE):
        raise Illegal("that is not how a card is played")
    card = _check_card(view.state, move, sealed[0] if sealed else move.name)
    if first_copies(view).get(card) != move.handle:
        raise Illegal(f"that card is not your first {card.name}")
    resources.check_cost(resources_left(view), card)


def _check_card(state: State, move: Move, name: Value) -> Design:
    card = state.pack.card(name)
    if card.name not in state.pack.designs:
        raise Illegal("there is no such card")
    if move.do is not Do.PLAY:
        upgrades.check_fit(card, find_unit(state.mover, move.unit))
    elif card.kind in UPGRADES:
        raise Illegal(f"{card.name} is an upgrade; it is fitted to a ship or a planet")
    elif card.kind is Kind.PLANET and state.planet_played:
        raise Illegal("only one planet may be played in a turn")
    return card


def play(state: State, move: Move, chance: Chance) -> list[e.Event]:
    side, card = state.mover, _show_and_pay(state, move, chance)
    side.hand.remove(move.handle)
    state.last_deed = state.turn
    if card.kind is Kind.ANOMALY:
        return [e.Anomaly(side.seat, card), *anomalies.resolve(state, card, chance)]
    unit = Unit(side.next_id(card.kind), move.handle, card)
    if unit.is_ship:
        side.ships.append(unit)
        side.launched += 1
    else:
        side.planets.append(unit)
        side.settled += 1
        state.planet_played = True
        resources.gain(state, card.yields)
    return [e.Deployed(side.seat, unit.copy())]


def fit(state: State, move: Move, chance: Chance) -> list[e.Event]:
    side, host = state.mover, find_unit(state.mover, move.unit)
    if move.do is Do.HIDE:
        chance.seal([side.seat])
        state.unpriced += (move.handle,)
        upgrade = Upgrade(move.handle, state.turn)
    else:
        upgrade = Upgrade(move.handle, state.turn, _show_and_pay(state, move, chance))
    side.hand.remove(move.handle)
    state.last_deed = state.turn
    if replaced := host.upgrades[move.slot - 1] if move.slot else None:
        host.upgrades = tuple(upgrade if old is replaced else old for old in host.upgrades)
    else:
        host.upgrades += (upgrade,)
    return [e.Fitted(side.seat, host.copy(), upgrade, replaced)]


def _show_and_pay(state: State, move: Move, chance: Chance) -> Design:
    card = state.pack.card(move.name)
    resources.check_cost(state.funds, card)
    if chance.reveal(move.handle) != card.name:
        raise Illegal(f"that card is not {card.name}")
    resources.pay(state, card)
    return card
