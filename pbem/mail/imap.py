"""Fetching mail over IMAP."""

import ssl
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from imapclient import SEEN, IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from pbem.config import Imap
from pbem.errors import Problem, Unreachable
from pbem.mail.transport import MAX_MESSAGE, TIMEOUT, Arrival, Marks, tls_context, untrusted
from pbem.text import one_line

_BATCH = 100


@contextmanager
def connect(server: Imap, home: Path) -> Iterator[IMAPClient]:
    """A signed-in connection. Whatever goes wrong with it comes out as a `Problem`."""
    password = server.password(home)
    context = None if server.security == "none" else tls_context(server, home)
    tls = server.security == "tls"
    port = server.port or (993 if tls else 143)
    try:
        client = IMAPClient(server.host, port, ssl=tls, ssl_context=context, timeout=TIMEOUT)
        try:
            client.normalise_times = False
            if server.security == "starttls":
                client.starttls(context)
            _sign_in(client, server, password)
            yield client
            with suppress(OSError, IMAPClientError):
                client.logout()
        finally:
            with suppress(OSError):
                client.shutdown()
    except ssl.SSLCertVerificationError as error:
        raise untrusted(server, error) from None
    except (OSError, IMAPClientError) as error:
        cause = one_line(str(error)) or type(error).__name__
        raise Unreachable(f"IMAP at {server.host}:{port} is unreachable: {cause}") from None


def _sign_in(client: IMAPClient, server: Imap, password: str) -> None:
    try:
        if (server.user + password).isascii():
            client.login(server.user, password)
        else:
            client.plain_login(server.user, password)
    except LoginError as error:
        # imapclient reports even a dropped connection as a failed login.
        if isinstance(error.__context__, IMAPClientAbortError) or "[UNAVAILABLE]" in str(error):
            raise
        cause = one_line(str(error).replace(password, "..."))
        raise Problem(f"{server.host} refused the IMAP sign-in of {server.user}: {cause}") from None


def imap_arrivals(server: Imap, home: Path, marks: Marks) -> Iterator[Arrival]:
    account = f"imap {server.user} {server.host}".lower()
    # Noted before connecting: reports may go out, and be answered, while IMAP is still down.
    first_contact = marks.get(account) is None
    if first_contact:
        marks.set(account, int(time.time()))
    with connect(server, home) as client:
        folder = _Folder(client, account, server.folder, marks)
        yield from folder.arrivals(first_contact)


class _Folder:
    """Read by UID, since an operator who looks at the mailbox sets the flags too."""

    def __init__(self, client: IMAPClient, account: str, name: str, marks: Marks) -> None:
        self._client = client
        self._marks = marks
        self._mark = f"{account} {name}"
        self._set_up_at = datetime.fromtimestamp(marks.get(account), UTC)
        try:
            self._status = client.select_folder(name)
        except IMAPClientAbortError:
            raise
        except IMAPClientError:
            there = ", ".join(folder for _, _, folder in client.list_folders())
            raise Problem(one_line(f"the mailbox has no folder '{name}', only: {there}")) from None

    def _bookmark(self, first_contact: bool) -> dict[str, int]:
        """`read` is the last UID dealt with. Those up to `old` came before this numbering began."""
        validity = self._status[b"UIDVALIDITY"]
        mark: dict[str, int] | None = self._marks.get(self._mark)
        if mark is None or mark["validity"] != validity:
            newest = max(self._client.search("ALL"), default=0)
            mark = {"validity": validity, "old": newest, "read": newest if first_contact else 0}
            self._marks.set(self._mark, mark)
        return mark

    def arrivals(self, first_contact: bool) -> Iterator[Arrival]:
        mark = self._bookmark(first_contact)
        criteria: list[Any] = ["UID", f"{mark['read'] + 1}:*"]
        if mark["read"] < mark["old"]:
            criteria += ["SINCE", (self._set_up_at - timedelta(days=2)).date()]
        # A range that starts past the end still matches the last message.
        uids = sorted(uid for uid in self._client.search(criteria) if uid > mark["read"])
        for start in range(0, len(uids), _BATCH):
            batch = uids[start : start + _BATCH]
            facts = self._client.fetch(batch, ["RFC822.SIZE", "INTERNALDATE"])
            sizes = {
                uid: facts[uid][b"RFC822.SIZE"]
                for uid in batch
                if b"RFC822.SIZE" in facts.get(uid, ())
                and (uid > mark["old"] or facts[uid][b"INTERNALDATE"] >= self._set_up_at)
            }
            for uid, raw in self._bodies(sizes):
                place = f"{self._mark} {mark['validity']} {uid}"
                yield Arrival(place, raw, sizes[uid] <= MAX_MESSAGE, uid <= mark["old"])
            if sizes:
                self._client.add_flags(list(sizes), [SEEN], silent=True)
            mark["read"] = batch[-1]
            self._marks.set(self._mark, mark)
        if mark["read"] < mark["old"]:
            self._marks.set(self._mark, {**mark, "read": mark["old"]})

    def _bodies(self, sizes: dict[int, int]) -> Iterator[tuple[int, bytes]]:
        """A fetch is held in memory, so large messages come one at a time, or as headers only."""
        small = [uid for uid, size in sizes.items() if size <= MAX_MESSAGE // _BATCH]
        fetched = self._client.fetch(small, ["BODY.PEEK[]"]) if small else {}
        for uid, size in sizes.items():
            section = "" if size <= MAX_MESSAGE else "HEADER"
            answer = (
                fetched if uid in small else self._client.fetch([uid], [f"BODY.PEEK[{section}]"])
            )
            raw = answer.get(uid, {}).get(f"BODY[{section}]".encode())
            if raw is not None:
                yield uid, raw
