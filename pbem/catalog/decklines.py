"""One line of a deck list: a count and a card, wherever the count stands."""

import re
import unicodedata
from collections.abc import Iterator

from engine.core.names import Names
from engine.kit.decklists import Entry, read_entry
from pbem.text import without_bullet

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TIMES = r"[x\u00d7\u2715\u2716*]"
_UNIT = r"(?: ?(?:cop(?:y|ies)|cards?|pcs\.?|times))"
_COUNT = rf"(?:{_TIMES} ?)?(?P<count>[0-9]{{1,4}})(?: ?{_TIMES}|{_UNIT})?"
_NAME = r"(?P<name>[^\W\d_].*?)"
_GAP = r"(?:[ :=\-\u2013\u2014]{1,5})"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?P<count>[0-9]{{1,4}}|(?a:{'|'.join(_NUMBERS)})){_UNIT}?(?: of)? {_NAME}",
        rf"{_COUNT}{_GAP}{_NAME}",
        rf"[(\[]{_COUNT}[)\]]{_GAP}?{_NAME}",
        rf"(?P<count>[0-9]{{1,4}}) ?{_TIMES}?{_NAME}",
        rf"{_NAME}{_GAP}?[(\[] ?{_COUNT} ?[)\]]:?",
        rf"{_NAME}(?<![0-9])(?:{_GAP}|[\u00d7*]|(?<!\.) ?\.{{2,}}+ ?){_COUNT}",
    )
]
_LONGEST = 200


def entry_of(cells: list[str], cards: Names) -> Entry | None:
    """Of the ways to read a row, the first that names a card, or else just the first."""
    filled = [cell for cell in cells if cell]
    if len(filled) == 2 and filled[1].isdigit():
        filled.reverse()
    line = unicodedata.normalize("NFKC", " ".join(filled)).partition(" #")[0]
    if len(filled) > 2 or len(line) > _LONGEST or cards.get(line):
        return None
    entries = [*_readings(line), *_readings(without_bullet(line))]
    return next((e for e in entries if cards.get(e.name)), entries[0] if entries else None)


def _readings(line: str) -> Iterator[Entry]:
    line = line.removeprefix("deck ").rstrip(",;.")
    if entry := read_entry(f"deck {line}"):
        yield entry._replace(name=entry.name.rstrip(" :-"))
    for form in _FORMS:
        if found := form.fullmatch(line):
            count = found["count"].casefold()
            yield Entry(
                _NUMBERS.index(count) + 1 if count in _NUMBERS else int(count), found["name"]
            )
