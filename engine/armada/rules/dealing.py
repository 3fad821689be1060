"""Dealing the field deck, and drawing and discarding cards."""

from collections.abc import Sequence

from engine.armada.rules.model import events as e
from engine.armada.rules.model.cards import Kind
from engine.armada.rules.model.state import FULL_HAND, Side, State
from engine.core.chance import Chance, Value
from engine.kit import piles

_MOST_DEALS = 50
"""A pack with very few planets must not fill the log with redeals."""


def deal(state: State, chance: Chance) -> list[e.Event]:
    """Share out the field deck, shuffle it into the decks, and draw hands that hold a planet."""
    pack = state.pack

    def has_planet(hand: Sequence[Value]) -> bool:
        return any(pack.card(value).kind is Kind.PLANET for value in hand)

    field = chance.shuffle(pack.field_deck)
    share = len(field) // len(state.sides)
    events: list[e.Event] = [e.Dealt(share)]
    for place, side in enumerate(state.sides.values()):
        ready = pack.ready.get(state.ready_decks.get(side.seat, ""), ())
        side.deck = chance.shuffle(ready, [*field[place * share :][:share], *side.listed[1:]])
        for _ in range(_MOST_DEALS):
            if chance.decide(has_planet, side.deck[:FULL_HAND]):
                break
            side.deck = chance.shuffle(handles=side.deck)
        events += refill(side, chance)
    return events


def draw(side: Side, cards: int, chance: Chance) -> list[e.Event]:
    drawn = piles.draw(side.deck, side.hand, cards, side.seat, chance)
    return [e.Drew(side.seat, drawn)] if drawn else []


def refill(side: Side, chance: Chance) -> list[e.Event]:
    return draw(side, FULL_HAND - len(side.hand), chance)


def discard(side: Side, cards: int) -> list[e.Event]:
    """The cards held longest go, unseen."""
    lost = piles.take(side.hand, cards)
    return [e.Discarded(side.seat, lost)] if lost else []
