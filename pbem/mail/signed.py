"""Finding signed files in a mail: attached, in two attachments, or pasted into its body."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pbem.errors import Problem
from pbem.mail.letter import Letter
from pbem.record.sshsig import BEGIN, END, MOVES, Signature
from pbem.text import tidy

_BEGIN = re.compile(rf"^[^\S\n]*{BEGIN}", re.MULTILINE)
_START = re.compile(r"^[^\S\n]*(?:game|seat|after|prompt)[^\S\n]*:", re.MULTILINE | re.IGNORECASE)
_MOST = 8
"""Signatures, texts and starting lines to try: each try costs a hash of the text."""


class Signed(NamedTuple):
    """Bytes that a key signed. Whose key it is has not been checked."""

    data: bytes
    signature: Signature


def signed_files(letter: Letter) -> list[Signed]:
    """The distinct signed files. If a mail has signatures and none holds, raise `Problem`."""
    armours: list[str] = []
    texts: list[str] = []
    exact: list[bytes] = []
    for part in letter.parts:
        if part.kind == "text/html" or part.filename.endswith(".pbem"):
            continue
        first, *others = _BEGIN.split(part.text, _MOST)
        texts.append(first)
        exact.append(part.data.partition(BEGIN.encode())[0])
        for other in others:
            armour, _, rest = other.partition(END)
            armours.append(armour)
            texts.append(rest.lstrip())
    texts = [text for text in texts if _START.search(text)][:_MOST]
    found: dict[bytes, Signed] = {}
    problem = None
    for armour in armours[:_MOST]:
        try:
            signed = _match(Signature.parse(armour), exact[:_MOST], texts)
            found.setdefault(signed.data, signed)
        except Problem as failure:
            problem = failure
    if problem and not found:
        raise problem
    return list(found.values())


def _match(signature: Signature, exact: list[bytes], texts: list[str]) -> Signed:
    if signature.namespace != MOVES.encode():
        raise Problem(f"the signature was not made for a move; sign with '-n {MOVES}'")
    for data in (*exact, *(spelling for text in texts for spelling in _spellings(text))):
        if signature.covers(MOVES, data):
            return Signed(data, signature)
    if not texts:
        raise Problem(
            "the mail has a signature, but no move file with a 'game:' line to go with it"
        )
    raise Problem(
        "the signature does not match the orders, so they were changed after they were signed; "
        "if your mail program rewraps text, attach the file instead of pasting it"
    )


def _spellings(text: str) -> Iterator[bytes]:
    """What a file may have been before mail changed its line ends and put a greeting above it."""
    starts = [0, *(match.start() for match in _START.finditer(text))]
    for start in dict.fromkeys(starts[:_MOST] + starts[-4:]):
        rest = text[start:].replace("\r\n", "\n")
        for lines in dict.fromkeys((tidy(rest).strip("\n"), rest.removesuffix("\n"))):
            for end in ("\n", "\r\n"):
                body = lines.replace("\n", end).encode(errors="replace")
                yield body + end.encode()
                yield body
