"""A mail of club commands, signed for a referee that the player's mailbox and memory know."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

from pbem.errors import Problem
from pbem.home.config import parse_address
from pbem.player.post.memory import Memory
from pbem.player.post.reply import Reply, write_mail
from pbem.player.reports import Mail
from pbem.record.signing.commandfile import sign_commands
from pbem.record.signing.keys import PrivateKey
from pbem.record.subject import CLUB, find_tag
from pbem.text import one_line

_ACCEPT = re.compile(r"accept(?: ([\w-]+))?", re.IGNORECASE)


def find_address(mails: Sequence[Mail], memory: Memory, key: str = "") -> str:
    """The referee's, if there is just one. Those that are known go before any other."""
    known = [address for address, pinned in memory.pins.items() if key in ("", pinned)]
    found = known or sorted({mail.sender for mail in mails if key in ("", mail.referee)})
    if len(found) != 1:
        seen = f"there are several ({one_line(', '.join(found))})" if found else "none has written"
        raise Problem(f"name the referee's address with --to, since {seen}")
    return parse_address(found[0])


def find_key(mails: Sequence[Mail], memory: Memory, address: str, given: str = "") -> str:
    """The referee's fingerprint, which is pinned if this is its first use."""
    if pinned := memory.pins.get(address):
        if given not in ("", pinned):
            raise Problem(f"{address} is known by the key {pinned}, not {given}")
        return pinned
    keys = {given} if given else {m.referee for m in mails if m.sender == address and m.referee}
    if len(keys) != 1:
        seen = f"names several ({one_line(', '.join(sorted(keys)))})" if keys else "names none"
        raise Problem(
            f"the key of {address} is not known, and your mail {seen}; ask your operator for its "
            "fingerprint, and give that with --referee"
        )
    memory.pin(address, key := keys.pop())
    return key


def with_opening(line: str, mails: Sequence[Mail], referee: str) -> str:
    """An acceptance that quotes the hash of the opening puts the file's nonce into the dice."""
    if not (accept := _ACCEPT.fullmatch(line)):
        return line
    own = [mail for mail in mails if mail.referee == referee]
    offers = {game: opening for mail in own for game, opening in mail.offers.items()}
    unbegun = sorted(offers.keys() - {mail.game for mail in own})
    game = accept[1].lower() if accept[1] else unbegun[0] if len(unbegun) == 1 else ""
    if not game and unbegun:
        raise Problem(f"name the challenge to accept: {one_line(', '.join(unbegun))}")
    return f"accept {game} {offers[game]}" if game in offers else line


def lacks_nonce(line: str) -> bool:
    return bool(_ACCEPT.fullmatch(line))


def signed_commands(
    sender: str, mails: Sequence[Mail], to: str, referee: str, lines: list[str], key: PrivateKey
) -> Reply:
    signed = sign_commands("\n".join(lines), referee, key, datetime.now(UTC).date())
    known_as = [mail.recipient for mail in mails if mail.sender == to and mail.recipient]
    club = Mail("", to, known_as[-1] if known_as else "")
    text = "My signed commands are attached."
    return write_mail(sender, club, "Signed commands", text, ("commands.txt", signed))


def key_mail(sender: str, mails: Sequence[Mail], to: str, key: str, nickname: str) -> Reply:
    """Unsigned, since the club has no key yet. As a reply to the club, it needs no confirming."""
    replies = [m for m in mails if m.sender == to and (find_tag(m.subject) or ("",))[0] == CLUB]
    command = f"register {nickname} {key}" if nickname else f"key {key}"
    return write_mail(sender, replies[-1] if replies else Mail("", to), "My signature", command)
