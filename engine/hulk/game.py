"""Space Hulk, as the referee sees it."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import ClassVar

from engine.core.chance import Chance, Seat, Value
from engine.core.errors import Fault
from engine.core.game import (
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
from engine.core.scene import Scene
from engine.core.settings import Setting
from engine.hulk.bots import BOTS, hint
from engine.hulk.orders import batches, naming, parsing, vetting
from engine.hulk.orders.language import Order
from engine.hulk.report import aiming, narration, options, scene, status
from engine.hulk.rules import actions, turns
from engine.hulk.rules.legal import legal_actions
from engine.hulk.rules.missions import reachability, slips
from engine.hulk.rules.missions.generator import generate
from engine.hulk.rules.missions.validation import read_mission
from engine.hulk.rules.model import dumps
from engine.hulk.rules.model.events import Event, Rolled
from engine.hulk.rules.model.mission import Mission
from engine.hulk.rules.model.state import SEATS, State


class SpaceHulk(Game[Mission, State, Order, Event]):
    id = "hulk"
    title = "Space Hulk"
    rules = 1
    grammar = parsing.GRAMMAR
    showcase = "first-contact"
    tutorial = "shakedown"
    bots: ClassVar[Mapping[str, Bot]] = BOTS

    def read_scenario(self, document: Mapping[str, Value]) -> Mission:
        return read_mission(document)

    def review(self, scenario: Mission) -> list[Fault]:
        return slips.faults(scenario) + reachability.faults(scenario)

    def generate(self, generator: Random) -> str:
        return generate(generator)

    def seats(self, scenario: Mission) -> tuple[Seat, ...]:
        return SEATS

    def settings(self, scenario: Mission) -> tuple[Setting, ...]:
        asked = "with it off, a player is asked about each choice in the other's turn"
        return (Setting("heuristics", (True, False), asked),)

    def start(self, setup: Setup[Mission], chance: Chance) -> tuple[State, list[Event]]:
        events: list[Event] = []
        return turns.start(setup, chance, events), events

    def to_act(self, state: State) -> tuple[Seat, ...]:
        return () if state.outcome else (state.decider,)

    def actions(self, view: View[State]) -> list[Action]:
        return legal_actions(view.state, view.seat)

    def apply(self, state: State, seat: Seat, action: str, chance: Chance) -> list[Event]:
        return actions.apply(state, seat, action, chance)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def copy(self, state: State) -> State:
        return state.copy()

    def dump(self, state: State) -> Value:
        return dumps.dump(state)

    def load(self, setup: Setup[Mission], dumped: Value) -> State | None:
        return dumps.load(setup.scenario, dumped)

    def vocabulary(self, view: View[State]) -> Vocabulary:
        return naming.vocabulary(view.state, view.seat)

    def vet(self, view: View[State], order: Order, batch: Batch[State, Order]) -> None:
        vetting.vet(view.state, view.seat, order)

    def movers(self, order: Order) -> Sequence[str]:
        return order.pieces

    def in_the_way(self, view: View[State], order: Order, batch: Batch[State, Order]) -> str:
        return batches.in_the_way(view.state, order, batch)

    def expand(
        self, view: View[State], order: Order, batch: Batch[State, Order]
    ) -> Iterator[Action]:
        return batches.expand(view.state, view.seat, order, batch)

    def hint(self, view: View[State], generator: Random) -> str:
        return hint(view, generator)

    def idle_in_public(self, view: View[State]) -> str | Action | None:
        return self.idle(view)

    def options(self, view: View[State]) -> list[Option]:
        return options.options(view)

    def aim(self, view: View[State], piece: str) -> Aim:
        return aiming.aim(view, piece)

    def status(self, view: View[State]) -> Status:
        return status.status(view)

    def narrate(self, view: View[State], events: Sequence[Event]) -> list[Told]:
        return narration.narrate(view, events)

    def dice(self, events: Sequence[Event]) -> Iterator[Die]:
        rolls = (roll for event in events if isinstance(event, Rolled) for roll in event.rolls)
        return (Die(roll.seat, 6, face) for roll in rolls for face in roll.faces)

    def scene(self, view: View[State], events: Sequence[Event]) -> Scene:
        return scene.draw(view, events)
