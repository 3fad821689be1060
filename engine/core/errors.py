"""The ways in which an order or a scenario can fail. Each message is written for a player."""

import re
from collections.abc import Sequence
from typing import NamedTuple


class OrderError(Exception):
    """An order that was not carried out."""


class Unreadable(OrderError):
    """A line is not an order. `suggestion` is what it may have meant, an order to a line.

    If that is `a_guess`, such as an example, it is shown and never put into a corrected batch.
    """

    def __init__(self, cause: str, suggestion: str = "", *, a_guess: bool = False) -> None:
        super().__init__(cause)
        self.suggestion = suggestion
        self.correction = "" if a_guess else suggestion

    def meaning(self, line: str) -> str:
        """The suggestion, unless it is an example, with a piece or a square that the line lacks."""
        own = {*re.findall(r"\d+", self.suggestion)} <= {*re.findall(r"\d+", line)}
        return self.suggestion if own else self.correction


class Illegal(OrderError):
    """An order breaks a rule. The message names the rule, with its numbers."""


class Skipped(OrderError):
    """A line has gone as far as it can. The batch goes on.

    If it did nothing at all, a careful batch then leaves the turn open.
    """


class Futile(Skipped):
    """It achieved nothing, though it took some action: a piece turned, and found its way barred."""


class Moot(Skipped):
    """The dice made it needless, its condition is false, or what it asks for is so already."""


class Halted(OrderError):
    """The player should see the position before anything more is done. The batch stops."""


class Fault(NamedTuple):
    """One mistake in a scenario."""

    path: tuple[str | int, ...]
    """The keys and list indices that lead to the value at fault."""
    cause: str
    row: int | None = None
    """The line within a many-line string such as a map, counted from 1."""


class ScenarioError(Exception):
    """A scenario cannot be played."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__("; ".join(fault.cause for fault in faults))
        self.faults = tuple(faults)
