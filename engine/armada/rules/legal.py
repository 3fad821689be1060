"""Every legal action, from one seat's view."""

from collections.abc import Iterator

from engine.armada.rules import attacks, moves, standing_orders
from engine.armada.rules.knowledge import affords, attack_of, first_copies, own_side, resources_left
from engine.armada.rules.model.cards import DAMAGE, UPGRADES, Design, Kind
from engine.armada.rules.model.state import State, Unit, Upgrade
from engine.armada.rules.moves import Claim, Do
from engine.armada.rules.scanners import working, worth_scanning
from engine.core.game import END, Action, View


def actions(view: View[State]) -> list[Action]:
    state, seat = view.state, view.seat
    if state.outcome or not seat:
        return []
    if not state.turn:
        decks = [moves.deck(seat, name, cards) for name, cards in state.pack.ready.items()]
        return decks if seat in state.to_act else []
    standing = [moves.standing(seat, order) for order in standing_orders.changes(view)]
    if seat not in state.to_act:
        return standing
    scans = [
        moves.scan(unit.id, unit.upgrades.index(upgrade) + 1, card)
        for unit, upgrade, card in scanners(view)
    ]
    redraw = [Action(Do.REDRAW.value)] if may_redraw(view) else []
    return [*_plays(view), *scans, *_attacks(view), *redraw, Action(END), *standing]


def playable(view: View[State]) -> list[Design]:
    """The cards in the mover's hand that he can play or fit now."""
    funds, kinds = resources_left(view), {unit.card.kind for unit in own_side(view).units}
    return [
        card
        for card in first_copies(view)
        if affords(funds, card)
        and not (card.kind is Kind.PLANET and view.state.planet_played)
        and (card.kind not in UPGRADES or kinds.intersection(card.fits))
    ]


def scanners(view: View[State]) -> list[tuple[Unit, Upgrade, Design]]:
    return [
        (unit, unit.upgrades[slot - 1], card)
        for unit in (own_side(view).units if worth_scanning(view.state) else ())
        for card, slot in working(view, unit).items()
    ]


def attackers(view: View[State]) -> list[Unit]:
    ships = own_side(view).ships
    return [s for s in ships if view.state.ready(s) and any(attack_of(view, s).values())]


def claims(view: View[State], ship: Unit) -> list[Claim]:
    """Any lower value is legal too. These are the ship's own, and each that a weapon could give."""
    most, own = attack_of(view, ship), ship.card.attack
    return [
        Claim(damage, value)
        for damage in DAMAGE
        for value in (
            own[damage],
            *(v for v in view.state.pack.calibres[damage] if v > own[damage]),
        )
        if 0 < value <= most[damage]
    ]


def bar_to_redrawing(view: View[State]) -> str:
    side = own_side(view)
    if not side.hand or not side.deck:
        return f"your {'deck' if side.hand else 'hand'} is empty"
    if cards := playable(view):
        return f"you can still play {cards[0].name}"
    return f"{ships[0]} can still attack" if (ships := attackers(view)) else ""


def may_redraw(view: View[State]) -> bool:
    return not bar_to_redrawing(view)


def _plays(view: View[State]) -> Iterator[Action]:
    handles = first_copies(view)
    for card in playable(view):
        if card.kind not in UPGRADES:
            yield moves.play(handles[card], card)
        for host in own_side(view).units:
            if host.card.kind in card.fits:
                for slot in [0] if host.room else range(1, len(host.upgrades) + 1):
                    yield moves.fit(handles[card], card, host.id, slot)
                    yield moves.fit(handles[card], card, host.id, slot, face_up=True)


def _attacks(view: View[State]) -> Iterator[Action]:
    targets = attacks.targets(view.state)
    planets = [planet.id for planet in view.state.enemy(view.seat or "").planets]
    for ship in attackers(view):
        for claim in claims(view, ship):
            for target in targets:
                yield moves.attack(ship.id, target, claim)
                if target in planets:
                    yield moves.attack(ship.id, target, claim, do=Do.JOIN)
