"""A message taken apart: who it claims to be from, and its leaves. Nothing here is trusted."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import getaddresses
from typing import Self

from pbem.config import parse_address
from pbem.errors import Problem
from pbem.text import decode

_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}@[!-;=?-~]{1,250}>")


@dataclass(frozen=True, slots=True)
class Part:
    """A leaf of the message, with its transfer encoding undone."""

    kind: str
    filename: str
    charset: str | None
    data: bytes

    @property
    def text(self) -> str:
        return _decode(self.data, self.charset)


@dataclass(frozen=True, slots=True)
class Letter:
    sender: str
    """The address in From, or nothing if that cannot be read. Anyone can forge it."""
    subject: str
    message_id: str
    parts: tuple[Part, ...]

    @classmethod
    def parse(cls, raw: bytes) -> Self:
        # The compat32 policy, because the newer one raises on headers that real mail has.
        message = message_from_bytes(raw)
        found = _MESSAGE_ID.search(header(message, "Message-ID"))
        return cls(
            sender=_sender(message),
            subject=header(message, "Subject"),
            message_id=found[0] if found else "",
            parts=tuple(_leaves(message)),
        )


def mail_digest(raw: bytes) -> str:
    """The same for two deliveries of one mail, whose trace headers differ."""
    head, _, body = raw.replace(b"\r\n", b"\n").partition(b"\n\n")
    own = re.findall(rb"^(?:message-id|date|from|subject):.*(?:\n[ \t].*)*", head, re.I | re.M)
    return hashlib.sha256(b"\n".join([*sorted(own), body.rstrip()])).hexdigest()


def _decode(data: bytes, charset: str | None) -> str:
    if charset and charset not in ("us-ascii", "utf-8", "utf-16"):
        try:
            return data.decode(charset).removeprefix("\ufeff")
        except (LookupError, ValueError):
            pass
    return decode(data)


def header(message: Message, name: str) -> str:
    """A header's text on one line, whatever its encoding."""
    value = message.get(name, "")
    try:
        chunks = decode_header(value[:2000] if isinstance(value, str) else value)
    except (HeaderParseError, ValueError):
        chunks = [(str(value), None)]
    text = "".join(c if isinstance(c, str) else _decode(c, charset) for c, charset in chunks)
    return " ".join(text.split())


def _sender(message: Message) -> str:
    # Undecoded, or a display name could decode to something that looks like an address.
    try:
        found = [a for _, a in getaddresses([str(message.get("From", ""))[:1000]]) if "@" in a]
        return parse_address(found[0]) if len(found) == 1 else ""
    except (Problem, RecursionError):
        return ""


def _leaves(message: Message) -> Iterator[Part]:
    for part in message.walk():
        data = part.get_payload(decode=True)
        if isinstance(data, bytes):
            name = part.get_filename() or ""
            yield Part(part.get_content_type(), name, part.get_content_charset(), data)
