"""The players' hit points, and who wins by them."""

from engine.armada.rules.model import events as e
from engine.armada.rules.model.state import Side, State
from engine.core.game import Outcome


def change(state: State, side: Side, amount: int) -> list[e.Event]:
    before = side.hit_points
    side.hit_points = min(max(before + amount, 0), state.pack.hit_points)
    state.last_deed = state.turn
    gained = side.hit_points - before
    return [e.HitPoints(side.seat, gained, side.hit_points)] if gained else []


def knockout(state: State) -> Outcome | None:
    alive = [side for side in state.sides.values() if side.hit_points]
    if len(alive) == len(state.sides):
        return None
    if not alive:
        return Outcome((), "both players lost their last hit points at once")
    return Outcome((alive[0].seat,), f"{state.enemy(alive[0].seat)} has no hit points left")


def on_points(state: State, cause: str) -> Outcome:
    behind, ahead = sorted(state.sides.values(), key=lambda side: side.hit_points)
    if behind.hit_points == ahead.hit_points:
        return Outcome((), f"{cause}, and each has {ahead.hit_points} hit points")
    score = f"{ahead.hit_points} hit points to {behind.hit_points}"
    return Outcome((ahead.seat,), f"{cause}, and {ahead} leads by {score}")
