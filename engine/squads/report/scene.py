"""The position as a table of cards."""

from collections.abc import Sequence
from dataclasses import replace

from engine.core.cards import Card, Emblem, Row, Tabletop
from engine.core.game import View
from engine.squads.orders.draft import hand_ids, hand_of
from engine.squads.report.status import turn_name
from engine.squads.report.wording import kind_of, rules_of
from engine.squads.rules import events as e
from engine.squads.rules.cards import Design, Kind, Range, Weapon
from engine.squads.rules.state import SEATS, Side, Stage, State, Unit
from engine.squads.rules.targeting import DECK

_EMBLEMS = {
    "dreadnought": Emblem.WALKER,
    "psyker": Emblem.PSYKER,
    "daemon": Emblem.BEAST,
    "leader": Emblem.LEADER,
    "healer": Emblem.MEDIC,
    "flyer": Emblem.FLYER,
}
_KEY = (
    "LR, MR, SR: long, medium, short range. CC: close combat. In each, all attack at once. "
    "The figure is the force: a die of that or less hits, and is the damage."
)


def draw(view: View[State], events: Sequence[e.Event]) -> Tabletop:
    state = view.state
    title = f"{state.pack.title}, {turn_name(state)}"
    if state.stage is Stage.DECKS:
        return Tabletop(title, (_printed_decks(state),))
    near = state.sides[view.seat or SEATS[1]]
    far = state.enemy(near.seat)
    events = _last_round(events)
    zones = [_squad(view, far, events), _squad(view, near, events)]
    # The other hands are known only once the game is over.
    if all(card in view.known for card in far.hand):
        zones.insert(0, _hand(view, far, events))
    if all(card in view.known for card in near.hand):
        zones.append(_hand(view, near, events))
    return Tabletop(title, tuple(zones), key=_KEY)


def _last_round(events: Sequence[e.Event]) -> Sequence[e.Event]:
    """Only the latest fighting is marked, however long the story that is told."""
    draws = [n for n, v in enumerate(events) if isinstance(v, e.Phase) and v.name == "recruitment"]
    return events[draws[-2] + 1 + len(SEATS) :] if len(draws) > 1 else events


def _printed_decks(state: State) -> Row:
    cards = []
    for race in state.pack.races.values():
        units = [card for card in race.designs.values() if card.kind is Kind.UNIT]
        common = sorted(units, key=lambda card: -card.copies)[:4]
        text = tuple(f"{card.copies} {card.name}" for card in common)
        stats = (("Cards", str(len(race.printed))),)
        cards.append(Card(race.name.title(), race.name, "Deck", Emblem.LEADER, None, stats, text))
    return Row("The printed decks", tuple(cards))


def _face(card: Design, side: Side) -> Card:
    if card.kind is Kind.UNIT:
        plain = Emblem.BEAST if side.race.name == "tyranids" else Emblem.SOLDIER
        emblem = next((_EMBLEMS[trait] for trait in _EMBLEMS if trait in card.traits), plain)
    elif card.kind is Kind.EVENT:
        emblem = Emblem.EVENT
    elif card.weapons:
        emblem = Emblem.BLADE if card.weapons[0].range is Range.CLOSE else Emblem.GUN
    else:
        emblem = Emblem.SHIELD
    stats = (("Hits", str(card.hits)),) if card.kind is Kind.UNIT else ()
    colour = SEATS.index(side.seat)
    return Card(card.name, "", kind_of(card), emblem, colour, stats, tuple(rules_of(card)))


def _unit(unit: Unit, side: Side, turn: int) -> Card:
    ready = [weapon.mount for weapon in unit.ready(turn)]
    attached = tuple(
        replace(
            _face(replace(card, users=()), side),
            badges=("resting",) if card.weapons and n not in ready else (),
        )
        for n, card in enumerate(unit.attached)
    )
    return replace(
        _face(unit.card, side),
        id=unit.id,
        kind=", ".join(unit.card.traits),
        stats=(("Hits", f"{max(unit.left, 0)}/{unit.hits}"),),
        text=tuple(rules_of(replace(unit.card, weapons=_own_weapons(unit)))),
        attached=attached,
    )


def _own_weapons(unit: Unit) -> tuple[Weapon, ...]:
    return tuple(weapon for weapon in reversed(unit.weapons) if weapon.mount is None)


def _squad(view: View[State], side: Side, events: Sequence[e.Event]) -> Row:
    turn, yours = view.state.turn, side.seat == view.seat
    fresh = [event.unit.id for event in events if isinstance(event, e.Deployed)]
    deck = Card(
        "Deck",
        DECK if view.seat and not yours else "",
        side=SEATS.index(side.seat),
        stats=(("Cards", str(len(side.deck))),),
        text=(f"{len(side.hand)} in hand", f"{len(side.discards)} discarded"),
        badges=("orders in",) if side.sealed else (),
    )
    units = [replace(_unit(unit, side, turn), fresh=unit.id in fresh) for unit in side.units]
    fallen = [
        replace(_unit(event.unit, side, turn), fallen=True, stats=(), text=(), attached=())
        for event in events
        if isinstance(event, e.Killed) and event.seat == side.seat
    ]
    title = f"{side}{' (you)' if yours else ''}: {side.race.name.title()}"
    return Row(title, (deck, *units, *fallen), columns=("Hits",))


def _hand(view: View[State], side: Side, events: Sequence[e.Event]) -> Row:
    hand, yours = hand_of(view, side.seat), side.seat == view.seat
    drawn = [card for event in events if isinstance(event, e.Drew) for card in event.cards]
    cards = []
    for name, card in hand_ids(hand).items():
        copies = [handle for handle, held in hand.items() if held is card]
        fresh = any(handle in drawn for handle in copies)
        face = replace(_face(card, side), count=len(copies), fresh=fresh)
        cards.append(replace(face, id=name) if yours else face)
    return Row("Your hand" if yours else f"{side}'s hand", tuple(cards))
