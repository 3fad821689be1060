"""What a seat may call its cards."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.armada.orders.language import PLAYER
from engine.armada.orders.parsing import ATTACKS, GRAMMAR
from engine.armada.rules.knowledge import (
    enemy_side,
    first_copies,
    hand_ids,
    hand_of,
    own_side,
    upgrades_of,
)
from engine.armada.rules.model.cards import UPGRADES, Design, Kind
from engine.armada.rules.model.state import State, Unit
from engine.core.chance import Handle, Seat
from engine.core.errors import Illegal, Unreadable
from engine.core.game import Reader, View, Vocabulary
from engine.core.names import Names
from engine.kit import card_names
from engine.kit.card_names import EVERYONE, any_of, spelt
from engine.kit.clauses.cast import Card, Cast, Role
from engine.kit.clauses.reader import ClauseReader
from engine.kit.wording import tally

_DISCARDS = re.compile(r"(?:^|[,;.] | and | then )(?:discard|dump|ditch) ", re.IGNORECASE)
_NO_DISCARDS = "no card is discarded by itself, but 'redraw' swaps a hand that you cannot play"


def reader(view: View[State], seat: Seat) -> Reader:
    read = ClauseReader(GRAMMAR, vocabulary(view), _cast(view, seat))

    def understand(typed: str) -> list[str]:
        if _DISCARDS.search(typed):
            raise Unreadable(_NO_DISCARDS, "redraw", a_guess=True)
        return read(typed)

    return understand


def vocabulary(view: View[State]) -> Vocabulary:
    if not view.seat:
        return Vocabulary()
    pack, side, ids = view.state.pack, own_side(view), hand_ids(view)
    cards = [*ids, *(c for unit in side.units for c in (unit.card, *upgrades_of(view, unit)))]
    at_hand = [card.name for card in cards] if view.state.turn else pack.designs
    names = [*pack.designs, *pack.ready, *ids.values(), "1", "2", "3"]
    own = rf"{view.seat[0]}p?\d+"
    loose = _ids_by_name(side.units, "^{}(?= (?:(?:always |never )?dodge|defend|scan|join))")
    loose |= _ids_by_name(enemy_side(view).planets, "(?<=join ){}")
    return card_names.vocabulary(names, at_hand, GRAMMAR.words, own, loose)


def _ids_by_name(units: Sequence[Unit], pattern: str) -> dict[str, str]:
    """For the orders that take only ids. In `pattern`, {} is a name that fits one unit."""
    names = [unit.card.name for unit in units]
    return {
        pattern.format(f"(?:the |my |his )?{any_of([unit.card.name], names)}"): unit.id.lower()
        for unit in units
        if names.count(unit.card.name) == 1
    }


def _cast(view: View[State], seat: Seat) -> Cast:
    hand, enemy = [*hand_of(view).values()], enemy_side(view)
    held = {
        short: Card(card.name, _role(card), card.kind, copies=hand.count(card))
        for card, short in hand_ids(view).items()
    }
    theirs = [unit.card.name for unit in enemy.units]
    # A name that two enemies share is written as it stands, and so refused.
    targets = {
        name: spelt(name) if theirs.count(name) > 1 else unit.id
        for name, unit in zip(theirs, enemy.units, strict=True)
    }
    if len(worlds := [unit.id for unit in enemy.units if not unit.is_ship]) == 1:
        targets["planet"] = worlds[0]
    if enemy.ships:
        targets["ships"] = ", ".join(ship.id for ship in enemy.ships)
    targets |= {word: word for word in (PLAYER, "opponent", "enemy", enemy.seat)}
    ours = {unit.card.name: spelt(unit.card.name) for unit in own_side(view).units}
    cards = [*hand, *(unit.card for unit in own_side(view).units)]
    if len(planets := {card.name for card in cards if card.kind is Kind.PLANET}) == 1:
        ours["planet"] = spelt(*planets)
    fighters = [ship.id for ship in own_side(view).ships]
    ids = rf"{seat[0]}p?\d+", rf"{enemy.seat[0]}p?\d+"
    ships_then_player = (
        rf"\b{ATTACKS} (?:all )?(?:his|her|their|the) ships(?: first)?,? (?:and )?then "
        rf"(?:{ATTACKS} )?(?:{enemy.seat}|the {PLAYER}|him|her)(?: with {EVERYONE})?(?=$|[,.;!])"
    )
    phrases = {ships_then_player: "attack all"}
    alike = {
        name: ", ".join(unit.id for unit in enemy.units if unit.card.name == name)
        for name in theirs
    }
    return Cast(held, ours, targets, fighters, *ids, ("play", "fit"), phrases, alike)


def _role(card: Design) -> Role:
    return "gear" if card.kind in UPGRADES else "other" if card.kind is Kind.ANOMALY else "unit"


def card_meant(view: View[State], typed: str, start: State) -> Design | None:
    """An id is the one that the report showed, before this mail played anything."""
    ids = {short: card.name for card, short in hand_ids(replace(view, state=start)).items()}
    return start.pack.designs.get(card_names.meant(typed, start.pack.names, ids) or "")


def card_held(view: View[State], typed: str, start: State) -> tuple[Handle, Design]:
    card, held = card_meant(view, typed, start), first_copies(view)
    if card and card in held:
        return held[card], card
    hand = tally(card.name for card in hand_of(view).values()) or "nothing"
    if card:
        raise Illegal(f"you hold no {card.name} (you hold {hand})")
    near = Names(card.name for card in held).nearest(typed)
    advice = f"; did you mean '{near}'?" if near else f" (you hold {hand})"
    raise Illegal(f"there is no card called '{typed[:60]}'{advice}")
