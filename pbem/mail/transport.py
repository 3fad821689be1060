"""What every way of fetching or sending mail has in common."""

import ssl
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from pbem.config import Server
from pbem.errors import Problem
from pbem.files import MB

MAX_MESSAGE = 15 * MB
TIMEOUT = 60


class Arrival(NamedTuple):
    """A message in the mailbox. Asking for the next one tells the mailbox that it is handled."""

    place: str
    """Where it lies: two copies of one mail have different places."""
    raw: bytes
    whole: bool = True
    """If not, the message is over the size limit and `raw` is its headers alone."""
    renumbered: bool = False
    """The mailbox has been rebuilt since it came, so it may have been met in another place."""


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


def tls_context(server: Server, home: Path) -> ssl.SSLContext:
    """Always verifies the certificate and the host's name."""
    ca_file = home / Path(server.ca_file).expanduser() if server.ca_file else None
    try:
        return ssl.create_default_context(cafile=ca_file)
    except OSError as error:
        raise Problem(f"cannot use the ca_file {ca_file}: {error.strerror}") from None


def untrusted(server: Server, error: ssl.SSLCertVerificationError) -> Problem:
    return Problem(
        f"the certificate of {server.host} is not trusted ({error.verify_message}); check "
        "'host', or name its issuer in 'ca_file'"
    )
