"""The lines of a part as its sender saw them, before the mail program dressed them for the post."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from pbem.errors import Problem
from pbem.inbox.flatten import flatten
from pbem.inbox.mime import Part

MAX_TEXT = 2_000_000
MAX_TEXT_LINES = 20_000
MAX_TAGS = 50_000

_LINE_END = re.compile("\r\r?\n?|[\n\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\xad\u034f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff\ufffc]+")
_QUOTE_MARKS = re.compile(r"[>\s]*")
_CLEARSIGNED = re.compile(r"^-----BEGIN PGP SIGNED MESSAGE----- *\n(?:\w+: .*\n)*+", re.MULTILINE)
_PGP_SIGNATURE = "\n-----BEGIN PGP SIGNATURE-----"


class Place(Enum):
    """Whose words a line is."""

    OWN = auto()
    INSIDE = auto()
    """Not ours, though it stands in our mail as that is quoted, and it has no ">"."""
    UNSURE = auto()
    """In a quotation or its introduction, where it may be new and may be old."""
    SCRAP = auto()
    """Ours, but so little that the sender may have picked it out."""
    OLDER = auto()
    """In an earlier mail that is not ours."""
    OURS = auto()


REFEREES = (Place.OURS, Place.SCRAP)
SENDERS = (Place.OWN, Place.INSIDE)


@dataclass(slots=True)
class Row:
    text: str
    depth: int = 0
    """How many times it is quoted with ">"."""
    soft_break: str | None = None
    """What joins it to the next line, if format=flowed (RFC 3676) says that it goes on."""
    wraps: bool = False
    """Whether a mail program may have broken it without saying so."""
    place: Place = Place.OWN


@dataclass(slots=True)
class Body:
    rows: list[Row] = field(default_factory=list)
    unseen: list[str] = field(default_factory=list)
    """What is struck out or hidden."""


def check_length(parts: Sequence[Part]) -> None:
    if sum(len(part.data) for part in parts) > MAX_TEXT:
        raise Problem(f"its text is longer than {MAX_TEXT:,} bytes; attach pictures as files")
    if sum(part.data.count(b"<") for part in parts if part.kind == "text/html") > MAX_TAGS:
        raise Problem(f"its HTML has more than {MAX_TAGS:,} tags")


def read_body(parts: Sequence[Part]) -> Body:
    """Raises `Problem` if the parts are beyond a limit."""
    check_length(parts)
    body = Body()
    for part in parts:
        text, unseen = flatten(part.text) if part.kind == "text/html" else (part.text, [])
        lines = _without_pgp(_LINE_END.sub("\n", _INVISIBLE.sub("", text))).split("\n")
        if len(body.rows) + len(lines) > MAX_TEXT_LINES:
            raise Problem(f"its text has more than {MAX_TEXT_LINES:,} lines")
        wraps = part.kind == "text/plain" and part.soft_break is None and not part.attached
        for line in lines:
            words = _QUOTE_MARKS.sub("", line, 1)
            depth = line.count(">", 0, len(line) - len(words))
            soft = None
            if part.soft_break is not None and words.endswith(" ") and words != "-- ":
                soft = " " if words.endswith("  ") else part.soft_break
            body.rows.append(Row(" ".join(words.split()), depth, soft, wraps))
        body.rows.append(Row(""))
        body.unseen += unseen
    return body


def shown(part: Part) -> str:
    """As one text, with flowed lines joined."""
    return "".join(
        "> " * row.depth
        + row.text
        + ("\n" if row.soft_break is None or row.depth else row.soft_break)
        for row in read_body([part]).rows[:-1]
    )


def _without_pgp(text: str) -> str:
    """Take off an inline PGP signature, which the referee has no key to check."""
    if not (start := _CLEARSIGNED.search(text)):
        return text
    signed, _, rest = text[start.end() :].partition(_PGP_SIGNATURE)
    after = rest.partition("-----END PGP SIGNATURE-----")[2]
    return text[: start.start()] + signed.replace("\n- ", "\n") + after
