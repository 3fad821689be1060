"""A signed file of club commands: a header that makes it good just once, and then the commands."""

import re
import secrets
from datetime import date

from engine.core.syntax import order_lines
from pbem.errors import Problem
from pbem.record.signing.keys import PrivateKey, parse_fingerprint
from pbem.record.signing.sshsig import COMMANDS, Signature
from pbem.text import visible, without_bullet

HEADER_LINE = re.compile(r"(referee|date|nonce) ?: ?(\S+)", re.IGNORECASE)


def command_lines(text: str) -> list[str]:
    """A file's lines without comments, bullets and invisible characters. A message stays whole."""
    lines = []
    for _, typed in order_lines(text):
        line = without_bullet(visible(typed))
        if line.lower().startswith("say ") and (said := re.search("say .*", typed, re.IGNORECASE)):
            line = said[0]
        if any(map(str.isalnum, line)):
            lines.append(line)
    return lines


def sign_commands(text: str, referee: str | None, key: PrivateKey, today: date) -> bytes:
    """The nonce is drawn here, on the player's machine, where the referee has no say in it."""
    commands = []
    for line in command_lines(text):
        if not (found := HEADER_LINE.fullmatch(line)):
            commands.append(line)
        elif found[1].lower() == "referee":
            referee = referee or parse_fingerprint(found[2])
    if not referee:
        raise Problem("give the referee's fingerprint, with --referee or in a 'referee:' line")
    if not commands:
        raise Problem("there are no commands to sign")
    header = [f"referee: {referee}", f"date: {today}", f"nonce: {secrets.token_hex(16)}"]
    data = "".join(f"{line}\n" for line in (*header, *commands)).encode()
    return data + Signature.make(key, COMMANDS, data).armour().encode()
