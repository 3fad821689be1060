"""What every way of fetching or sending mail has in common."""

from typing import Any, NamedTuple, Protocol

from pbem.files import MB

MAX_MESSAGE = 15 * MB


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


class Rejected(Exception):
    """The server would not take one message. Others may still go."""


class Undeliverable(Rejected):
    """The server says that it will never take this message for this recipient."""


class OverQuota(Rejected):
    """The account has sent too much. Nothing will go for a while, whatever the reply code."""


class Sender(Protocol):
    def send(self, recipient: str, raw: bytes) -> None: ...

    def close(self) -> None: ...
