"""What became of a batch of orders, and of each of its lines."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from engine.core.errors import OrderError, Unreadable
from engine.core.game import AUTO, END, Action
from engine.core.syntax import Line


class Fate(StrEnum):
    """What became of a line that was not simply carried out."""

    UNREADABLE = "unreadable"
    ILLEGAL = "illegal"
    SKIPPED = "skipped"
    HALTED = "halted"
    DROPPED = "dropped"
    UNCHECKED = "unchecked"
    NEEDLESS = "needless"
    FUTILE = "futile"
    PUT_OFF = "put off"
    WITHHELD = "withheld"


@dataclass(frozen=True, slots=True)
class Note:
    line: Line
    fate: Fate
    cause: str
    suggestion: str = ""
    correction: str = ""
    """The suggestion, if it is all of the line and nothing else."""
    moot: bool = field(default=False, compare=False)
    """What was left undone was no longer wanted, or could no longer matter."""

    @classmethod
    def unreadable(cls, line: Line, error: Unreadable) -> "Note":
        return cls(line, Fate.UNREADABLE, str(error), error.meaning(line.text), error.correction)

    def __str__(self) -> str:
        meant = '", then "'.join(self.suggestion.split("\n"))
        advice = f' Did you mean "{meant}"?' if meant else ""
        text = self.line.text if len(self.line.text) <= 80 else self.line.text[:77] + "..."
        stop = "" if self.cause.endswith((".", "?")) else "."
        return f'Line {self.line.number}, "{text}", {_FATES[self.fate]}: {self.cause}{stop}{advice}'


_FATES = {
    Fate.UNREADABLE: "cannot be read",
    Fate.ILLEGAL: "is not legal",
    Fate.SKIPPED: "went no further",
    Fate.HALTED: "halted the orders",
    Fate.DROPPED: "was not run",
    Fate.UNCHECKED: "is as far as a check can go",
    Fate.NEEDLESS: "was skipped",
    Fate.FUTILE: "achieved nothing",
    Fate.PUT_OFF: "waited",
    Fate.WITHHELD: "was held back",
}
_GOING_ON = (Fate.SKIPPED, Fate.NEEDLESS, Fate.FUTILE, Fate.PUT_OFF)


class Refused(OrderError):
    """A whole batch was turned down, and nothing has changed."""

    def __init__(self, notes: Sequence[Note]) -> None:
        super().__init__(" ".join(map(str, notes)) or "There are no orders.")
        self.notes = tuple(notes)


class TooMuch(Refused):
    """It is beyond a limit on one mail. No replay asks this, so a logged batch stands."""


@dataclass(slots=True)
class Played:
    """What a batch did."""

    actions: list[Action] = field(default_factory=list)
    events: list[Any] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    reordered: bool = False
    """Some piece went before the others of its group."""

    @property
    def stopped(self) -> bool:
        """Whether some line was not reached."""
        return any(note.fate not in _GOING_ON for note in self.notes)

    @property
    def rearranged(self) -> bool:
        """Whether it may have run otherwise, had it not been a careful batch."""
        telling = (Fate.PUT_OFF, Fate.WITHHELD, Fate.HALTED)
        return self.reordered or any(note.fate in telling for note in self.notes)

    @property
    def ended(self) -> bool:
        """Whether it closed a turn, even if the next is the same seat's."""
        return bool(self.actions) and self.actions[-1].text in (END, AUTO)
