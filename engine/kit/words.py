"""Reading the words of an order: tokens, squares, and the order word that a typo stands for."""

import re
from collections.abc import Iterable

from engine.core.grid import Square

_TOKEN = re.compile(r"[0-9]+ ?, ?[0-9]+|\w+|[^\s,.:;()!]")
_SQUARE = re.compile(r"([0-9]{1,4}) ?, ?([0-9]{1,4})")
_PROSE = re.compile(
    r"\?|\b(i|you|we|they|he|she|it|me|us|him|them|my|your|our|is|are|was|were|be|been|will|would|"
    r"has|have|had|this|that|these|as|so|but|if|not|no|again|soon|later|well|up|in|going|looks|"
    r"tomorrow|tonight|today|dawn|please|thanks|luck|touch|safe|nice|fair|along|enough|by|for|of|"
    r"care|good|heart|five|one|the|and|manager|secretary|counsel|enquiries|an?(?= ))\b(?!-)"
)
LONGEST_NAME = 4
THE_REST = (
    r"(?:every ?(?:one|body|thing)|all) else|(?:all )?(?:the )?others|(?:all )?the rest|"
    r"(?:the )?rest of (?:them|(?:the|my) (?:squad|team))"
)
STAYS = (
    r"(?:(?:stay|wait|remain|hold|stand|sit)s?"
    r"(?: put| still| tight| t?here| back| outside| hidden| positions?|"
    r" where (?:he is|it is|they are))?|"
    r"do(?:es)?(?: nothing|(?:n'?t| not) move))(?=$|[,.;!]| and | then )"
)
"""Spellings that the games with pieces on a map share."""
_KEPT = re.compile(
    r"\bleave (?:(?:the )?(?:rest|others)|every(?:one|body|thing) else)(?: alone)?"
    r"(?=$|[,.;!])|(?P<but>but )?\b(?:keep|leave) (?P<who>[a-z]{1,2}\d+[a-f]?) "
    r"(?:back|put|t?here|alone|where (?:he|it) is)(?=$|[,.;!])",
    re.IGNORECASE,
)


def with_holds(line: str) -> str:
    """Read word by word, `leave the rest` would send them off the map."""

    def held(found: re.Match[str]) -> str:
        return f"except {found['who']}" if found["but"] else f"{found['who'] or 'rest'} hold"

    return _KEPT.sub(held, line)


def with_verbs(line: str, own: str, enemy: str) -> str:
    """`M1 shoot G1, M2 G2` leaves out its second verb. The ids are regular expressions."""
    pair = rf"[,;.]? (?:and )?({own}) (?:at |on )?({enemy})\b"
    run = rf"\b(shoot|fire|attack|fight|charge)s? (?:at |on )?(?:{enemy})\b((?:{pair})+)"

    def spelt(found: re.Match[str]) -> str:
        more = re.sub(pair, rf", \1 {found[1]} \2", found[2], flags=re.IGNORECASE)
        return found[0].removesuffix(found[2]) + more

    return re.sub(run, spelt, line, flags=re.IGNORECASE)


def is_prose(text: str) -> bool:
    """Whether words that stand where a name should, and are none, are only talk."""
    return bool(_PROSE.search(text)) or len(text.split()) > LONGEST_NAME


def short_names(names: Iterable[str]) -> dict[str, str]:
    """Each run of a name's words that no other name has, with the name."""
    owners: dict[str, set[str]] = {}
    for name in names:
        words = re.findall(r"[\w']+", name.lower())
        for first in range(len(words)):
            for last in range(first + 1, len(words) + 1):
                owners.setdefault(" ".join(words[first:last]), set()).add(name)
    return {
        short: min(owner)
        for short, owner in owners.items()
        if len(owner) == 1 and len(short) > 2 and (" " in short or not is_prose(short))
    }


def tokens(line: str) -> list[str]:
    """Split a line into words and squares, dropping the punctuation between them."""
    return [token.replace(" ", "") for token in _TOKEN.findall(line)]


def read_square(token: str) -> Square | None:
    found = _SQUARE.fullmatch(token)
    return (int(found[1]), int(found[2])) if found else None


def nearest_word(word: str, vocabulary: Iterable[str]) -> str | None:
    """The word that `word` is a slip for: one slip away, or two if it is long."""
    if len(word) < 3:
        return None
    allowed = 2 if len(word) > 6 else 1
    letters = set(word)
    near = [
        (_slips(word, known), known)
        for known in vocabulary
        # A short word is one slip from too many others, unless its first letter is kept.
        if abs(len(known) - len(word)) <= allowed and (len(known) > 4 or known[0] == word[0])
        # A slip brings in one new letter at most, and this spares most words the count.
        if len(letters.difference(known)) <= allowed
    ]
    slips, known = min(near, default=(allowed + 1, ""))
    return known if slips <= allowed else None


def _slips(a: str, b: str) -> int:
    """How many letters must be added, dropped, changed or swapped to make `a` into `b`."""
    rows = [list(range(len(b) + 1))]
    for i, letter in enumerate(a, 1):
        row = [i]
        for j, other in enumerate(b, 1):
            row.append(min(row[-1] + 1, rows[-1][j] + 1, rows[-1][j - 1] + (letter != other)))
            if i > 1 and j > 1 and letter == b[j - 2] and other == a[i - 2]:
                row[-1] = min(row[-1], rows[-2][j - 2] + 1)
        rows.append(row)
    return rows[-1][-1]
