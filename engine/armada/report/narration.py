"""What happened, in sentences. A face-down card is named only to its owner."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from engine.armada.report.wording import effect_of, rules_of
from engine.armada.rules.model import events as e
from engine.armada.rules.model.state import State, Upgrade
from engine.armada.rules.standing_orders import policy
from engine.core.chance import Handle, Seat
from engine.core.game import View
from engine.core.report import Told
from engine.kit.wording import count, listed, tally

_NOTABLE = (e.Anomaly, e.Exposed, e.Destroyed, e.HitPoints, e.Recalled, e.Escaped, e.Ended)


def narrate(view: View[State], events: Sequence[e.Event]) -> list[Told]:
    told = []
    for launcher, run in groupby(enumerate(events), lambda pair: _launcher(pair[1])):
        if launcher:
            ships = listed(str(event.unit) for _, event in run if isinstance(event, e.Deployed))
            told.append(Told(f"{launcher.title()} launches {ships}."))
        else:
            told += [
                Told(text, isinstance(event, e.TurnBegan), isinstance(event, _NOTABLE))
                for at, event in run
                if (text := _cards(view, event) or _fighting(view, events, at))
            ]
    return told


def _launcher(event: e.Event) -> Seat | None:
    return event.seat if isinstance(event, e.Deployed) and event.unit.is_ship else None


def _by(earlier: Sequence[e.Event]) -> str:
    """What dealt the last blow in these events."""
    blow = 0
    for event in reversed(earlier):
        match event:
            case e.Defended(against=against):
                blow = against
            case e.Anomaly(_, card):
                return f" by {card.name}"
            case e.Attacked(unit, damage=damage, value=value):
                others = " and others" if blow > value else ""
                return f" by {unit.id}{others} ({max(blow, value)} {damage})"
    return ""


def _cards(view: View[State], event: e.Event) -> str:
    match event:
        case e.DeckChosen(seat):
            return f"{seat.title()} has chosen a deck."
        case e.Dealt(share):
            return f"Each player shuffles in {count(share, 'card')} of the field deck, unseen."
        case e.TurnBegan(seat, number):
            return f"{seat.title()}'s turn {number}"
        case e.Drew(seat, cards):
            return f"{seat.title()} draws {_named(view, seat, cards)}."
        case e.Discarded(seat, cards):
            return f"{seat.title()} throws away {_named(view, seat, cards)}."
        case e.Deployed(seat, unit):
            return f"{seat.title()} settles {unit}."
        case e.Fitted(seat, unit, upgrade, replaced):
            instead = f", in place of {_upgrade(view, seat, replaced)}" if replaced else ""
            return f"{seat.title()} fits {_upgrade(view, seat, upgrade)} to {unit.id}{instead}."
        case e.Anomaly(seat, card):
            return f"{seat.title()} plays {card.name}, which {effect_of(card)}."
        case e.Recalled(seat, ships):
            return f"{seat.title()} takes back {', '.join(map(str, ships))}."
        case e.Instructed(seat, order) if seat == view.seat:
            given = [f"'{line}'" for line in str(view.known.get(order)).split("\n")]
            return f"Your standing {'orders are' if given[1:] else 'order is'} now {listed(given)}."
        case e.Ended(outcome):
            result = f"{outcome.winners[0].title()} wins" if outcome.winners else "It is a draw"
            return f"{result}: {outcome.reason}."
    return ""


def _fighting(view: View[State], events: Sequence[e.Event], at: int) -> str:
    match events[at]:
        case e.Scanned(unit, scanner, found):
            finds = count(found, "upgrade") if found else "nothing"
            return f"{unit.id} scans with {scanner.name}, and finds {finds}."
        case e.Exposed(unit, card, challenger):
            cause = f"{challenger.title()} challenges, and " if challenger else ""
            return f"{cause}{unit.id} shows {card.name} ({'; '.join(rules_of(card))})."
        case e.Lost(unit, card, burnt_out):
            return f"{card.name} on {unit.id} {'burns out' if burnt_out else 'is destroyed'}."
        case e.Jumped(seat, unit, drive, other, pursuing, standing):
            rest = f", and loses {count(drive.rests, 'turn')} of attack" if drive.rests else ""
            how = f"with {drive.name} at speed {drive.speed}{rest}"
            if pursuing:
                return f"{unit.id} pursues {how}."
            why = _why(view, seat, standing, unit.id, "dodge")
            return f"{other.id} closes on {unit}, which jumps {how}{why}."
        case e.Escaped(unit):
            jumps = (x for x in reversed(events[:at]) if isinstance(x, e.Jumped))
            return f"{unit.id} gets away from {next(jumps).other.id}."
        case e.Attacked(unit, target, damage, value, joined):
            verb = "joins an attack on" if joined else "attacks"
            return f"{unit.id} {verb} {target} with {value} {damage}."
        case e.Defended(seat, unit, damage, value, against, standing):
            why = _why(view, seat, standing, unit.id, "defend") if unit.face_down else ""
            result = f"enough against {against}" if value >= against else "too little"
            return f"{unit.id} declares {value} {damage} defence{why}, {result}."
        case e.Destroyed(_, unit):
            lost = f", and with it {count(len(unit.upgrades), 'upgrade')}" if unit.upgrades else ""
            return f"{unit} is destroyed{_by(events[:at])}{lost}."
        case e.HitPoints(seat, change, left):
            verb = "loses" if change < 0 else "regains"
            return f"{seat.title()} {verb} {count(abs(change), 'hit point')}, and has {left}."
    return ""


def _named(view: View[State], seat: Seat, cards: Sequence[Handle]) -> str:
    if seat != view.seat:
        return count(len(cards), "card")
    return tally(view.state.pack.card(view.known.get(handle)).name for handle in cards)


def _upgrade(view: View[State], seat: Seat, upgrade: Upgrade) -> str:
    if upgrade.card:
        return upgrade.card.name
    if seat != view.seat:
        return "a face-down upgrade"
    return f"{_named(view, seat, [upgrade.handle])} (face down)"


def _why(view: View[State], seat: Seat, standing: Iterable[Handle], unit: str, matter: str) -> str:
    if seat != view.seat:
        return ""
    return f" (your order: {matter} {policy(map(view.known.get, standing), unit)[matter]})"
