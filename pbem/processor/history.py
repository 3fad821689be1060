"""Reading a mail in the light of those before it: ours that it quotes, and its sender's own."""

import hashlib
import re
from collections.abc import Sequence

from pbem.hosting.notices import Desk
from pbem.inbox.reply import Known
from pbem.store.outbox import DAY


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


class _Signature:
    """The lines that have ended a sender's last three mails. Only their digests are kept."""

    def __init__(self, endings: list[list[str]]) -> None:
        self._digests = set(endings[0]).intersection(*endings) if len(endings) == 3 else set()

    def __contains__(self, line: object) -> bool:
        return _digest(str(line)) in self._digests


def known(desk: Desk, address: str, topic: str) -> Known:
    """`topic` is a game's id, or the club's."""
    config, sent = desk.home.config, desk.store.correspondence.sent(address, topic)
    return Known(
        (config.address, config.name),
        " ".join(gist for _, gist in sent),
        [subject for subject, _ in sent],
        _Signature(desk.store.correspondence.endings(address)),
    )


def note_ending(desk: Desk, address: str, lines: Sequence[str]) -> None:
    if lines:
        desk.store.correspondence.note_ending(address, list(map(_digest, lines)))


def arrived_twice(desk: Desk, address: str, lines: Sequence[str]) -> bool:
    """Whether a mail with this id has asked for this before. A gateway may alter a second copy."""
    if not desk.answering:
        return False
    digest = hashlib.sha256("\n".join([desk.answering, address, *lines]).encode()).hexdigest()
    seen = bool(desk.store.inbound.places(digest))
    desk.store.inbound.mark_handled(digest, "by its id")
    return seen


def repeats(desk: Desk, address: str, lines: Sequence[str], most: int) -> bool:
    """Whether these words, but for their numbers, have had `most` answers today, as in a loop."""
    kind = _digest(re.sub(r"\d+", "", "\n".join(lines)))
    if desk.store.tallies.since(kind, address, desk.time - DAY) >= most:
        return True
    desk.store.tallies.add(kind, address, desk.time)
    return False
