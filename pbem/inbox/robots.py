"""Answers that no header marks as a program's: vacation notices, and reactions of one tap."""

import re
from collections.abc import Sequence

from pbem.inbox.letter import Letter

_REPLY_PREFIXES = re.compile(
    r"(?:(?:re?|aw|sv|vs|va|vá|antw|odp|res|rif|ynt|atb|fwd?|wg|tr|rv|enc|отв|ответ|απ|σχετ|השב|رد"
    r"|回复|回覆|答复|返信|회신|답장)(?:\[\d+\])? ?[:\uff1a] ?"
    r"|\[[^\]\d]{0,60}\] |\*+[^*]{1,30}\*+ ?)*",
    re.IGNORECASE,
)
_FROM_A_LINK = r"(?:Orders|Commands) \[[^\]]*\]"
_SAYS_SO = re.compile(r"automat|out of (the )?office", re.IGNORECASE)


def is_robot(letter: Letter, words: Sequence[str], subjects: Sequence[str]) -> bool:
    """For a reply that asks for nothing. `words` are its own lines, and `subjects` ours."""
    marked = letter.automatic or letter.bulk or any(map(_SAYS_SO.search, words))
    return marked or _reacts(letter, words) or bool(added_to_subject(letter, subjects))


def _reacts(letter: Letter, words: Sequence[str]) -> bool:
    """Gmail says so in a part. Outlook writes "[like] Ann Lee reacted", in its user's language."""
    if any(part.kind.endswith("reaction+json") for part in letter.parts):
        return True
    first = words[0] if words else "?"
    named = bool(letter.name) and re.match(rf"\W*{re.escape(letter.name)} \w", first)
    emoji = not any(char.isalnum() or char.isascii() for char in first.replace(" ", ""))
    return bool(named or emoji or re.match(r"\[[a-z]+\] \w", first))


def added_to_subject(letter: Letter, subjects: Sequence[str]) -> str:
    """A mail program puts "Re:" before our subject, and a robot puts words of its own."""
    subject = _REPLY_PREFIXES.sub("", letter.subject, 1)
    if not subjects:  # Ours are not known, but each has no colon before its tag, and ends with it.
        return subject if ":" in subject or not subject.endswith("]") else ""
    ours = "|".join([*map(re.escape, subjects), _FROM_A_LINK])
    return re.sub(rf"(?:(?<= )\w\w: )?(?:{ours})", "", subject, flags=re.IGNORECASE).strip()
