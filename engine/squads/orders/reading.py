"""Lines that the table reads, but not as their writer meant: the rules would refuse them."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from engine.core.errors import Unreadable
from engine.core.game import Reader, View
from engine.core.names import Names
from engine.kit import card_names
from engine.kit.card_names import spelt
from engine.kit.clauses.reader import ClauseReader
from engine.kit.decklists import choosing
from engine.kit.words import short_names
from engine.squads.orders.draft import hand_ids, hand_of
from engine.squads.orders.language import UNIT_ID, Order, Verb, with_capitals
from engine.squads.orders.naming import cast, vocabulary
from engine.squads.orders.parsing import GRAMMAR
from engine.squads.rules.attachments import playable
from engine.squads.rules.cards import Design, Kind
from engine.squads.rules.state import Stage, State

_EVERYDAY = re.compile(r"(?:shoot|fire|target|my)\b", re.IGNORECASE)
"""These begin an order only if they go on to something in the game, unlike "Fire away"."""


def reader(view: View[State]) -> Reader:
    words = vocabulary(view)
    read, names = GRAMMAR.reader(words), Names(words.names)
    if view.state.stage is Stage.DECKS:
        read = choosing(view.state.pack.races, read)
    elif view.seat:
        read = ClauseReader(GRAMMAR, words, cast(view, view.seat))
    hand = _Hand(view)

    def understand(typed: str) -> list[str]:
        lines = read(typed)
        if lines == [typed] and _EVERYDAY.match(typed) and not UNIT_ID.search(typed):
            parts = GRAMMAR.attempt(line := typed.lower()).names
            if not any(names.get(line[part.start : part.end]) for part in parts):
                raise Unreadable("it names no unit, card or target")
        return [order for line in lines for order in hand.mended(_attacker_first(view, line))]

    return understand


def _attacker_first(view: View[State], line: str) -> str:
    """In `attack S1 with sergeant`, what stands for a weapon is a unit."""
    order: Order | None = GRAMMAR.attempt(line.lower()).order
    if not view.seat or not order or order.verb is not Verb.ATTACK or order.units:
        return line
    designs = view.state.sides[view.seat].race.designs
    weapons = Names(weapon.name for card in designs.values() for weapon in card.weapons)
    card = designs.get(Names(designs).get(order.weapon) or "")
    if not card or card.kind is not Kind.UNIT or weapons.get(order.weapon):
        return line
    return f"my {order.weapon} attack {', '.join(map(with_capitals, order.words))}"


class _Row(NamedTuple):
    verb: Verb
    aims: bool
    """Whether the line's targets, or its bearer, can be meant for this card."""
    name: str


class _Hand:
    def __init__(self, view: View[State]) -> None:
        self.ids = hand_ids(hand_of(view, view.seat)) if view.seat else {}
        self.cards = {card.name: card for card in self.ids.values()}
        self.letter = (view.seat or "")[:1]
        self.designs = Names(view.state.sides[view.seat].race.designs if view.seat else ())

    def mended(self, line: str) -> list[str]:
        """`play apothecary` deploys him, and `attach bolter` means the Heavy Bolter in hand."""
        order: Order | None = GRAMMAR.attempt(line.lower()).order
        if (
            not order
            or not order.cards
            or order.verb not in (Verb.DEPLOY, Verb.ATTACH, Verb.PLAY, Verb.KEEP)
        ):
            return [line]
        rows, changed = list[_Row](), False
        for copies, typed in order.cards:
            card = self._exact(typed) or self._part(typed, order.verb)
            if not card:
                return [line]
            verb = self._verb(order, card, deploys=any(row.verb is Verb.DEPLOY for row in rows))
            aims = verb is Verb.ATTACH or (verb is Verb.PLAY and bool(card.weapons))
            changed |= verb is not order.verb or not self._exact(typed)
            changed |= bool(order.words) and not aims
            name = spelt(card.name) if copies == 1 else f"{copies} {spelt(card.name)}"
            rows.append(_Row(verb, aims, name))
        if order.words and not rows[-1].aims:
            return [line]  # That card is not played at anything, and the rules will say so.
        return [*_written(rows, order)] if changed else [line]

    def _exact(self, typed: str) -> Design | None:
        ids = {short: card.name for short, card in self.ids.items()}
        return self.cards.get(card_names.meant(typed, self.designs, ids) or "")

    def _part(self, typed: str, verb: Verb) -> Design | None:
        """Even the whole name of a card that is not in hand, such as `flamer`."""
        kind = {Verb.DEPLOY: Kind.UNIT, Verb.ATTACH: Kind.ATTACHMENT}.get(verb)
        fitting = short_names(n for n, card in self.cards.items() if kind in (None, card.kind))
        return self.cards.get(fitting.get(typed, ""))

    def _verb(self, order: Order, card: Design, deploys: bool) -> Verb:
        """What `play` or `deploy` means for a card. A line that `deploys` fits its units out."""
        if order.verb in (Verb.ATTACH, Verb.KEEP):
            return order.verb
        if card.kind is Kind.UNIT:
            return Verb.DEPLOY
        ids = [word for word in order.words if UNIT_ID.fullmatch(word)]
        on_ours = ids[0][0] == self.letter if ids else deploys
        borne = on_ours or order.verb is Verb.DEPLOY or not playable(card)
        return Verb.ATTACH if card.kind is Kind.ATTACHMENT and borne else Verb.PLAY


def _written(rows: list[_Row], order: Order) -> Iterator[str]:
    words = ", ".join(map(with_capitals, order.words))
    for (verb, aims), run in groupby(rows, lambda row: (row.verb, row.aims)):
        aim = f" {'to' if verb is Verb.ATTACH else 'at'} {words}" if words and aims else ""
        yield f"{verb} {', '.join(row.name for row in run)}{aim}"
