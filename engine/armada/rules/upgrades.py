"""Upgrades: their slots, turning them face up, and using them up."""

from collections.abc import Callable, Sequence

from engine.armada.rules.model import events as e
from engine.armada.rules.model.cards import SLOTS, UPGRADES, Design
from engine.armada.rules.model.state import State, Unit
from engine.core.chance import Chance, Handle, Seat, Value
from engine.core.errors import Illegal
from engine.kit.wording import count


def check_slot(host: Unit, slot: int) -> None:
    slots = count(SLOTS[host.card.kind], "slot")
    if slot and host.room:
        raise Illegal(f"{host} has a free slot, so nothing need be replaced")
    if not slot and not host.room:
        raise Illegal(f"{host} has {slots} and no room; add 'replacing' and the card to give up")
    if slot > len(host.upgrades):
        raise Illegal(f"{host} has only {slots}")


def check_fit(card: Design, host: Unit) -> None:
    if card.kind not in UPGRADES:
        raise Illegal(f"{card.name} is no upgrade; it is played, not fitted")
    if host.card.kind not in card.fits:
        raise Illegal(f"{card.name} fits only a {card.fits[0]}, and {host} is a {host.card.kind}")


def cards_by_handle(state: State, unit: Unit, values: Sequence[Value]) -> dict[Handle, Design]:
    """All of a unit's upgrades, given the values of those that lie face down."""
    hidden = dict(zip(unit.face_down, values, strict=True))
    return {u.handle: u.card or state.pack.card(hidden[u.handle]) for u in unit.upgrades}


def turn_up(state: State, unit: Unit, handle: Handle, chance: Chance) -> Design:
    card = state.pack.card(chance.reveal(handle))
    unit.upgrades = tuple(u._replace(card=card) if u.handle == handle else u for u in unit.upgrades)
    return card


def expose(
    state: State, unit: Unit, handles: Value, chance: Chance, challenger: Seat | None = None
) -> list[e.Event]:
    """`handles` is an answer from the log, which may be forged."""
    named = [h for h in unit.face_down if isinstance(handles, list) and h in handles]
    cards = [turn_up(state, unit, handle, chance) for handle in named]
    return [e.Exposed(unit.copy(), card, challenger) for card in cards]


def expose_matching(
    state: State, unit: Unit, matches: Callable[[Design], bool], chance: Chance
) -> list[e.Event]:
    hidden = unit.face_down

    def matching(values: Sequence[Value]) -> list[Handle]:
        return [
            h for h, value in zip(hidden, values, strict=True) if matches(state.pack.card(value))
        ]

    return expose(state, unit, chance.decide(matching, hidden), chance) if hidden else []


def use(unit: Unit, handle: Handle, card: Design) -> list[e.Event]:
    """Spend one use of a face-up scanner or drive. The last destroys it."""
    worn = [u._replace(used=u.used + (u.handle == handle)) for u in unit.upgrades]
    unit.upgrades = tuple(u for u in worn if u.handle != handle or u.used < card.uses)
    return [e.Lost(unit.copy(), card, burnt_out=True)] if len(unit.upgrades) < len(worn) else []
