"""The standard game, as the front sees it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from engine.core.cards import Tabletop
from engine.core.chance import Chance, Seat, Value
from engine.core.game import Action, Aim, Batch, Bot, Option, Setup, Status, Told, View
from engine.core.settings import Setting
from engine.spacewar.standard import orders, report
from engine.spacewar.standard.bots import tactical
from engine.spacewar.standard.orders import Order
from engine.spacewar.standard.rules import rounds
from engine.spacewar.standard.rules.state import Event, StandardPack, State
from engine.spacewar.variant import Variant


class Standard(Variant[Order, Event]):
    title = "the standard game"
    model = StandardPack
    grammar = orders.GRAMMAR
    bots: ClassVar[Mapping[str, Bot]] = {"tactical": tactical}

    def settings(self, scenario: StandardPack) -> tuple[Setting, ...]:
        return (Setting("packs", (1, 2, 3, 4), "how many packs are shuffled together"),)

    def start(self, setup: Setup[StandardPack], chance: Chance) -> tuple[State, list[Event]]:
        return rounds.deal(setup, chance)

    def to_act(self, state: State) -> tuple[Seat, ...]:
        return () if state.outcome else (state.caller,)

    def actions(self, view: View[State]) -> list[Action]:
        return rounds.legal_actions(view)

    def apply(self, state: State, seat: Seat, action: str, chance: Chance) -> list[Event]:
        return rounds.apply(state, seat, action, chance)

    def check_secrets(self, view: View[State], action: Action) -> None:
        rounds.check_payload(view, action)

    def load(self, setup: Setup[StandardPack], dumped: Value) -> State | None:
        return rounds.resume(setup, dumped)

    def expand(
        self, view: View[State], order: Order, batch: Batch[State, Order]
    ) -> Iterator[Action]:
        return orders.expand(view, order, batch)

    def idle_in_public(self, view: View[State]) -> str | Action | None:
        return Action(rounds.CALL)  # What is called follows from secret standing calls.

    def spell(self, action: Action) -> str:
        return orders.spell(action)

    def phrasebook(self, view: View[State]) -> Sequence[tuple[str, str]]:
        return report.phrasebook(view)

    def options(self, view: View[State]) -> list[Option]:
        return report.options(view)

    def aim(self, view: View[State], piece: str) -> Aim:
        return report.aim(view, piece)

    def status(self, view: View[State]) -> Status:
        return report.status(view)

    def narrate(self, view: View[State], events: Sequence[Event]) -> list[Told]:
        return list(report.narrate(view, events))

    def scene(self, view: View[State], events: Sequence[Event]) -> Tabletop:
        return report.scene(view, events)
