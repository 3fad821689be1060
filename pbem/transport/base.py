"""What every way of fetching or sending mail has in common."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from pbem.errors import Problem
from pbem.files import MB

MAX_MESSAGE = 15 * MB
SET_UP = "set up"
"""The mark that says when the home was made. Older mail is never touched."""


class Arrival(NamedTuple):
    """A message in the mailbox. Asking for the next one tells the mailbox that it is handled."""

    place: str
    """Where it lies: two copies of one mail have different places."""
    raw: bytes
    whole: bool = True
    """If not, the message is over the size limit and `raw` is its headers alone."""
    renumbered: bool = False
    """The mailbox has been rebuilt since it came, so it may have been met in another place."""
    arrived: float = 0.0
    """When the mailbox took it, by the mailbox's clock, as a Unix time. 0 if that is unknown."""


class Marks(Protocol):
    """Where a mailbox notes how far it has been read."""

    def get(self, name: str) -> Any: ...

    def set(self, name: str, value: Any) -> None: ...


class MailboxTaken(Problem):
    """Another home reads this mailbox."""


@dataclass(eq=False)
class Rejected(Exception):
    """The server has not taken one message. Others may still go."""

    said: str
    permanent: bool = False
    """The reply was a 5xx, and not about a quota."""
    unknown: bool = False
    """It says that there is no such address."""
    wait: int = 0
    """Seconds until the next try, if the reply suggests any."""


class Sender(Protocol):
    def send(self, recipient: str, raw: bytes) -> None: ...

    def close(self) -> None: ...
