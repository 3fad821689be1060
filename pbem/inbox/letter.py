"""A message taken apart: who it claims to be from, and its leaves. Nothing here is trusted."""

import hashlib
import re
from dataclasses import dataclass
from typing import Self

from pbem.errors import Problem
from pbem.inbox.automatic import bounced, is_automatic, is_bulk
from pbem.inbox.mime import ENCRYPTED, Part, header, leaves, sender, split

_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}@[!-;=?-~]{1,250}>")
_OPENING = b"::pbem::"
_PGP_MESSAGE = b"-----BEGIN PGP MESSAGE-----"


@dataclass(frozen=True, slots=True)
class Letter:
    sender: str
    """The address in From, or nothing if that cannot be read. Anyone can forge it."""
    name: str
    """What From calls the sender."""
    subject: str
    message_id: str
    parts: tuple[Part, ...]
    is_reply: bool = False
    automatic: bool = False
    """It says that a program wrote it: a bounce, a vacation notice, a referee's own mail."""
    bulk: bool = False
    """It has a header of mass mail, which a relay may also add to a person's."""
    bounced: tuple[str, ...] = ()
    """If it reports a permanent failure, the addresses that it may be about, in lower case."""
    fault: str = ""
    """Why its parts cannot be read, as a clause: "it is encrypted", say."""

    @classmethod
    def parse(cls, raw: bytes) -> Self:
        """Any bytes make a letter."""
        message, body = split(raw)
        try:
            parts, fault = leaves(message, body), ""
        except Problem as problem:
            parts, fault = [], str(problem)
        if any(part.data.lstrip().startswith(_PGP_MESSAGE) for part in parts if not part.enclosed):
            fault = ENCRYPTED
        found = _MESSAGE_ID.search(header(message, "Message-ID"))
        return cls(
            sender=sender(message),
            name=header(message, "From").rpartition("<")[0].strip(' "'),
            subject=header(message, "Subject"),
            message_id=found[0] if found else "",
            parts=tuple(parts),
            is_reply="In-Reply-To" in message or any(_OPENING in part.data for part in parts),
            automatic=is_automatic(message),
            bulk=is_bulk(message),
            bounced=bounced(message, parts),
            fault=fault,
        )


def mail_digest(raw: bytes) -> str:
    """The same for two deliveries of one mail, whose trace headers differ."""
    head, _, body = raw.replace(b"\r\n", b"\n").partition(b"\n\n")
    own = re.findall(rb"^(?:message-id|date|from|subject):.*(?:\n[ \t].*)*", head, re.I | re.M)
    return hashlib.sha256(b"\n".join([*sorted(own), body.rstrip()])).hexdigest()
