"""The text of a part as its sender saw it, before the mail program dressed it for the journey."""

import re

from pbem.errors import Problem
from pbem.mail.flatten import flatten
from pbem.mail.mime import Part

MAX_TEXT_LINES = 50_000

_INVISIBLE = re.compile("[\xad\u034f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff\ufffc]+")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_LINE_END = re.compile("\r\r?\n?|[\x0b\x0c\x85\u2028\u2029]")
_CLEARSIGNED = re.compile(r"^-----BEGIN PGP SIGNED MESSAGE----- *\n(?:\w+: .*\n)*+", re.MULTILINE)
_PGP_SIGNATURE = "\n-----BEGIN PGP SIGNATURE-----"


def shown(part: Part) -> str:
    """With LF line ends and ordinary spaces. Raises `Problem` if it is beyond a limit."""
    text = flatten(part.text) if part.kind == "text/html" else part.text
    check_length(max(map(text.count, "\n\r\x0b\x0c\x85\u2028\u2029")))
    text = _LINE_END.sub("\n", text)
    if part.soft_break is not None:
        text = _unflow(text, part.soft_break)
    return _without_pgp(_ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)))


def check_length(lines: int) -> None:
    if lines > MAX_TEXT_LINES:
        raise Problem(f"its text has more than {MAX_TEXT_LINES:,} lines")


def _unflow(text: str, soft_break: str) -> str:
    """Join the lines that format=flowed (RFC 3676) has broken."""
    pieces: list[str] = []
    flowing = None
    for line in text.split("\n"):
        words = line.lstrip(">")
        depth, words = len(line) - len(words), words.removeprefix(" ")
        if depth != flowing or words == "-- ":
            pieces.append("\n> " if depth else "\n")
        soft = words.endswith(" ") and words != "-- " and not words.isspace()
        pieces.append(words[:-1] + soft_break if soft else words)
        flowing = depth if soft else None
    return "".join(pieces)[1:]


def _without_pgp(text: str) -> str:
    """Take off an inline PGP signature, which the referee has no key to check."""
    if not (start := _CLEARSIGNED.search(text)):
        return text
    signed, _, rest = text[start.end() :].partition(_PGP_SIGNATURE)
    after = rest.partition("-----END PGP SIGNATURE-----")[2]
    return text[: start.start()] + signed.replace("\n- ", "\n") + after
