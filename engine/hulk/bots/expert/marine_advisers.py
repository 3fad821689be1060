"""The marines' advisers: the tactical player, with priorities from cautious to headlong."""

from functools import partial
from typing import NamedTuple

from engine.core.game import Bot
from engine.hulk.bots import marines
from engine.hulk.bots.marines.jobs import Briefing, brief
from engine.hulk.rules.model.state import State


class Priorities(NamedTuple):
    """Factors on what the tactical marines care about."""

    runners: float
    """The haste of those who have a job."""
    escorts: float
    bounty: float

    def brief(self, state: State) -> Briefing:
        usual = brief(state)
        duties = {
            name: duty._replace(haste=duty.haste * (self.escorts if duty.leader else self.runners))
            for name, duty in usual.duties.items()
        }
        return usual._replace(duties=duties, bounty=usual.bounty * self.bounty)


_PRIORITIES = (
    Priorities(10, 4, 0.5),
    Priorities(3, 0.5, 0.5),
    Priorities(0.3, 0.3, 1),
    Priorities(2, 2, 4),
)
ADVISERS: tuple[Bot, ...] = (
    marines.tactical,
    *(partial(marines.tactical, briefer=priorities.brief) for priorities in _PRIORITIES),
)
