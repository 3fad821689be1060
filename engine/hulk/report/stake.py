"""What is left to do to win, in a sentence or two."""

from engine.core.chance import Seat
from engine.core.game import View
from engine.core.grid import square_name
from engine.hulk.rules import objectives
from engine.hulk.rules.model.mission import Objective
from engine.hulk.rules.model.state import DEPLOYMENT, GENESTEALERS, MARINES, State
from engine.kit.wording import count

# fmt: off
_TASKS = {
    #           With one square to do         Otherwise
    "burn":    ("flame {at}",                 "flame {left} target{s}"),
    "seal":    ("seal {at}",                  "seal {left} way{s} in"),
    "destroy": ("wreck machine {at}",         "wreck {left} machine{s}"),
    "console": ("work console {at}",          "work {left} console{s}"),
    "carry":   ("carry the object out",       "carry {left} object{s} out"),
    "exit":    ("get {left} out at {at}",     "get {left} out"),
    "kill":    ("",                           "kill {left}"),
    "survive": ("",                           "keep {alive} alive through turn {goal.turns}"),
    "hunt":    ("",                           "kill {goal.marine}"),
}
# fmt: on


def stake(view: View[State]) -> str:
    state, mission = view.state, view.state.mission
    if outcome := state.outcome:
        return f"{outcome.reason[0].upper()}{outcome.reason[1:]}."
    seat = view.seat or MARINES
    other = GENESTEALERS if seat == MARINES else MARINES
    own, theirs = (_task(state, side, mission.objective(side)) for side in (seat, other))
    deadline = "" if "turn" in own + theirs else f" by turn {mission.turn_limit}"
    either = f"{own}, or " if own else ""
    if not view.seat:
        sentences = [f"The marines must {own or 'hold out'}{deadline}."]
        sentences += [f"The genestealers must {theirs}."] if theirs else []
    elif (goal := mission.objective(seat)) and objectives.verdict(state, seat, goal)[0]:
        sentences = ["Your objective is met, and is judged when the turn ends."]
    elif own and mission.at_limit != seat:
        sentences = [f"To win, {own}{deadline}."]
        sentences += [f"The enemy must {theirs}."] if theirs else []
    elif theirs:
        sentences = [f"To win, {either}stop the {other}: they must {theirs}{deadline}."]
    else:
        sentences = [f"To win, {either}hold out through turn {mission.turn_limit}."]
    if view.seat == MARINES and state.to_play(MARINES) and state.turn != DEPLOYMENT:
        sentences.append(f"You have {count(state.command_points, 'command point')}.")
    elif (alive := objectives.marines_alive(state)) < len(mission.marines):
        sentences.append(f"{count(alive, 'marine')} left.")
    return " ".join(sentences)


def _task(state: State, seat: Seat, goal: Objective | None) -> str:
    """Without the parts that are done, or that no longer can be."""
    if goal is None or objectives.verdict(state, seat, goal) != (False, True):
        return ""
    if not goal.kind:
        parts = filter(None, (_task(state, seat, part) for part in goal.all or goal.any))
        return (" and " if goal.all else ", or ").join(parts)
    _, done, needed, _ = objectives.progress(state, seat, goal)
    sites = objectives.sites(state.board, goal) if _TASKS[goal.kind][0] else ()
    return _TASKS[goal.kind][len(sites) != 1].format(
        at=square_name(sites[0]) if sites else "",
        left=f"{needed - done} more" if done else needed,
        s="s" if needed - done > 1 else "",
        alive=goal.count or 1,
        goal=goal,
    )
