"""The armada card game, as the referee sees it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from random import Random
from typing import ClassVar

from engine.armada.bots import BOTS
from engine.armada.bots.expert.search import Expert
from engine.armada.orders import batches, naming, parsing, spelling, vetting
from engine.armada.orders.language import DECK_PHRASEBOOK, PHRASEBOOK, Order, Verb
from engine.armada.report import brief, narration, options, scene, status, summary
from engine.armada.rules import legal, turns
from engine.armada.rules.model import dumps
from engine.armada.rules.model.events import Event
from engine.armada.rules.model.pack import CHOOSE, DECK_COLUMNS, Pack, read_pack
from engine.armada.rules.model.sheet import COLUMNS
from engine.armada.rules.model.state import SEATS, State
from engine.armada.rules.moves import Do
from engine.armada.rules.review import review
from engine.core.bots import draft_orders, stand_in
from engine.core.chance import PreviewDealer, Seat, Value
from engine.core.errors import Fault
from engine.core.game import END, Batch, Reader, Setup, View
from engine.core.notes import Fate
from engine.core.settings import Setting
from engine.core.syntax import order_lines
from engine.core.table import Table
from engine.kit.base import BaseGame
from engine.kit.card_names import with_sides_swapped
from engine.kit.decklists import choosing

_BEYOND_ANY_HANDLE = 10**8
"""A view does not say how many handles there are, and a preview's must not clash with them."""


class Armada(BaseGame[Pack, State, Order, Event]):
    id = "armada"
    title = "Armada"
    rules = 2
    grammar = parsing.GRAMMAR
    tutorial = "sector"
    glossary = (
        ("Kinetic, laser, plasma, chronotic", "The four types of damage."),
        ("3/2", "A ship's attack and defence in that type. A dash is no attack."),
        ("Yield", "The resources that a planet gives, to pay for ships and upgrades."),
        ("Upgrade", "A weapon, shield, scanner or drive that is fitted to a card in play."),
    )
    bots = BOTS
    expert = Expert
    sheets: ClassVar[Mapping[str, Sequence[str]]] = {"cards": COLUMNS, "decks": DECK_COLUMNS}
    decks = True
    closing = (END, Do.REDRAW, Verb.ADVANCE)

    read_scenario = staticmethod(read_pack)
    start = staticmethod(turns.start)
    actions = staticmethod(legal.actions)
    apply = staticmethod(turns.apply)
    check_secrets = staticmethod(turns.check_secrets)
    dump = staticmethod(dumps.dump)
    vocabulary = staticmethod(naming.vocabulary)
    expand = staticmethod(batches.expand)
    spell = staticmethod(spelling.spell)
    options = staticmethod(options.options)
    status = staticmethod(status.status)
    brief = staticmethod(brief.brief)
    summary = staticmethod(summary.summary)
    narrate = staticmethod(narration.narrate)
    scene = staticmethod(scene.draw)

    def review(self, scenario: Pack) -> list[Fault]:
        return list(review(scenario))

    def seats(self, scenario: Pack) -> tuple[Seat, ...]:
        return SEATS

    def card_names(self, scenario: Pack) -> list[str]:
        return list(scenario.designs)

    def settings(self, scenario: Pack) -> tuple[Setting, ...]:
        decks = (CHOOSE, *scenario.ready)
        return (
            *(Setting(s, decks, f"{s}'s deck, unless chosen in a first mail") for s in SEATS),
            Setting("credits", tuple(scenario.credits), "the most that a deck may cost"),
        )

    def load(self, setup: Setup[Pack], dumped: Value) -> State:
        return dumps.load(turns.blank(setup), dumped)

    def reader(self, view: View[State]) -> Reader:
        if view.state.turn and view.seat:
            return naming.reader(view, view.seat)
        return choosing(view.state.pack.ready, self.grammar.reader(self.vocabulary(view)))

    def vet(self, view: View[State], order: Order, batch: Batch[State, Order]) -> None:
        vetting.vet(view, order, batch.orders[: batch.index])

    def hint(self, view: View[State], generator: Random) -> str | None:
        """As much as the stand-in can foresee, and `advance` for whatever then remains."""
        state, seat = view.state, view.seat
        if not seat or not state.turn or seat not in state.to_act:
            return None
        dealer = PreviewDealer(seat, view.known, issued=_BEYOND_ANY_HANDLE)
        table = Table(self, Setup(state.pack, state.rules), state, dealer)
        lines = [x.text for x in draft_orders(table, seat, self.bots[stand_in(self)], generator)]
        if " scan with " in lines[-1]:
            lines[-1] = "advance"  # It scans too, and a second look would waste a use.
        elif lines[-1] not in ("advance", *self.closing):
            lines.append("advance")
        lines = [*_together(lines)]
        # A turn that is seen to win the game stops there.
        notes = table.trial(seat).play_unchecked(seat, order_lines("\n".join(lines))).notes
        halts = [note.line.number - 1 for note in notes if note.fate is Fate.HALTED]
        return "\n".join(lines[: min(halts, default=None)])

    def idle(self, view: View[State]) -> str:
        return END if view.state.turn else f"deck {next(iter(view.state.pack.ready))}"

    def phrasebook(self, view: View[State]) -> Sequence[tuple[str, str]]:
        phrases = with_sides_swapped(PHRASEBOOK, "RB") if view.seat == SEATS[1] else PHRASEBOOK
        return phrases if view.state.turn else (*DECK_PHRASEBOOK, *phrases)


def _together(lines: list[str]) -> Iterator[str]:
    """Ships that attack the player one after another do so in one line."""
    volleys = [f" attack {seat}" for seat in SEATS]
    for volley, run in groupby(lines, lambda line: next(filter(line.endswith, volleys), "")):
        parts = [line.removesuffix(volley) for line in run]
        yield from [" ".join(parts) + volley] if volley else parts
