"""Choosing a deck, which is written alike in every game: a ready one, or the lines of a list."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from engine.core.errors import Illegal
from engine.core.game import Reader
from engine.core.names import Names
from engine.kit.patterns import Slot
from engine.kit.wording import count

_COUNT = r"(?P<count>[0-9]{1,4})"
_NAME = r"(?P<name>[^\W\d_].*?)"
_COUNT_FIRST = re.compile(rf"{_COUNT}(?: ?[xX\u00d7*,;:])? {_NAME}")
_COUNT_LAST = re.compile(rf"{_NAME} [xX\u00d7*] ?{_COUNT}")
_CHOICE = re.compile(
    r"(?:(?:hi|hello|hey|ok)\W+)?(?:(?:i'?ll|i will|i|let'?s) )?"
    r"(?:(?:take|play|use|have|try|choose|pick|want|go with|go for|give me) )?(?:the |deck:? )?"
    r"(?P<name>.+?)(?: deck)?(?: for me)?(?:,? (?:please|pls|thanks))?[.! ]*"
)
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


def entry_slot(start: str) -> Slot:
    """A whole line of a list, if it begins as the regular expression `start` does."""
    return Slot(f"(?={start}).+", read=read_entry, names=lambda entry: [entry.name])


def written(cards: Iterable[str]) -> list[str]:
    return [Entry(copies, name).order for name, copies in Counter(cards).items()]


def make_up(kinds: Iterable[str], order: Iterable[str]) -> str:
    """A deck in an option's note, from the kind of each card: "20 ships, 8 weapons"."""
    held = Counter(kinds)
    return ", ".join(count(held[kind], kind) for kind in order if held[kind])


def offer(decks: Iterable[str]) -> str:
    return f"write 'deck' and one of {', '.join(decks)}, or send a deck list"


def choosing(decks: Iterable[str], read: Reader) -> Reader:
    """While decks are chosen, `swarm deck please` and `I'll take the orks` choose one."""
    names = Names(decks)

    def understand(typed: str) -> list[str]:
        found = _CHOICE.fullmatch(line := typed.lower().replace("\u2019", "'"))
        name = names.get(found["name"]) if found and "?" not in line else None
        return [f"deck {name}"] if name and line != f"deck {name}" else read(typed)

    return understand


def ready_deck(decks: Collection[str], typed: str) -> str:
    """The deck that was meant, or else `Illegal`."""
    try:
        return Names(decks).find(typed, "there is no deck")
    except Illegal as error:
        raise Illegal(f"{error} ({offer(decks)})") from None
