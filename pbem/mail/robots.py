"""Answers that no header marks as a program's: vacation notices, and reactions of one tap."""

import re
from collections.abc import Sequence

from pbem.mail.letter import Letter

_REPLY_PREFIXES = re.compile(
    r"(?:(?:re?|aw|sv|vs|va|vá|antw|odp|res|rif|ynt|atb|fwd?|wg|tr|rv|enc|отв|ответ|απ|σχετ|השב|رد"
    r"|回复|回覆|答复|返信|회신|답장)(?:\[\d+\])? ?[:\uff1a] ?"
    r"|\[[^\]]{0,60}\] |\*+[^*]{1,30}\*+ ?)*",
    re.IGNORECASE,
)
_FROM_A_LINK = re.compile(r"(?:Orders|Commands) \[[^\]]*\]")


def is_robot(letter: Letter, words: Sequence[str], subjects: Sequence[str]) -> bool:
    """For a reply that asks for nothing. `words` are its own lines, and `subjects` ours."""
    return letter.automatic or letter.bulk or _reacts(letter, words) or _retitled(letter, subjects)


def _reacts(letter: Letter, words: Sequence[str]) -> bool:
    """Gmail says so in a part. Outlook writes "[like] Ann Lee reacted", in its user's language."""
    if any(part.kind.endswith("reaction+json") for part in letter.parts):
        return True
    first = words[0] if words else "?"
    named = bool(letter.name) and re.match(rf"\W*{re.escape(letter.name)} \w", first)
    emoji = not any(char.isalnum() or char.isascii() for char in first.replace(" ", ""))
    return bool(named or emoji or re.match(r"\[\w+\]( |$)", first))


def _retitled(letter: Letter, subjects: Sequence[str]) -> bool:
    """A mail program puts "Re:" before our subject, and a robot puts words of its own."""
    subject = _REPLY_PREFIXES.sub("", letter.subject, 1)
    if not subjects:
        return ":" in subject or not subject.endswith("]")
    return not _FROM_A_LINK.fullmatch(subject) and subject.lower() not in map(str.lower, subjects)
