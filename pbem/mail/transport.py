"""What every way of fetching or sending mail has in common."""

import ssl
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from pbem.config import Server
from pbem.errors import Problem
from pbem.files import MB
from pbem.text import one_line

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


class SignInRefused(Exception):
    """The server turned down the password or the token, in these words."""


ConnectionT = TypeVar("ConnectionT")


def sign_in(
    server: Server, home: Path, protocol: str, attempt: Callable[[str], ConnectionT]
) -> ConnectionT:
    """Call `attempt` with the server's password or access token, to make a connection."""
    if server.oauth:
        from pbem.mail.oauth import access_tokens

        secrets = access_tokens(server.oauth, home)
        advice = "check 'user', then run 'pbem login' and choose that account"
    else:
        secrets = iter([server.password(home) if server.user else ""])
        advice = "check 'user' and the password"
    cause = ""
    for secret in secrets:
        try:
            return attempt(secret)
        except SignInRefused as refusal:
            cause = censored(str(refusal), server, secret)
        except Problem as problem:
            raise type(problem)(censored(str(problem), server, secret, 500)) from None
    raise Problem(
        f"{server.host} refused the {protocol} sign-in of {server.user}: {cause}; {advice}"
    )


def censored(text: str, server: Server, secret: str, most: int = 200) -> str:
    """A server's words, which may echo the secret in any form in which it was sent."""
    if secret:
        sent = (
            secret,
            f"\0{server.user}\0{secret}",
            f"user={server.user}\1auth=Bearer {secret}\1\1",
        )
        quoted = secret.replace("\\", "\\\\").replace('"', '\\"')
        forms = [b64encode(form.encode()).decode() for form in sent]
        forms += [repr(form.encode())[2:-1] for form in (quoted, secret)]
        for form in (*forms, quoted, secret):
            text = text.replace(form, "...")
    return one_line(text, most)
