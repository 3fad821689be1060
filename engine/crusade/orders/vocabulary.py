"""The words of a line, and the names of cards, weapons and aliens as people type them."""

import re
from collections.abc import Mapping

from engine.core.errors import Unreadable
from engine.core.names import Names
from engine.crusade.rules.model.cards import CARDS, ORDERS, SKILLS
from engine.crusade.rules.model.decks import EVENT_CARDS
from engine.crusade.rules.model.figures import CHAPTERS, ELDAR, EQUIPMENT, FIGURES, TOKENS
from engine.crusade.rules.model.weapons import WEAPONS
from engine.crusade.rules.scanning import NOTHING
from engine.kit.words import read_square

ID = re.compile(r"ex|(ba|if|um|[wgocadsb])[0-9]{1,3}")
BOARD_WORDS = ("1", "2", "3", "4")
_WORD = re.compile(r"(?<!board )[0-9]{1,4} ?, ?[0-9]{1,4}\b|[^\W_]+")
_RANGE = re.compile(r"\b(ba|if|um|[wgocadsb])([0-9]{1,2}) ?[-\u2013] ?\1?([0-9]{1,2})\b")
_COUNT = re.compile(r"([0-9]{1,2})x?")
_LONGEST_NAME = 4
_SHORTEST_SLIP = 4


def split(line: str) -> list[str]:
    """Words and squares without their punctuation, and with `w1-w3` written out."""

    def each(found: re.Match[str]) -> str:
        low, high = sorted((int(found[2]), int(found[3])))
        return " ".join(f"{found[1]}{number}" for number in range(low, high + 1))

    return [word.replace(" ", "") for word in _WORD.findall(_RANGE.sub(each, line))]


def is_place(word: str) -> bool:
    return bool(ID.fullmatch(word) or read_square(word))


class Lexicon:
    """Things of one sort, each known by its id and by other names."""

    def __init__(self, sort: str, ids: Mapping[str, str]) -> None:
        self.sort = sort
        self.ids = {**ids, **{own: own for own in ids.values()}}
        self._names = Names(self.ids)

    def take(self, words: list[str]) -> str | None:
        """Remove the longest name that the words begin with, and give its id."""
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            if name := self._names.get(" ".join(words[:length])):
                del words[:length]
                return self.ids[name]
        return None

    def guess(self, words: list[str]) -> tuple[str, int] | None:
        """The id that the first words are a slip for, and how many words those are."""
        for length in range(1, min(len(words), _LONGEST_NAME) + 1):
            typed = "".join(words[:length])
            if len(typed) >= _SHORTEST_SLIP and (name := self._names.nearest(typed)):
                while words[length:] and self._names.nearest(" ".join(words[: length + 1])) == name:
                    length += 1
                return self.ids[name], length
        return None

    def read(self, verb: str, typed: list[str], others: tuple[str, ...] = ()) -> tuple[str, ...]:
        """A list of names, in which `3 orks` is three. Ids, squares and `others` pass through."""
        found: list[str] = []
        words = typed[:]
        while words:
            count = _COUNT.fullmatch(words[0]) if words[1:] and found[-1:] != ["board"] else None
            del words[: bool(count)]
            if words[0] in others or read_square(words[0]):
                found.append(words.pop(0))
            elif ID.fullmatch(words[0]):
                found.append(words.pop(0).upper())
            elif name := self.take(words):
                found += [name] * (int(count[1]) if count else 1)
            elif words[0] in ("and", "a", "an", "the", "on", "at", "to", "for", "with", "x"):
                del words[0]
            else:
                raise self._unknown([verb, *typed[: len(typed) - len(words)]], words, bool(found))
        return tuple(found)

    def _unknown(self, before: list[str], words: list[str], begun: bool) -> Unreadable:
        near, length = self.guess(words) or ("", len(words))
        cause = f"there is no {self.sort} called '{' '.join(words[:length])[:40]}'"
        # A line with nothing of the game in it, such as "take care", is left to be prose.
        if near:
            return Unreadable(cause, " ".join([*before, near, *words[length:]]))
        return Unreadable(cause, " ".join(before) if begun else "")


_WEAPONS = {weapon.name: name for name, weapon in WEAPONS.items()} | {
    "missile": "missile-launcher",
    "plasma": "plasma-gun",
    "pistol": "shuriken-pistol",
    "power axe": "axe",
    "power glove": "glove",
}
_CARDS = {card.name: name for name, card in CARDS.items()} | {
    "targeter shuriken catapult": "targeter-catapult",
    "melta": "melta-bomb",
}
_ALIENS = {FIGURES[kind].name: kind for kind in TOKENS}
_EVENTS = {card.name: name for name, card in EVENT_CARDS.items()}

ARMS = Lexicon("weapon", _WEAPONS | {"melta": "melta-bomb"})
KIT = Lexicon("weapon or card", _WEAPONS | _CARDS)
HAND = Lexicon("card", _CARDS)
PLAYS = Lexicon("card", _CARDS | _EVENTS | {seat: seat for seat in (*CHAPTERS, ELDAR)})
SKILL_NAMES = Lexicon("Exarch card", {card.name: name for name, card in SKILLS.items()})
ORDER_NAMES = Lexicon("order card", {card.name: name for name, card in ORDERS.items()})
ALIENS = Lexicon("alien", _ALIENS)
BLIPS = Lexicon("blip", _ALIENS | {"token": EQUIPMENT, "nothing": NOTHING})
