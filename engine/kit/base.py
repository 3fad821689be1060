"""What the shipped games answer alike."""

from typing import Any, TypeVar

from engine.core.chance import Seat, Value
from engine.core.game import Action, EventT, Game, OrderT, ScenarioT, View
from engine.kit.states import Mutable

StateT = TypeVar("StateT", bound=Mutable)


class BaseGame(Game[ScenarioT, StateT, OrderT, EventT]):
    """For a state that has `outcome`, `to_act`, `copy()` and `dump()`.

    A game binds each other method that it can to the function of its rules, orders or report
    that does the work: `status = staticmethod(status.status)`.
    """

    def to_act(self, state: Any) -> tuple[Seat, ...]:
        seats: tuple[Seat, ...] = state.to_act
        return seats

    def copy(self, state: StateT) -> StateT:
        return state.copy()

    def dump(self, state: Any) -> Value:
        return state.dump()

    def idle_in_public(self, view: View[StateT]) -> str | Action | None:
        """A game whose idle orders depend on a secret overrides this."""
        return self.idle(view)
