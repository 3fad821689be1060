"""Choosing a deck within the credit limit: a ready one, or a player's own list."""

from collections import Counter
from collections.abc import Sequence

from engine.armada.rules.model.cards import FIELD
from engine.armada.rules.model.pack import Pack
from engine.armada.rules.model.state import State
from engine.core.chance import Value
from engine.core.errors import Illegal
from engine.kit.decklists import Entry


def tot_up(state: State, entries: Sequence[Entry], read: int) -> Counter[str]:
    """The first lines of a list. A fault is raised at the line that causes it."""
    pack, cards = state.pack, Counter[str]()
    for copies, typed in entries[:read]:
        so_far = f"{pack.price(cards.elements())} of the {state.credits} credits"
        try:
            pack.add(cards, copies, typed)
        except Illegal as error:
            raise Illegal(f"{error} (the lines above come to {so_far})") from None
    if cards.total() > pack.deck_size:
        raise Illegal(f"a deck has {pack.deck_size} cards, and this line makes {cards.total()}")
    if (price := pack.price(cards.elements())) > state.credits:
        whole = cards.copy()
        for copies, typed in entries[read:]:
            if name := pack.names.get(typed):
                whole[name] += copies
        total = pack.price(whole.elements())
        raise Illegal(
            f"this line brings the deck to {price} credits, and the limit is {state.credits}; "
            f"the whole list costs {total}, which is {total - state.credits} too much"
            + _saving(pack, whole, total - state.credits)
        )
    return cards


def complete(state: State, entries: Sequence[Entry]) -> tuple[str, ...]:
    pack, cards = state.pack, tot_up(state, entries, len(entries))
    if cards.total() < pack.deck_size:
        raise Illegal(
            f"a deck has {pack.deck_size} cards, and the list ends with only {cards.total()}, "
            f"for {pack.price(cards.elements())} of the {state.credits} credits"
        )
    return pack.in_order(cards)


def _saving(pack: Pack, cards: Counter[str], excess: int) -> str:
    """The smallest exchange that saves enough, or failing that the one that saves most."""
    swaps = [
        (n * (dear.credits - cheap.credits), n, dear, cheap)
        for dear in map(pack.card, cards)
        for cheap in pack.designs.values()
        if cheap.kind not in FIELD and cheap.credits < dear.credits
        for n in range(1, min(cards[dear.name], pack.copies - cards[cheap.name]) + 1)
    ]
    if not swaps:
        return ""
    saved, n, dear, cheap = min(
        swaps, key=lambda s: (max(excess - s[0], 0), s[2].kind is not s[3].kind, s[1], s[0])
    )
    return f". Taking {n} {cheap.name} in place of {n} {dear.name} would save {saved}"


def check(state: State, sealed: Sequence[Value]) -> None:
    if sealed and all(isinstance(value, str) for value in sealed):
        name, *cards = sealed
        entries = [Entry(copies, card) for card, copies in Counter(cards).items()]
        if tuple(cards) == (state.pack.ready.get(name) if name else complete(state, entries)):
            return
    raise Illegal("that is not a deck list")
