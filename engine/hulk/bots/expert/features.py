"""The measures of a position that foretell who will win it."""

from math import exp, log, sqrt

from engine.core.game import View
from engine.core.grid import Square
from engine.hulk.bots.brood.lurking import choose_zones
from engine.hulk.bots.brood.striking import best_strike, in_range
from engine.hulk.bots.brood.survey import Survey
from engine.hulk.bots.brood.target_values import steps_from, unmet
from engine.hulk.bots.brood.tuning import Tuning
from engine.hulk.bots.expert.progress import march
from engine.hulk.bots.marines.jobs import open_goals
from engine.hulk.rules.model.state import (
    BLIP,
    FLAMER,
    GENESTEALERS,
    MARINE,
    MARINES,
    SERGEANT,
    State,
)

_PACE = 4.5
"""Steps a turn, for a marine with a job."""
_FAR = 60
_MOST_STRIKERS = 8
_QUEUE = 0.9
"""What is left of a strike for each friend that goes first and may be in the way."""


def _nearness(steps: float, half: float) -> float:
    return 1 / (1 + (steps / half) ** 3)


def _perils(survey: Survey) -> dict[str, float]:
    """What the genestealers can expect to kill in the turn that is beginning."""
    spared = dict.fromkeys(survey.prizes, 1.0)
    for place, piece in enumerate(sorted(in_range(survey), key=survey.gap)[:_MOST_STRIKERS]):
        if strike := best_strike(survey, piece, len(survey.state.pieces), ghost=True):
            tries = min(3, survey.strength(piece)) * _QUEUE**place
            spared[strike.prize] *= (1 - strike.chance) ** tries
    return {
        "peril": sum(1 - chance for chance in spared.values()),
        "doom": sum((1 - chance) * (prize.worth - 1) for prize, chance in spared.items()),
    }


def features(view: View[State]) -> dict[str, float]:
    """Read at the start of either side's turn, from the genestealers' view.

    `spare` counts the deaths that would lose the game, and `keys` is high when it hangs on one
    marine. `ahead` is the brood on the marines' way, `hunted` that around their vital men, and
    `raid` that near its own objective. Numbers matter less when the game is nearly over.
    """
    state, perils = view.state, {}
    if state.side == GENESTEALERS:
        survey = Survey(view, Tuning())
        choose_zones(survey)
        state, perils = survey.state, _perils(survey)
    begun = state.turn + (state.side == GENESTEALERS)
    board, mission, marines = state.board, state.mission, state.on_board(MARINE)
    brood: list[tuple[Square, float]] = [
        (
            board.entries[piece.zone] if piece.zone else piece.square,
            view.known[piece.handle] if piece.kind == BLIP else 1,
        )
        for piece in state.pieces.values()
        if piece.kind != MARINE
    ]

    def pressure(squares: list[Square], half: float) -> float:
        """The strength of the brood around some squares; at `half` steps, one counts for half."""
        walks = [steps_from(board, square) for square in squares]
        return sum(
            strength * _nearness(min([walk.get(at, _FAR) for walk in walks], default=_FAR), half)
            for at, strength in brood
        )

    goals, (longest, total, legs) = open_goals(state), march(state)
    left = mission.turn_limit - begun + 1
    wait = max([(goal.turns or 0) - state.turn + 1 for goal in goals if goal.turns], default=0)
    turns = max(wait, longest / _PACE)
    slack = left - longest / _PACE if longest and mission.at_limit != MARINES else 9
    bag, by_turn = mission.reinforcements.bag, mission.reinforcements.by_turn
    rate = (by_turn(begun + 2) - by_turn(begun - 1)) / 3 * sum(bag) / len(bag)

    spare, vital, raid = len(marines), [], 0.0
    for goal, _, needed in unmet(state, MARINES):
        if goal in goals and goal.kind in ("exit", "survive"):
            spare = min(spare, len(marines) - needed + 1)
        elif goal in goals and goal.kind == "burn":
            vital += [marine for marine in marines if marine.role == FLAMER]
    keys = len(vital)
    for goal, sites, needed in unmet(state, GENESTEALERS):
        if goal.kind == "kill":
            spare = min(spare, needed)
        elif goal.kind == "hunt":
            vital += [marine for marine in marines if marine.id == goal.marine]
            keys = 1
        else:
            raid = max(raid, (0.5 + pressure(sites, 7)) / needed)

    ahead = 0.0
    for marine, site in legs:
        out, back = steps_from(board, marine.square), steps_from(board, site)
        way = back.get(marine.square, _FAR)
        ahead += sum(
            strength * _nearness(max(0, out.get(at, _FAR) + back.get(at, _FAR) - way), 5)
            for at, strength in brood
        ) / len(legs)
    lasting = 1 - exp(-turns / 2)
    return perils | {
        "turns": log(1 + turns),
        "wait": sqrt(max(0, wait)),
        "work": sqrt(total),
        "late": log(1 + exp(min(50, 1 - slack))),
        "marines": log(1 + len(marines)) * lasting,
        "spare": log(max(1, spare)),
        "sergeants": sum(marine.role == SERGEANT for marine in marines) * lasting,
        "keys": 1 / keys if keys else 0,
        "close": log(1 + pressure([marine.square for marine in marines], 4)),
        "brood": log(1 + sum(strength for _, strength in brood)) * lasting,
        "coming": log(1 + rate * turns),
        "ahead": log(1 + ahead),
        "hunted": log(1 + pressure([marine.square for marine in vital], 6)) / max(1, keys),
        "raid": log(1 + raid) * lasting,
    }
