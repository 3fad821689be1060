"""Deadly Doubles, as the front sees it."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import ClassVar

from engine.core.chance import Chance, Seat, Value
from engine.core.game import Action, Batch, Bot, Reader, Setup, Told, View
from engine.spacewar.doubles import bots, report
from engine.spacewar.doubles.orders import parsing, streaks
from engine.spacewar.doubles.orders.parsing import Order
from engine.spacewar.doubles.rules import flips
from engine.spacewar.doubles.rules.state import DoublesPack, Event, State
from engine.spacewar.variant import Variant


class Doubles(Variant[Order, Event]):
    title = "Deadly Doubles"
    model = DoublesPack
    grammar = parsing.GRAMMAR
    bots: ClassVar[Mapping[str, Bot]] = {"tactical": bots.tactical}

    apply = staticmethod(flips.apply)
    expand = staticmethod(streaks.expand)
    options = staticmethod(report.options)
    status = staticmethod(report.status)
    brief = staticmethod(report.brief)
    summary = staticmethod(report.summary)
    scene = staticmethod(report.scene)

    def start(self, setup: Setup[DoublesPack], chance: Chance) -> tuple[State, list[Event]]:
        return flips.lay_out(setup.scenario, chance)

    def to_act(self, state: State) -> tuple[Seat, ...]:
        return () if state.outcome else (state.player,)

    def actions(self, view: View[State]) -> list[Action]:
        return [flips.flip(square) for square in flips.legal_squares(view.state, view.seat)]

    def load(self, setup: Setup[DoublesPack], dumped: Value) -> State | None:
        return flips.resume(setup.scenario, dumped)

    def reader(self, view: View[State]) -> Reader:
        return partial(parsing.understand, self.grammar.reader(self.vocabulary(view)))

    def vet(self, view: View[State], order: Order, batch: Batch[State, Order]) -> None:
        streaks.vet(view.state, order)

    def hint(self, view: View[State], generator: Random) -> str | None:
        return next((option.order for option in report.options(view)), None)

    def narrate(self, view: View[State], events: Sequence[Event]) -> list[Told]:
        return list(report.narrate(view, events))
