"""Sending mail over SMTP."""

import asyncio
import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import aiosmtplib

from pbem.config import Smtp
from pbem.errors import Problem, Unreachable
from pbem.mail.connecting import TIMEOUT, SignInRefused, censored, sign_in, tls_context, untrusted
from pbem.mail.transport import OverQuota, Rejected, Undeliverable
from pbem.text import one_line

_PORTS = {"tls": 465, "starttls": 587, "none": 25}

# Reply codes do not tell whose fault a refusal is, so these read its words.
_PROVIDER_QUOTA = re.compile(
    r"\b5\.4\.5\b|\b5\.1\.9[02]\b|SubmissionQuotaExceeded|RefuseQuota|ShutoffQuotaExceeded", re.I
)
_SOME_QUOTA = re.compile(
    r"\b(sending|sender|submission|relay|daily|hourly|outgoing|outbound|rate)\b.{0,30}(quota|limit)"
    r"|sending rate|too (many|much) (messages|e?-?mails?)|(messages|mails) per (day|hour|minute)",
    re.I,
)
_ONE_MAILBOX = re.compile(r"\b[45]\.2\.[12]\b|mailbox|receiving", re.I)
_TOO_LARGE = re.compile(r"\b5\.(2\.3|3\.4)\b|\bsize\b|too (large|big)", re.I)
# Postfix keeps its objection to the sender until RCPT, and Outlook until the end of DATA.
_OUR_ACCOUNT = re.compile(
    r"\b5\.1\.[78]\b|sender address|relay(ing)? (access )?(denied|not)|SendAsDenied"
    r"|OutboundSpam|authentication (is )?required|not authenticated|client host rejected",
    re.I,
)


class SmtpSender:
    """One signed-in connection."""

    def __init__(self, server: Smtp, home: Path, address: str) -> None:
        self._server = server
        self._address = address
        self._port = server.port or _PORTS[server.security]
        self._client = aiosmtplib.SMTP(
            hostname=server.host,
            port=self._port,
            local_hostname=address.partition("@")[2],
            timeout=TIMEOUT,
            use_tls=server.security == "tls",
            # Left unset, the library would send the password in clear to a server without TLS.
            start_tls=server.security == "starttls",
            tls_context=None if server.security == "none" else tls_context(server, home),
        )
        self._runner = asyncio.Runner()
        try:
            sign_in(server, home, "SMTP", self._connect)
        except BaseException:
            self.close()
            raise

    def _connect(self, secret: str) -> None:
        client, server = self._client, self._server
        with self._translated(secret):
            self._runner.run(client.connect())
            try:
                if server.oauth:
                    self._runner.run(client.auth_xoauth2(server.user, secret))
                elif server.user:
                    self._runner.run(client.login(server.user, secret))
            except aiosmtplib.SMTPAuthenticationError as error:
                if error.code < 500:
                    raise
                self._quit()
                raise SignInRefused(f"{error.code} {error.message}") from None

    @contextmanager
    def _translated(self, secret: str = "") -> Iterator[None]:
        server = self._server
        try:
            yield
        except (OSError, aiosmtplib.SMTPException) as error:
            cause = censored(str(error), server, secret) or type(error).__name__
            for reason in (error, error.__cause__):
                if isinstance(reason, ssl.SSLCertVerificationError):
                    raise untrusted(server, reason) from None
            if type(error) in (aiosmtplib.SMTPException, aiosmtplib.SMTPNotSupported):
                raise Problem(f"SMTP at {server.host} cannot be used: {cause}") from None
            raise self._unreachable(cause) from None

    def _unreachable(self, cause: str) -> Unreachable:
        return Unreachable(f"SMTP at {self._server.host}:{self._port} is unreachable: {cause}")

    def send(self, recipient: str, raw: bytes) -> None:
        """Raises `Rejected` or a kind of it, or a `Problem` if no mail can go by this server."""
        with self._translated():
            try:
                self._runner.run(self._client.sendmail(self._address, [recipient], raw))
            except aiosmtplib.SMTPRecipientsRefused as error:
                raise self._refusal(error.recipients[0]) from None
            except (aiosmtplib.SMTPSenderRefused, aiosmtplib.SMTPDataError) as error:
                raise self._refusal(error) from None

    def _refusal(self, reply: aiosmtplib.SMTPResponseException) -> Exception:
        code, said = reply.code, one_line(f"{reply.code} {reply.message}")
        words = re.sub(r"\S+@\S+", "", one_line(reply.message, 1000))
        too_large = _TOO_LARGE.search(words)
        of_sender = isinstance(reply, aiosmtplib.SMTPSenderRefused) and not too_large
        if (
            _PROVIDER_QUOTA.search(words)
            or (of_sender and "quota" in words.lower())
            or (_SOME_QUOTA.search(words) and not too_large and not _ONE_MAILBOX.search(words))
        ):
            return OverQuota(said)
        if code == 421 or code < 400:
            return self._unreachable(said)
        if code < 500:
            return Rejected(said)
        if of_sender or code == 530 or _OUR_ACCOUNT.search(words):
            return Problem(f"{self._server.host} will not send mail from {self._address}: {said}")
        return Undeliverable(said)

    def _quit(self) -> None:
        with suppress(OSError, aiosmtplib.SMTPException):
            self._runner.run(self._client.quit(timeout=5))
        self._client.close()

    def close(self) -> None:
        self._quit()
        self._runner.close()
