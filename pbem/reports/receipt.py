"""What became of a move, as its report or its page tells it."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Receipt:
    verdict: str
    accepted: bool
    notes: Sequence[str] = ()
    read: Sequence[tuple[int, str]] = ()
    ignored: Sequence[str] = ()
    """The lines of a plain reply that were taken as orders, and those taken as prose."""
    corrected: Sequence[str] = ()
    """After a refusal: the whole batch, ready to send."""
    warns: bool = False
    """Its notes tell of something that the player should see first."""
    faulty: Sequence[str] = ()
    """The lines that could not be read, and for which the mail was refused."""
    left_open: bool = False
    """The orders were played, and did not end the turn."""
    unrun: Sequence[str] = ()
    """The lines after the one at which they stopped."""
