"""The players' hit points."""

from engine.armada.rules.model import events as e
from engine.armada.rules.model.state import Side, State


def change(state: State, side: Side, amount: int) -> list[e.Event]:
    before = side.hit_points
    side.hit_points = min(max(before + amount, 0), state.pack.hit_points)
    state.last_deed = state.turn
    gained = side.hit_points - before
    return [e.HitPoints(side.seat, gained, side.hit_points)] if gained else []
