"""The position as a table of cards, against the stars."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from engine.armada.report.status import turn_name
from engine.armada.report.wording import rules_of
from engine.armada.rules.knowledge import attack_of, card_of, defence_of, hand_ids, hand_of
from engine.armada.rules.model import events as e
from engine.armada.rules.model.cards import DAMAGE, UPGRADES, Design, Kind, figures
from engine.armada.rules.model.state import SEATS, Side, State, Unit, Upgrade
from engine.core.cards import Backdrop, Card, Emblem, Row, Tabletop
from engine.core.game import View

_EMBLEMS = {
    Kind.PLANET: Emblem.PLANET,
    Kind.ANOMALY: Emblem.ANOMALY,
    Kind.SHIP: Emblem.SMALL_SHIP,
    Kind.WEAPON: Emblem.GUN,
    Kind.SHIELD: Emblem.SHIELD,
    Kind.SCANNER: Emblem.SCANNER,
    Kind.DRIVE: Emblem.DRIVE,
}
_COLUMNS = tuple(damage.title() for damage in DAMAGE)
_FIGURES = {Kind.SHIP: "attack/defence", Kind.PLANET: "defence"}
_LARGE = 4
"""A ship that costs this many resources is drawn as a large one."""


def draw(view: View[State], events: Sequence[e.Event]) -> Tabletop:
    state = view.state
    title = f"{state.pack.title}, {turn_name(state)}"
    if not state.turn:
        return Tabletop(title, (_ready_decks(state),), Backdrop.STARS)
    near = state.sides[view.seat or SEATS[0]]
    far, events = state.enemy(near.seat), _lately(events)
    zones = [_home(view, far, events), _fleet(view, far, events)]
    zones += [_fleet(view, near, events), _home(view, near, events)]
    # The other hands are known only once the game is over.
    if all(card in view.known for card in far.hand):
        zones.insert(0, _hand(view, far, events))
    if all(card in view.known for card in near.hand):
        zones.append(_hand(view, near, events))
    return Tabletop(title, tuple(zones), Backdrop.STARS)


def _lately(events: Sequence[e.Event]) -> Sequence[e.Event]:
    """Only this turn and the last are marked, however long the story that is told."""
    turns = [n for n, event in enumerate(events) if isinstance(event, e.TurnBegan)]
    return events[turns[-2] :] if len(turns) > 1 else events


def _ready_decks(state: State) -> Row:
    cards = []
    for name, deck in state.pack.ready.items():
        stats = (("Credits", str(state.pack.price(deck))),)
        common = Counter(deck).most_common(4)
        text = (*(f"{copies} {card}" for card, copies in common), "and more")
        cards.append(Card(name.title(), name, "Deck", Emblem.LARGE_SHIP, None, stats, text))
    return Row("The ready decks", tuple(cards))


def _face(card: Design, side: Side, used: int = 0) -> Card:
    large = card.kind is Kind.SHIP and sum(card.cost.values()) >= _LARGE
    emblem = Emblem.LARGE_SHIP if large else _EMBLEMS[card.kind]
    stats = _stats(card)
    lines = [x for x in rules_of(card, used) if not (stats and x.startswith(("attack", "defence")))]
    text = tuple(line[0].upper() + line[1:] for line in lines)
    return Card(card.name, "", card.kind.title(), emblem, SEATS.index(side.seat), stats, text)


def _stats(card: Design) -> tuple[tuple[str, str], ...]:
    """A line for each type of damage, so that cards side by side can be compared at a glance."""
    if card.kind is Kind.SHIP:
        return tuple((d.title(), f"{card.attack[d] or '-'}/{card.defence[d]}") for d in DAMAGE)
    if card.kind is not Kind.PLANET:
        return ()
    return tuple((damage.title(), str(card.defence[damage])) for damage in DAMAGE)


def _upgrade(view: View[State], upgrade: Upgrade, side: Side) -> Card:
    if not (card := card_of(view, upgrade)):
        return Card(side=SEATS.index(side.seat))
    return replace(_face(card, side, upgrade.used), badges=() if upgrade.card else ("face down",))


def _unit(view: View[State], unit: Unit, side: Side, events: Sequence[e.Event]) -> Card:
    """Its figures count every upgrade that the view knows."""
    state = view.state
    fitted = replace(unit.card, attack=attack_of(view, unit), defence=defence_of(view, unit))
    next_turn = state.turn + (side is not state.mover)
    badges = ("resting",) if unit.rests_until >= next_turn else ()
    changes = (e.Deployed, e.Fitted, e.Exposed)
    return replace(
        _face(fitted, side),
        id=unit.id,
        kind="",
        text=(figures(fitted.yields),) if fitted.kind is Kind.PLANET else (),
        badges=("has attacked",) if unit.attacked == state.turn else badges,
        attached=tuple(_upgrade(view, upgrade, side) for upgrade in unit.upgrades),
        fresh=any(isinstance(event, changes) and event.unit.id == unit.id for event in events),
    )


def _cards(view: View[State], side: Side, kind: Kind, events: Sequence[e.Event]) -> list[Card]:
    fallen = [
        replace(
            _face(event.unit.card, side), id=event.unit.id, fallen=True, kind="", stats=(), text=()
        )
        for event in events
        if isinstance(event, e.Destroyed)
        and event.seat == side.seat
        and event.unit.card.kind is kind
    ]
    return [*(_unit(view, u, side, events) for u in side.units if u.card.kind is kind), *fallen]


def _whose(view: View[State], side: Side) -> str:
    return "Your" if side.seat == view.seat else f"{side}'s"


def _fleet(view: View[State], side: Side, events: Sequence[e.Event]) -> Row:
    title = f"{_whose(view, side)} ships (attack/defence)"
    return Row(title, tuple(_cards(view, side, Kind.SHIP, events)), _COLUMNS)


def _home(view: View[State], side: Side, events: Sequence[e.Event]) -> Row:
    player = Card(
        str(side),
        side.seat,
        "",
        Emblem.LEADER,
        SEATS.index(side.seat),
        (("Hit points", str(side.hit_points)),),
        (f"{len(side.hand)} in hand", f"{len(side.deck)} in the deck"),
    )
    planets = _cards(view, side, Kind.PLANET, events)
    title = f"{_whose(view, side)} {'planets (yield, defence)' if planets else 'base'}"
    return Row(title, (player, *planets), _COLUMNS)


def _hand(view: View[State], side: Side, events: Sequence[e.Event]) -> Row:
    hand = hand_of(replace(view, seat=side.seat))
    ids = hand_ids(view) if side.seat == view.seat else {}
    drawn = {hand.get(h) for event in events if isinstance(event, e.Drew) for h in event.cards}
    cards = []
    for card, copies in Counter(hand.values()).items():
        face = _face(card, side)
        if card.kind in _FIGURES:
            face = replace(face, kind=f"{face.kind}: {_FIGURES[card.kind]}")
        cost = (f"Costs {figures(card.cost)}",) if card.kind in (Kind.SHIP, *UPGRADES) else ()
        text = (*cost, *face.text)
        name = ids.get(card, "")
        cards.append(replace(face, id=name, text=text, count=copies, fresh=card in drawn))
    return Row(f"{_whose(view, side)} hand", tuple(cards))
