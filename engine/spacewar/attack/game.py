"""Attack!, as the referee sees it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import ClassVar

from engine.core.cards import Tabletop
from engine.core.chance import Chance, Seat, Value
from engine.core.errors import Illegal
from engine.core.game import (
    AUTO,
    END,
    RESIGN,
    Action,
    Aim,
    Batch,
    Bot,
    Die,
    Option,
    Reader,
    Setup,
    Status,
    Told,
    View,
    Vocabulary,
)
from engine.core.settings import Setting
from engine.spacewar.attack.bots import tactical
from engine.spacewar.attack.orders import batches, muster, parsing, vetting
from engine.spacewar.attack.orders.parsing import Order
from engine.spacewar.attack.report import narration, options, scene, status
from engine.spacewar.attack.rules import deployment, dumps, legal, turns
from engine.spacewar.attack.rules.deployment import SETUP
from engine.spacewar.attack.rules.events import Event
from engine.spacewar.attack.rules.scenario import Battle
from engine.spacewar.attack.rules.state import State
from engine.spacewar.variant import Variant


class Attack(Variant[Order, Event]):
    title = "Attack!"
    model = Battle
    grammar = parsing.GRAMMAR
    bots: ClassVar[Mapping[str, Bot]] = {"tactical": tactical}

    def settings(self, scenario: Battle) -> tuple[Setting, ...]:
        return scenario.settings

    def start(self, setup: Setup[Battle], chance: Chance) -> tuple[State, list[Event]]:
        return deployment.deal(setup, chance)

    def to_act(self, state: State) -> tuple[Seat, ...]:
        return state.to_act

    def actions(self, view: View[State]) -> list[Action]:
        return options.actions(view)

    def apply(self, state: State, seat: Seat, action: str, chance: Chance) -> list[Event]:
        return turns.apply(state, seat, action, chance)

    def check_secrets(self, view: View[State], action: Action) -> None:
        if action.text == SETUP and view.seat:
            turns.check_setting_up(view.state, view.seat)
            deployment.check(view, view.seat, action.sealed)
        elif action.sealed:
            raise Illegal("only a set-up is sealed")
        elif action.text not in (END, RESIGN, AUTO):
            deed = legal.read(action.text)
            legal.check(view.state, view.seat, deed)
            legal.check_hidden(view, deed)

    def load(self, setup: Setup[Battle], dumped: Value) -> State | None:
        return dumps.load(setup, dumped)

    def vocabulary(self, view: View[State]) -> Vocabulary:
        return muster.vocabulary(view)

    def reader(self, view: View[State]) -> Reader:
        return partial(parsing.understand, self.grammar.reader(self.vocabulary(view)))

    def vet(self, view: View[State], order: Order, batch: Batch[State, Order]) -> None:
        vetting.vet(view, order, batch)

    def expand(
        self, view: View[State], order: Order, batch: Batch[State, Order]
    ) -> Iterator[Action]:
        return batches.expand(view, order, batch)

    def hint(self, view: View[State], generator: Random) -> str | None:
        return tactical(view, generator) if view.seat in view.state.to_act else None

    def idle(self, view: View[State]) -> str:
        return END if view.state.round else SETUP

    def idle_in_public(self, view: View[State]) -> str | Action | None:
        return END if view.state.round else Action(SETUP)

    def spell(self, action: Action) -> str:
        return str(action.sealed[0]) if action.sealed else action.text

    def phrasebook(self, view: View[State]) -> Sequence[tuple[str, str]]:
        return options.phrasebook(view)

    def options(self, view: View[State]) -> list[Option]:
        return options.options(view)

    def aim(self, view: View[State], piece: str) -> Aim:
        return options.aim(view, piece)

    def status(self, view: View[State]) -> Status:
        return status.status(view)

    def narrate(self, view: View[State], events: Sequence[Event]) -> list[Told]:
        return narration.narrate(view, events)

    def dice(self, events: Sequence[Event]) -> Iterator[Die]:
        return narration.dice(events)

    def scene(self, view: View[State], events: Sequence[Event]) -> Tabletop:
        return scene.draw(view, events)
