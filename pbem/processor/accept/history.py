"""Reading a mail in the light of those before it: ours that it quotes, and its sender's own."""

import hashlib
import re
from collections.abc import Sequence

from pbem.home.config import Config
from pbem.inbox.letter import Letter
from pbem.inbox.reply import Known
from pbem.store.database import Store


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


class _Signature:
    """The lines that have ended a sender's last three mails. Only their digests are kept."""

    def __init__(self, endings: list[list[str]]) -> None:
        self._digests = set(endings[0]).intersection(*endings) if len(endings) == 3 else set()

    def __contains__(self, line: object) -> bool:
        return _digest(str(line)) in self._digests


def known(store: Store, config: Config, address: str, topic: str) -> Known:
    """`topic` is a game's id, or the club's."""
    sent = store.correspondence.sent(address, topic)
    return Known(
        (config.address, config.name),
        " ".join(gist for _, gist in sent),
        [subject for subject, _ in sent],
        _Signature(store.correspondence.endings(address)),
    )


def arrived_twice(store: Store, letter: Letter, meaning: Sequence[str]) -> bool:
    """Whether a mail with this id has asked for this before."""
    if not letter.message_id or not meaning:
        return False
    digest = _digest("\n".join([letter.message_id, *meaning]))
    return not store.inbound.mark_handled(digest, "by its id")


def repeats(store: Store, now: float, address: str, lines: Sequence[str], most: int) -> bool:
    """Whether these words, but for their numbers, have had `most` answers today. 0 is no limit."""
    kind = _digest(re.sub(r"\d+", "", "\n".join(lines)))
    if most and not store.tallies.take(kind, address, now, most):
        return True
    if lines:  # Only a mail that is answered teaches its sender's signature.
        store.correspondence.note_ending(address, list(map(_digest, lines)))
    return False
