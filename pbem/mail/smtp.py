"""Sending mail over SMTP."""

import asyncio
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import aiosmtplib

from pbem.config import Smtp
from pbem.errors import Problem, Unreachable
from pbem.mail.transport import TIMEOUT, Rejected, tls_context, untrusted
from pbem.text import one_line

_PORTS = {"tls": 465, "starttls": 587, "none": 25}


class SmtpSender:
    """One signed-in connection."""

    def __init__(self, server: Smtp, home: Path, address: str) -> None:
        self._server = server
        self._address = address
        self._port = server.port or _PORTS[server.security]
        password = server.password(home) if server.user else None
        self._client = aiosmtplib.SMTP(
            hostname=server.host,
            port=self._port,
            username=server.user or None,
            password=password,
            local_hostname=address.partition("@")[2],
            timeout=TIMEOUT,
            use_tls=server.security == "tls",
            # Left unset, the library would send the password in clear to a server without TLS.
            start_tls=server.security == "starttls",
            tls_context=None if server.security == "none" else tls_context(server, home),
        )
        self._runner = asyncio.Runner()
        try:
            with self._translated():
                self._runner.run(self._client.connect())
        except BaseException:
            self.close()
            raise

    @contextmanager
    def _translated(self) -> Iterator[None]:
        server = self._server
        try:
            yield
        except (OSError, aiosmtplib.SMTPException) as error:
            cause = one_line(str(error)) or type(error).__name__
            for reason in (error, error.__cause__):
                if isinstance(reason, ssl.SSLCertVerificationError):
                    raise untrusted(server, reason) from None
            if isinstance(error, aiosmtplib.SMTPAuthenticationError) and error.code >= 500:
                raise Problem(
                    f"{server.host} refused the SMTP sign-in of {server.user}: {cause}"
                ) from None
            if type(error) in (aiosmtplib.SMTPException, aiosmtplib.SMTPNotSupported):
                raise Problem(f"SMTP at {server.host} cannot be used: {cause}") from None
            raise Unreachable(
                f"SMTP at {server.host}:{self._port} is unreachable: {cause}"
            ) from None

    def send(self, recipient: str, raw: bytes) -> None:
        with self._translated():
            try:
                self._runner.run(self._client.sendmail(self._address, [recipient], raw))
            except (aiosmtplib.SMTPRecipientsRefused, aiosmtplib.SMTPDataError) as error:
                raise Rejected(one_line(str(error))) from None

    def close(self) -> None:
        with suppress(OSError, aiosmtplib.SMTPException):
            self._runner.run(self._client.quit(timeout=5))
        self._client.close()
        self._runner.close()
