"""What the three games answer alike."""

from typing import Any, ClassVar

from engine.core.chance import Seat, Value
from engine.core.game import EventT, Game, OrderT, Outcome, View, Vocabulary
from engine.kit.grammar import Grammar
from engine.spacewar.pack import Pack
from engine.spacewar.spelling import card_vocabulary


class Variant(Game[Any, Any, OrderT, EventT]):
    id = "spacewar"
    rules = 1
    grammar: ClassVar[Grammar[Any]]

    def seats(self, scenario: Pack) -> tuple[Seat, ...]:
        return scenario.seats

    def outcome(self, state: Any) -> Outcome | None:
        outcome: Outcome | None = state.outcome
        return outcome

    def copy(self, state: Any) -> Any:
        return state.copy()

    def dump(self, state: Any) -> Value:
        return state.dump()

    def vocabulary(self, view: View[Any]) -> Vocabulary:
        return card_vocabulary(view.state.scenario.units)
