"""The lines of a deck list, which are the same in every game that takes one."""

import re
from typing import NamedTuple

_COUNT = r"(?P<count>[0-9]{1,4})"
_NAME = r"(?P<name>[^\W\d_].*?)"
_COUNT_FIRST = re.compile(rf"{_COUNT}(?: ?[xX\u00d7*,;:])? {_NAME}")
_COUNT_LAST = re.compile(rf"{_NAME} [xX\u00d7*] ?{_COUNT}")
_MOST_WORDS = 4
"""Without the word `deck`, a longer line is taken for a sentence."""


class Entry(NamedTuple):
    """So many copies of a card, by its name as typed."""

    copies: int
    name: str

    @property
    def order(self) -> str:
        return f"deck {self.copies} {self.name}"


def read_entry(line: str) -> Entry | None:
    """Read `deck 4 scout marine`, `4 scout marine`, `4x scout marine` or `scout marine x4`."""
    rest = line.removeprefix("deck ")
    found = _COUNT_FIRST.fullmatch(rest) or _COUNT_LAST.fullmatch(rest)
    if not found or (rest == line and len(found["name"].split()) > _MOST_WORDS):
        return None
    return Entry(int(found["count"]), found["name"])
