"""A public key that comes with a mail: attached, or wrapped over lines of its text."""

import re
from dataclasses import replace

from pbem.inbox.letter import Letter
from pbem.inbox.mime import Part
from pbem.record.signing.keys import parse_public_key

_KEY_FILE = re.compile(r"\s*(?:(?:ssh|ecdsa|sk)-\S+\s+AAAA|-+ ?BEGIN [\w ]+ KEY|PuTTY-User-Key)")
_ED25519 = re.compile(r"AAAAC3NzaC1lZDI1NTE5[A-Za-z0-9+/]{48}")
_WANTS_KEY = re.compile(r"(register \S+|key)( ssh-ed25519.*)?", re.IGNORECASE)
_MOST_BYTES = 20_000


def _is_key(part: Part) -> bool:
    if not part.attached or part.enclosed or len(part.data) > _MOST_BYTES:
        return False
    # A mail program may attach its user's PGP key to every mail.
    own_key = part.kind == "application/pgp-keys"
    return not own_key and (part.filename.endswith(".pub") or bool(_KEY_FILE.match(part.text)))


def take_key(letter: Letter) -> tuple[str, Letter]:
    """The text of an attached key, if there is one, and the letter without it."""
    keys = list(filter(_is_key, letter.parts))
    rest = tuple(part for part in letter.parts if part not in keys)
    return keys[0].text if keys else "", replace(letter, parts=rest)


def with_key(line: str, lines: list[str], attached: str) -> str:
    """A command that takes a key, with the key written out. Raises `Problem` for a bad key."""
    if not (wants := _WANTS_KEY.fullmatch(line)):
        return line
    if typed := _ED25519.search("".join(lines)):
        return f"{wants[1]} ssh-ed25519 {typed[0]}"
    return f"{wants[1]} {parse_public_key(attached)}" if attached else line
