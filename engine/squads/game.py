"""The squad card game, as the referee sees it."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import ClassVar

from engine.core.cards import Tabletop
from engine.core.chance import Chance, Seat, Value
from engine.core.errors import Fault
from engine.core.game import (
    AUTO,
    RESIGN,
    Action,
    Aim,
    Batch,
    Bot,
    Die,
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
from engine.squads.bots.players import BOTS, tactical
from engine.squads.orders import batches, naming, parsing
from engine.squads.orders.language import DECK_PHRASEBOOK, PHRASEBOOK, Order
from engine.squads.report import aiming, narration, options, scene, status
from engine.squads.rules import turns
from engine.squads.rules.events import Attacked, Event
from engine.squads.rules.pack import CHOOSE, COLUMNS, Pack, read_pack
from engine.squads.rules.plans import write_steps
from engine.squads.rules.review import review
from engine.squads.rules.state import SEATS, Stage, State


class Squads(Game[Pack, State, Order, Event]):
    id = "squads"
    title = "WH40K Squads"
    rules = 2
    grammar = parsing.GRAMMAR
    tutorial = "skirmish"
    bots: ClassVar[Mapping[str, Bot]] = BOTS
    sheets: ClassVar[Mapping[str, Sequence[str]]] = {"cards": COLUMNS}
    decks = True

    def read_scenario(self, document: Mapping[str, Value]) -> Pack:
        return read_pack(document)

    def review(self, scenario: Pack) -> list[Fault]:
        return list(review(scenario))

    def seats(self, scenario: Pack) -> tuple[Seat, ...]:
        return SEATS

    def card_names(self, scenario: Pack) -> list[str]:
        return [name for race in scenario.races.values() for name in race.designs]

    def settings(self, scenario: Pack) -> tuple[Setting, ...]:
        decks = (CHOOSE, *scenario.races)
        return (
            *(Setting(s, decks, f"{s}'s deck, unless chosen in a first mail") for s in SEATS),
            Setting(
                "mails", (1, 2), "with 2 a turn, deployments are seen before targets are chosen"
            ),
        )

    def start(self, setup: Setup[Pack], chance: Chance) -> tuple[State, list[Event]]:
        return turns.start(setup, chance)

    def to_act(self, state: State) -> tuple[Seat, ...]:
        return state.to_act

    def actions(self, view: View[State]) -> list[Action]:
        return options.actions(view)

    def apply(self, state: State, seat: Seat, action: str, chance: Chance) -> list[Event]:
        return turns.apply(state, seat, action, chance)

    def check_secrets(self, view: View[State], action: Action) -> None:
        if action.text not in (RESIGN, AUTO):
            batches.check(view, view.seat or "", action)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def copy(self, state: State) -> State:
        return state.copy()

    def dump(self, state: State) -> Value:
        return state.dump()

    def load(self, setup: Setup[Pack], dumped: Value) -> State:
        return State.load(setup, dumped)

    def vocabulary(self, view: View[State]) -> Vocabulary:
        return naming.vocabulary(view)

    def expand(
        self, view: View[State], order: Order, batch: Batch[State, Order]
    ) -> Iterator[Action]:
        return batches.expand(view, order, batch)

    def hint(self, view: View[State], generator: Random) -> str | None:
        return tactical(view, generator) if view.seat in view.state.writers else None

    def idle(self, view: View[State]) -> str:
        state = view.state
        return f"deck {next(iter(state.pack.races))}" if state.stage is Stage.DECKS else "pass"

    def idle_in_public(self, view: View[State]) -> str | Action | None:
        if view.state.stage is Stage.DECKS:
            return self.idle(view)
        return Action(view.state.envelope(view.seat or ""), (write_steps([]),))

    def spell(self, action: Action) -> str:
        return status.spell(action)

    def phrasebook(self, view: View[State]) -> Sequence[tuple[str, str]]:
        return DECK_PHRASEBOOK if view.state.stage is Stage.DECKS else PHRASEBOOK

    def options(self, view: View[State]) -> list[Option]:
        return options.options(view)

    def aim(self, view: View[State], piece: str) -> Aim:
        return aiming.aim(view, piece)

    def status(self, view: View[State]) -> Status:
        return status.status(view)

    def narrate(self, view: View[State], events: Sequence[Event]) -> list[Told]:
        return narration.narrate(view, events)

    def dice(self, events: Sequence[Event]) -> Iterator[Die]:
        return (Die(event.seat, 6, event.roll) for event in events if isinstance(event, Attacked))

    def scene(self, view: View[State], events: Sequence[Event]) -> Tabletop:
        return scene.draw(view, events)
