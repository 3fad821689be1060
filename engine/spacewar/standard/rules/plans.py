"""Standing calls. A seat's are sealed together, since naming a card might say that he holds it."""

from collections.abc import Mapping
from typing import TypeAlias

from engine.core.chance import Seat, Value
from engine.core.game import View
from engine.spacewar.pack import STATISTICS
from engine.spacewar.standard.rules.odds import best
from engine.spacewar.standard.rules.state import State

CALLS = tuple(statistic.lower() for statistic in STATISTICS)
BEST = "best"
ASK = "ask"
OTHERS = "*"

Plan: TypeAlias = Mapping[str, str]
"""One of `CALLS`, `BEST` or `ASK`, by a card's name or for all `OTHERS`."""


def read_plan(payload: Value) -> Plan:
    """As much of a payload as makes sense."""
    entries = payload.items() if isinstance(payload, dict) else ()
    return {name: call for name, call in entries if call in (*CALLS, BEST, ASK)}


def own_plan(view: View[State]) -> Plan:
    handle = view.state.plans.get(view.seat or "")
    return {} if handle is None else read_plan(view.known.get(handle))


def amended(plan: Plan, name: str, call: str) -> Plan:
    """To be asked about all cards is to have no plan at all."""
    return {} if (name, call) == (OTHERS, ASK) else dict(sorted({**plan, name: call}.items()))


def standing_call(state: State, seat: Seat, plan: Plan, card: int) -> str | None:
    """One of `CALLS`, unless the player is to be asked."""
    call = plan.get(state.scenario.units[card].name, plan.get(OTHERS, ASK))
    if call == BEST:
        return CALLS[best(state, seat, card)]
    return None if call == ASK else call
