"""Space Crusade: Eldar Attack, as the referee sees it."""

from collections.abc import Iterator, Mapping, Sequence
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
    Reader,
    Setup,
    Status,
    Told,
    View,
    Vocabulary,
)
from engine.core.scene import Scene
from engine.core.settings import Setting
from engine.crusade.bots import BOTS
from engine.crusade.orders import batches, language, parsing, vetting, vocabulary
from engine.crusade.orders.language import Command, Order
from engine.crusade.report import aiming, narration, options, phrasebook, scene, status
from engine.crusade.rules import actions, scoring, turns
from engine.crusade.rules.legal import legal_actions
from engine.crusade.rules.model import dumps
from engine.crusade.rules.model.campaign import LEVELS
from engine.crusade.rules.model.events import Event, rolls
from engine.crusade.rules.model.figures import ELDAR
from engine.crusade.rules.model.mission import Mission, read_mission
from engine.crusade.rules.model.review import review
from engine.crusade.rules.model.state import State


class EldarAttack(Game[Mission, State, Order, Event]):
    id = "crusade"
    title = "Space Crusade: Eldar Attack"
    rules = 2
    grammar = parsing.GRAMMAR
    tutorial = "retrieval"
    bots: ClassVar[Mapping[str, Bot]] = BOTS

    def read_scenario(self, document: Mapping[str, Value]) -> Mission:
        return read_mission(document)

    def review(self, scenario: Mission) -> list[Fault]:
        return review(scenario)

    def seats(self, scenario: Mission) -> tuple[Seat, ...]:
        return scenario.seats

    def settings(self, scenario: Mission) -> tuple[Setting, ...]:
        meaning = "the Exarch's level, which sets how many cards the Eldar choose"
        return (Setting("recognition", tuple(LEVELS), meaning, earned_by=ELDAR),)

    def start(self, setup: Setup[Mission], chance: Chance) -> tuple[State, list[Event]]:
        return turns.start(setup, chance), []

    def to_act(self, state: State) -> tuple[Seat, ...]:
        return turns.to_act(state)

    def actions(self, view: View[State]) -> list[Action]:
        return legal_actions(view.state, view.seat)

    def apply(self, state: State, seat: Seat, action: str, chance: Chance) -> list[Event]:
        return actions.apply(state, seat, action, chance)

    def check_secrets(self, view: View[State], action: Action) -> None:
        actions.check_secrets(view, action)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def earned(self, state: State) -> Mapping[str, Value]:
        return {"recognition": scoring.recognition_earned(state)}

    def copy(self, state: State) -> State:
        return state.copy()

    def dump(self, state: State) -> Value:
        return dumps.dump(state)

    def load(self, setup: Setup[Mission], dumped: Value) -> State | None:
        return dumps.load(setup, dumped)

    def vocabulary(self, view: View[State]) -> Vocabulary:
        return vocabulary.vocabulary(view)

    def reader(self, view: View[State]) -> Reader:
        return parsing.reader(self.vocabulary(view))

    def vet(self, view: View[State], order: Order, batch: Batch[State, Order]) -> None:
        vetting.vet(view.state, view.seat or "", order, batch)

    def movers(self, order: Order) -> Sequence[str]:
        return order.who if isinstance(order, Command) else ()

    def in_the_way(self, view: View[State], order: Order, batch: Batch[State, Order]) -> str:
        return batches.in_the_way(view.state, order, batch)

    def expand(
        self, view: View[State], order: Order, batch: Batch[State, Order]
    ) -> Iterator[Action]:
        return batches.expand(view, order, batch)

    def idle_in_public(self, view: View[State]) -> str | Action | None:
        return self.idle(view)

    def spell(self, action: Action) -> str:
        return language.spell(action)

    def phrasebook(self, view: View[State]) -> Sequence[tuple[str, str]]:
        return phrasebook.phrases(view)

    def options(self, view: View[State]) -> list[Option]:
        return options.options(view)

    def aim(self, view: View[State], piece: str) -> Aim:
        return aiming.aim(view, piece)

    def status(self, view: View[State]) -> Status:
        return status.status(view)

    def narrate(self, view: View[State], events: Sequence[Event]) -> list[Told]:
        return narration.narrate(view, events)

    def dice(self, events: Sequence[Event]) -> Iterator[Die]:
        thrown = (roll for event in events for roll in rolls(event))
        return (Die(roll.seat, 6, side) for roll in thrown for side in roll.sides)

    def scene(self, view: View[State], events: Sequence[Event]) -> Scene:
        return scene.draw(view, events)
