"""The position in words."""

from engine.core.game import Status, View
from engine.crusade import scoring
from engine.crusade.state import State


def status(view: View[State]) -> Status:
    state = view.state
    turn = f"turn {state.turn} of {state.mission.alien_turns + 1}" if state.turn else "setting up"
    points = ", ".join(f"{seat} {scoring.score(state, seat)}" for seat in state.mission.seats)
    return Status(turn, (("Points", points),))
