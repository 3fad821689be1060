"""Choosing a deck: a printed one, or a player's own list."""

from collections import Counter
from collections.abc import Sequence

from engine.core.chance import Value
from engine.core.errors import Illegal
from engine.kit.decklists import offer, ready_deck
from engine.squads.orders.language import Order, Verb
from engine.squads.rules.pack import Pack

COPY_FACTOR = 2
"""A list may hold this many times the printed copies of a card."""
NICKNAMES = {"space marines": "marines", "chaos space marines": "chaos", "orcs": "orks"}


class DeckList:
    """A list as it grows, so that each fault is found at the line that causes it."""

    def __init__(self, pack: Pack, orders: Sequence[Order] = ()) -> None:
        self.pack = pack
        self.races = list(pack.races.values())
        self.named = False
        self.cards = Counter[str]()
        for order in orders:
            self.read(order)

    def read(self, order: Order) -> None:
        if order.verb is Verb.ENTRY:
            self.add(*order.cards[0])
        elif order.verb is Verb.DECK:
            self.name(" ".join(order.words))
        elif order.verb is not Verb.END:
            raise Illegal(f"the decks are chosen first: {offer(self.pack.races)}")

    def name(self, typed: str) -> None:
        name = ready_deck(self.pack.races, NICKNAMES.get(typed, typed))
        if self.pack.races[name] not in self.races:
            raise Illegal(f"a deck has one race, and the lines above are {self.races[0].name}")
        self.races, self.named = [self.pack.races[name]], True

    def add(self, copies: int, typed: str) -> None:
        name = self.pack.names.find(typed.replace(" and ", " "))
        if not copies:
            return
        races = [race for race in self.races if name in race.designs]
        if not races:
            so_far = " or ".join(race.name for race in self.races)
            raise Illegal(f"a deck has one race, and {name} is not a card of the {so_far}")
        self.cards[name] += copies
        limits = [COPY_FACTOR * race.designs[name].copies for race in races]
        if self.cards[name] > max(limits):
            raise Illegal(
                f"a deck may hold {max(limits)} copies of {name}, twice the printed number, "
                f"and this makes {self.cards[name]}"
            )
        self.races = [r for r, most in zip(races, limits, strict=True) if self.cards[name] <= most]
        if self.cards.total() > self.pack.sizes[-1]:
            raise Illegal(f"{self._size}, and this line makes {self.cards.total()}")

    @property
    def _size(self) -> str:
        least, most = self.pack.sizes[0], self.pack.sizes[-1]
        return f"a deck has {least}{f' to {most}' if most > least else ''} cards"

    def payloads(self) -> tuple[Value, ...]:
        if not (self.cards or self.named):
            raise Illegal(f"no deck is chosen: {offer(self.pack.races)}")
        race = self.races[0]
        cards = [name for name in race.designs for _ in range(self.cards[name])] or race.printed
        if len(cards) not in self.pack.sizes:
            raise Illegal(f"{self._size}, and the list ends with only {len(cards)}")
        padding = [""] * (self.pack.sizes[-1] - len(cards))
        return [race.name, len(cards), cards == race.printed], *cards, *padding


def check(pack: Pack, sealed: Sequence[Value]) -> None:
    deck = DeckList(pack)
    match sealed:
        case [[str(race), int(), bool()], *cards] if all(isinstance(c, str) for c in cards):
            deck.name(race)
            for name, copies in Counter(filter(None, cards)).items():
                deck.add(copies, name)
            if deck.payloads() == tuple(sealed):
                return
    raise Illegal("that is not a deck list")
