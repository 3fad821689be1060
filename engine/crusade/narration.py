"""Events in words."""

from collections.abc import Sequence

from engine.core.game import Told, View
from engine.crusade.events import Event, TurnBegan
from engine.crusade.state import State


def narrate(view: View[State], events: Sequence[Event]) -> list[Told]:
    return [Told(f"{event!r}.", heading=isinstance(event, TurnBegan)) for event in events]
