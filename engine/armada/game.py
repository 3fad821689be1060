"""The armada card game, as the referee sees it."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import ClassVar

from engine.armada.bots import BOTS
from engine.armada.orders import batches, naming, parsing, spelling, vetting
from engine.armada.orders.language import DECK_PHRASEBOOK, PHRASEBOOK, Order
from engine.armada.report import narration, options, scene, status
from engine.armada.rules import legal, turns
from engine.armada.rules.model import dumps
from engine.armada.rules.model.events import Event
from engine.armada.rules.model.pack import CHOOSE, DECK_COLUMNS, Pack, read_pack
from engine.armada.rules.model.sheet import COLUMNS
from engine.armada.rules.model.state import SEATS, State
from engine.armada.rules.moves import Do
from engine.armada.rules.review import review
from engine.core.bots import draft_orders, stand_in
from engine.core.cards import Tabletop
from engine.core.chance import Chance, PreviewDealer, Seat, Value
from engine.core.errors import Fault
from engine.core.game import (
    END,
    Action,
    Batch,
    Bot,
    Game,
    Option,
    Outcome,
    Setup,
    Status,
    Told,
    View,
    Vocabulary,
)
from engine.core.settings import Setting
from engine.core.table import Table


class Armada(Game[Pack, State, Order, Event]):
    id = "armada"
    title = "Armada"
    rules = 2
    grammar = parsing.GRAMMAR
    tutorial = "sector"
    bots: ClassVar[Mapping[str, Bot]] = BOTS
    sheets: ClassVar[Mapping[str, Sequence[str]]] = {"cards": COLUMNS, "decks": DECK_COLUMNS}
    decks = True
    closing = (END, Do.REDRAW)

    def read_scenario(self, document: Mapping[str, Value]) -> Pack:
        return read_pack(document)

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

    def start(self, setup: Setup[Pack], chance: Chance) -> tuple[State, list[Event]]:
        return turns.start(setup, chance)

    def to_act(self, state: State) -> tuple[Seat, ...]:
        return state.to_act

    def actions(self, view: View[State]) -> list[Action]:
        return legal.actions(view)

    def apply(self, state: State, seat: Seat, action: str, chance: Chance) -> list[Event]:
        return turns.apply(state, seat, action, chance)

    def check_secrets(self, view: View[State], action: Action) -> None:
        turns.check_secrets(view, action)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def copy(self, state: State) -> State:
        return state.copy()

    def dump(self, state: State) -> Value:
        return dumps.dump(state)

    def load(self, setup: Setup[Pack], dumped: Value) -> State:
        return dumps.load(turns.blank(setup), dumped)

    def vocabulary(self, view: View[State]) -> Vocabulary:
        return naming.vocabulary(view)

    def vet(self, view: View[State], order: Order, batch: Batch[State, Order]) -> None:
        vetting.vet(view, order, batch.orders[: batch.index])

    def expand(
        self, view: View[State], order: Order, batch: Batch[State, Order]
    ) -> Iterator[Action]:
        return batches.expand(view, order, batch)

    def hint(self, view: View[State], generator: Random) -> str | None:
        """As much as the stand-in can foresee, and `advance` for whatever then remains."""
        state, seat = view.state, view.seat
        if not seat or not state.turn or seat not in state.to_act:
            return None
        dealer = PreviewDealer(seat, view.known, issued=_BEYOND_ANY_HANDLE)
        table = Table(self, Setup(state.pack, self.rules), state, dealer)
        lines = [x.text for x in draft_orders(table, seat, self.bots[stand_in(self)], generator)]
        whole = lines[-1] in ("advance", *self.closing)
        return "\n".join(lines if whole else [*lines, "advance"])

    def idle(self, view: View[State]) -> str:
        return END if view.state.turn else f"deck {next(iter(view.state.pack.ready))}"

    def idle_in_public(self, view: View[State]) -> str | Action | None:
        return self.idle(view)

    def spell(self, action: Action) -> str:
        return spelling.spell(action)

    def phrasebook(self, view: View[State]) -> Sequence[tuple[str, str]]:
        return PHRASEBOOK if view.state.turn else DECK_PHRASEBOOK

    def options(self, view: View[State]) -> list[Option]:
        return options.options(view)

    def status(self, view: View[State]) -> Status:
        return status.status(view)

    def narrate(self, view: View[State], events: Sequence[Event]) -> list[Told]:
        return narration.narrate(view, events)

    def scene(self, view: View[State], events: Sequence[Event]) -> Tabletop:
        return scene.draw(view, events)


_BEYOND_ANY_HANDLE = 10**8
"""A view does not say how many handles there are, and a preview's must not clash with them."""
