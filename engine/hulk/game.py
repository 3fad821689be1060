"""Space Hulk, as the referee sees it."""

from collections.abc import Iterator, Sequence

from engine.core.chance import Chance, Seat
from engine.core.errors import Fault
from engine.core.game import Action, Batch, Die, Reader, Setup, View, Vocabulary
from engine.core.settings import Setting
from engine.hulk.bots import BOTS, hint
from engine.hulk.bots.expert.search import Expert
from engine.hulk.orders import batches, naming, parsing, spelling, vetting
from engine.hulk.orders.language import Order
from engine.hulk.report import aiming, brief, lessons, narration, options, scene, status, summary
from engine.hulk.rules import actions, heuristics, turns
from engine.hulk.rules.legal import legal_actions
from engine.hulk.rules.missions import reachability, slips
from engine.hulk.rules.missions.generator import generate
from engine.hulk.rules.missions.validation import read_mission
from engine.hulk.rules.model import dumps
from engine.hulk.rules.model.events import Event, Rolled
from engine.hulk.rules.model.mission import Mission
from engine.hulk.rules.model.state import SEATS, State
from engine.kit.base import BaseGame


class SpaceHulk(BaseGame[Mission, State, Order, Event]):
    id = "hulk"
    title = "Space Hulk"
    rules = 1
    cuttable = True
    grammar = parsing.GRAMMAR
    showcase = "first-contact"
    tutorial = "shakedown"
    glossary = (
        ("AP", "Action points: 4 a turn for a marine, 6 for the rest. A piece that has acted loses "
               "what is left when another acts."),
        ("CP", "Command points: one die's worth a turn, which any marine may spend as extra AP."),
        ("M1, G1, B1", "A marine, a genestealer and a blip."),
        ("Blip", "A scanner echo. Until it is revealed, only its owner knows how many genestealers "
                 "it holds."),
        ("Overwatch", "The marine fires for free at genestealers that move in his sight."),
        ("Jam", "A double rolled on overwatch. The bolter is useless until it is unjammed."),
        ("Entry zone", "Where blips wait to come aboard. Choose it again for the next in line."),
    )  # fmt: skip
    bots = BOTS
    expert = Expert

    read_scenario = staticmethod(read_mission)
    generate = staticmethod(generate)
    apply = staticmethod(actions.apply)
    dump = staticmethod(dumps.dump)
    load = staticmethod(dumps.load)
    expand = staticmethod(batches.expand)
    hint = staticmethod(hint)
    options = staticmethod(options.options)
    aim = staticmethod(aiming.aim)
    status = staticmethod(status.status)
    narrate = staticmethod(narration.narrate)
    brief = staticmethod(brief.brief)
    summary = staticmethod(summary.summary)
    lesson = staticmethod(lessons.lesson)
    scene = staticmethod(scene.draw)

    def review(self, scenario: Mission) -> list[Fault]:
        return slips.faults(scenario) + reachability.faults(scenario)

    def seats(self, scenario: Mission) -> tuple[Seat, ...]:
        return SEATS

    def settings(self, scenario: Mission) -> tuple[Setting, ...]:
        return (Setting("heuristics", (True, False), heuristics.WHEN_OFF),)

    def start(self, setup: Setup[Mission], chance: Chance) -> tuple[State, list[Event]]:
        events: list[Event] = []
        return turns.start(setup, chance, events), events

    def to_act(self, state: State) -> tuple[Seat, ...]:
        return () if state.outcome else (state.decider,)

    def actions(self, view: View[State]) -> list[Action]:
        return legal_actions(view.state, view.seat)

    def vocabulary(self, view: View[State]) -> Vocabulary:
        return naming.vocabulary(view.state, view.seat)

    def reader(self, view: View[State]) -> Reader:
        return spelling.reader(view.state, self.grammar.reader(self.vocabulary(view)))

    def vet(self, view: View[State], order: Order, batch: Batch[State, Order]) -> None:
        vetting.vet(view.state, view.seat, order)

    def movers(self, order: Order) -> Sequence[str]:
        return order.pieces

    def in_the_way(self, view: View[State], order: Order, batch: Batch[State, Order]) -> str:
        return batches.in_the_way(view.state, order, batch)

    def goes_first(self, view: View[State], order: Order) -> str:
        return batches.goes_first(view.state, order)

    def dice(self, events: Sequence[Event]) -> Iterator[Die]:
        rolls = (roll for event in events if isinstance(event, Rolled) for roll in event.rolls)
        return (Die(roll.seat, 6, face) for roll in rolls for face in roll.faces)
