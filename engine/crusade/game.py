"""Space Crusade: Eldar Attack, as the referee sees it."""

from collections.abc import Iterator, Mapping, Sequence

from engine.core.chance import Chance, Seat, Value
from engine.core.errors import Fault
from engine.core.game import Action, Batch, Die, Reader, Setup, View
from engine.core.settings import Setting
from engine.crusade.bots import BOTS, whole_turn
from engine.crusade.bots.expert.search import Expert
from engine.crusade.orders import batches, language, parsing, spelling, vetting, vocabulary
from engine.crusade.orders.language import Command, Order
from engine.crusade.report import (
    aiming,
    brief,
    narration,
    options,
    phrasebook,
    scene,
    status,
    summary,
)
from engine.crusade.rules import actions, scoring, turns
from engine.crusade.rules.legal import legal_actions
from engine.crusade.rules.model import dumps
from engine.crusade.rules.model.campaign import LEVELS
from engine.crusade.rules.model.events import Event, rolls
from engine.crusade.rules.model.figures import ELDAR
from engine.crusade.rules.model.mission import Mission, read_mission
from engine.crusade.rules.model.review import review
from engine.crusade.rules.model.state import State
from engine.kit.base import BaseGame


class EldarAttack(BaseGame[Mission, State, Order, Event]):
    id = "crusade"
    title = "Space Crusade: Eldar Attack"
    rules = 2
    cuttable = True
    last_steps = ("reinforce",)
    grammar = parsing.GRAMMAR
    tutorial = "retrieval"
    glossary = (
        ("Blip", "A scanner echo, such as B4. Until it is revealed, only the Alien knows it."),
        ("Small letter", "On a figure, its heavy weapon. On a blip, what you know it to be."),
    )
    bots = BOTS
    expert = Expert

    read_scenario = staticmethod(read_mission)
    to_act = staticmethod(turns.to_act)
    apply = staticmethod(actions.apply)
    check_secrets = staticmethod(actions.check_secrets)
    dump = staticmethod(dumps.dump)
    load = staticmethod(dumps.load)
    vocabulary = staticmethod(vocabulary.vocabulary)
    expand = staticmethod(batches.expand)
    spell = staticmethod(language.spell)
    phrasebook = staticmethod(phrasebook.phrases)
    sample_orders = staticmethod(options.sample_orders)
    options = staticmethod(options.options)
    aim = staticmethod(aiming.aim)
    status = staticmethod(status.status)
    narrate = staticmethod(narration.narrate)
    brief = staticmethod(brief.brief)
    summary = staticmethod(summary.summary)
    hint = staticmethod(whole_turn.hint)
    scene = staticmethod(scene.draw)

    def review(self, scenario: Mission) -> list[Fault]:
        return review(scenario)

    def seats(self, scenario: Mission) -> tuple[Seat, ...]:
        return scenario.seats

    def settings(self, scenario: Mission) -> tuple[Setting, ...]:
        meaning = "the Exarch's level, which sets how many cards the Eldar choose"
        return (Setting("recognition", tuple(LEVELS), meaning, earned_by=ELDAR),)

    def start(self, setup: Setup[Mission], chance: Chance) -> tuple[State, list[Event]]:
        return turns.start(setup, chance), []

    def actions(self, view: View[State]) -> list[Action]:
        return legal_actions(view.state, view.seat)

    def earned(self, state: State) -> Mapping[str, Value]:
        return {"recognition": scoring.recognition_earned(state)}

    def reader(self, view: View[State]) -> Reader:
        return spelling.reader(view, self.grammar.reader(self.vocabulary(view)))

    def vet(self, view: View[State], order: Order, batch: Batch[State, Order]) -> None:
        vetting.vet(view.state, view.seat or "", order, batch)

    def movers(self, order: Order) -> Sequence[str]:
        return order.who if isinstance(order, Command) else ()

    def in_the_way(self, view: View[State], order: Order, batch: Batch[State, Order]) -> str:
        return batches.in_the_way(view.state, order, batch)

    def dice(self, events: Sequence[Event]) -> Iterator[Die]:
        thrown = (roll for event in events for roll in rolls(event))
        return (Die(roll.seat, 6, side) for roll in thrown for side in roll.sides)
