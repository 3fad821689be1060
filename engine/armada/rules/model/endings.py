"""How a game ended. Rules version 1 hashes these sentences, so it must keep them as they are."""

from engine.armada.rules.model.state import State
from engine.core.game import Outcome

KNOCKOUT, TIME, STALEMATE = "knockout", "time", "stalemate"
_ON_POINTS = {TIME: "the last turn is over", STALEMATE: "the decks are empty and play has stalled"}


def outcome(state: State) -> Outcome:
    if resigned := state.sides.get(state.ending):
        return Outcome((state.enemy(resigned.seat).seat,), f"{resigned} resigned")
    behind, ahead = sorted(state.sides.values(), key=lambda side: side.hit_points)
    if state.ending == KNOCKOUT:
        if not ahead.hit_points:
            return Outcome((), "both players lost their last hit points at once")
        return Outcome((ahead.seat,), f"{behind} has no hit points left")
    cause = _ON_POINTS[state.ending]
    if behind.hit_points == ahead.hit_points:
        return Outcome((), f"{cause}, and each has {ahead.hit_points} hit points")
    score = f"{ahead.hit_points} hit points to {behind.hit_points}"
    return Outcome((ahead.seat,), f"{cause}, and {ahead} leads by {score}")
