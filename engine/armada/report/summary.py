"""What some events came to, for one reader."""

from collections.abc import Iterator, Sequence

from engine.armada.rules.model import events as e
from engine.armada.rules.model.state import SEATS, State, Unit
from engine.core.game import View
from engine.kit.summaries import MOST_NAMED, called, several
from engine.kit.wording import count, listed


def summary(view: View[State], events: Sequence[e.Event]) -> list[str]:
    return [*_fighting(view, events), *_building(view, events)][:3] or [*_lull(view, events)][-2:]


def _cards(units: Sequence[Unit]) -> str:
    """Such as "R1 and RP2", or "2 ships and 3 planets"."""
    if len(units) <= MOST_NAMED:
        return several(units, "card")
    ships = sum(unit.is_ship for unit in units)
    kinds = {"ship": ships, "planet": len(units) - ships}
    return listed(count(number, kind) for kind, number in kinds.items() if number)


def _fighting(view: View[State], events: Sequence[e.Event]) -> Iterator[str]:
    for seat in sorted(SEATS, key=lambda seat: seat != view.seat):
        who = called(seat, view.seat)
        changes = [x for x in events if isinstance(x, e.HitPoints) and x.seat == seat]
        if change := sum(x.change for x in changes):
            verb = "lost" if change < 0 else "regained"
            yield f"{who} {verb} {count(abs(change), 'hit point')}."
        if lost := [x.unit for x in events if isinstance(x, e.Destroyed) and x.seat == seat]:
            yield f"{who} lost {_cards(lost)}."
    for event in events:
        if isinstance(event, e.Anomaly):
            yield f"{called(event.seat, view.seat)} played {event.card.name}."
    gone = {event.unit.id for event in events if isinstance(event, e.Destroyed)}
    targets = {event.target for event in events if isinstance(event, e.Attacked)}
    # A card also declares its defence against an anomaly, which is no attack.
    attacked = {
        x.unit.id: x.unit
        for x in events
        if isinstance(x, e.Escaped) or (isinstance(x, e.Defended) and str(x.unit) in targets)
    }
    if spared := [unit for name, unit in attacked.items() if name not in gone]:
        yield f"{_cards(spared)} survived an attack."


def _building(view: View[State], events: Sequence[e.Event]) -> Iterator[str]:
    for seat in sorted(SEATS, key=lambda seat: seat == view.seat):
        who = called(seat, view.seat)
        new = [x.unit for x in events if isinstance(x, e.Deployed) and x.seat == seat]
        if ships := [unit for unit in new if unit.is_ship]:
            yield f"{who} launched {several(ships, 'ship')}."
        hosts = {x.unit.id: x.unit for x in events if isinstance(x, e.Fitted) and x.seat == seat}
        if hosts:
            yield f"{who} upgraded {_cards([*hosts.values()])}."
        if planets := [unit for unit in new if not unit.is_ship]:
            yield f"{who} settled {several(planets, 'planet')}."


def _lull(view: View[State], events: Sequence[e.Event]) -> Iterator[str]:
    for event in events:
        match event:
            case e.DeckChosen(seat):
                yield f"{called(seat, view.seat)} chose a deck."
            case e.Discarded(seat, cards):
                yield f"{called(seat, view.seat)} threw away {count(len(cards), 'card')}."
            case e.TurnBegan(seat, number):
                yield f"{called(seat, view.seat)} began turn {number}."
            case e.Scanned(unit, _, found):
                yield f"{unit.id} scanned, and found {count(found, 'upgrade')}."
            case e.Attacked(unit):
                yield f"{unit.id} joined an attack."
            case e.Instructed(seat) if seat == view.seat:
                yield "You changed a standing order."
            case e.Ended():
                yield "The game is over."
