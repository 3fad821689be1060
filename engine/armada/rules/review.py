"""Why a new game should not use a pack. A save is not asked, so this may grow stricter."""

from collections.abc import Iterator

from engine.armada.rules.model.cards import RESOURCES, Kind
from engine.armada.rules.model.pack import Pack
from engine.core.errors import Fault


def review(pack: Pack) -> Iterator[Fault]:
    for name, names in pack.ready.items():
        cards = [pack.designs[card] for card in names]
        if not any(card.kind is Kind.SHIP for card in cards):
            yield Fault(("decks",), f"the {name} deck has no ship, and only ships attack")
        elif not any(any(card.attack.values()) for card in cards):
            yield Fault(("decks",), f"the {name} deck has no card that does any damage")
    planets = [card for card in pack.designs.values() if card.in_field]
    for resource in RESOURCES:
        if not any(planet.yields[resource] for planet in planets):
            for index, card in enumerate(pack.designs.values()):
                if card.cost[resource]:
                    cause = f"cost: {card.name} needs {resource}, which no planet yields"
                    yield Fault(("cards", index, "cost"), cause)
