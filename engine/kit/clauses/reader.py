"""Whether a card game's line is read by its clauses or by the speller, and what is wrong if not."""

import re
from contextlib import suppress
from functools import cached_property
from typing import Any

from engine.core.errors import Unreadable
from engine.core.game import AUTO, END_ANYWAY, Reader, Vocabulary
from engine.core.names import Names
from engine.kit.card_names import NameIndex
from engine.kit.clauses.cast import Cast
from engine.kit.clauses.line import ClauseLine
from engine.kit.clauses.words import VERB
from engine.kit.grammar import Grammar
from engine.kit.words import is_prose, nearest_word

_MOST_WORDS = 40
_WORDS_IN_ALL = 2_000
"""After that a line goes straight to the speller, so that no mail can stall the referee."""


class ClauseReader:
    """Stands before a game's speller. A line that is an order as it stands is left alone."""

    def __init__(self, grammar: Grammar[Any], words: Vocabulary, cast: Cast) -> None:
        self.cast, self._grammar, self._words = cast, grammar, words
        self._read: Reader = grammar.reader(words)
        self._names, self._spent = Names(words.names), dict[str, int]()

    @cached_property
    def indexes(self) -> dict[str, NameIndex]:
        hand = self.cast.hand.values()
        names = {
            "hand": [card.name for card in hand],
            "gear": [card.name for card in hand if card.role == "gear"],
            "ours": [*self.cast.ours, *(card.name for card in hand if card.role == "unit")],
            "targets": self.cast.targets,
            "pack": self._words.names,
        }
        return {role: NameIndex(names[role], self._is_reserved) for role in names}

    def _is_reserved(self, word: str) -> bool:
        return word in self._grammar.words or bool(re.fullmatch(VERB, word))

    def __call__(self, typed: str) -> list[str]:
        # The grammar would take N2 for a target in `N1 attack S1, N2 S2`.
        goes_on = re.search(rf"(?i)\b{self.cast.enemy_id}\b.*(?<!with) {self.cast.own_id}\b", typed)
        polite = re.search("(?i) (?:please|pls|thanks)$", typed)
        if self._may_be_talk(typed) or (self._is_exact(typed) and not (goes_on or polite)):
            return self._read(typed)
        if not self._has_time_for(typed):
            return self._read(typed)
        line = ClauseLine(self.cast, self.indexes, typed)
        if orders := self._orders(line):
            return orders
        try:
            orders = self._read("; ".join(line.clauses) if line.sure else typed)
        except Unreadable as error:
            if error.correction:  # It is for the whole line.
                raise
            if not line.sure:
                raise self._slip(line) or error from None
        if not line.sure:
            return orders
        raise self._slip(line) or self._fault(line)

    def _orders(self, line: ClauseLine) -> list[str]:
        readable = not line.miscount and (line.sure or not line.strange)
        return self._exactly(line.clauses) if readable else []

    def _exactly(self, clauses: list[str]) -> list[str]:
        with suppress(Unreadable):
            orders = [order for clause in clauses for order in self._read(clause)]
            if all(map(self._is_exact, orders)):
                return orders
        return []

    def _slip(self, line: ClauseLine) -> Unreadable | None:
        """If all that is wrong is misspelt words, the suggestion is the whole line."""
        names = (*(c.name for c in self.cast.hand.values()), *self.cast.ours, *self.cast.targets)
        known = {*" ".join(names).lower().split(), *self._grammar.words}
        others = set(" ".join(self._words.names).lower().split())
        slips = {
            word: near
            for word in re.findall(r"\b[a-z]{4,}\b", " ".join(line.strange))
            if not (is_prose(word) or self._is_reserved(word))
            and {word, word.removesuffix("s")}.isdisjoint(known | others)
            and (near := nearest_word(word, known))
        }
        if not slips:
            return None
        mended = ClauseLine(
            self.cast,
            self.indexes,
            re.sub(r"\w+", lambda word: slips.get(word[0], word[0]), line.text),
        )
        if not mended.sure or not (orders := self._orders(mended)):
            return None
        return Unreadable(f"'{next(iter(slips))}' looks misspelt", "\n".join(orders))

    def _fault(self, line: ClauseLine) -> Unreadable:
        """With no suggestion the line might pass for a remark, and its orders be lost."""
        faults = [words for words in line.strange if not self._exactly([words])] or line.strange
        outline = ("..." if part in faults else part for part in line.outline)
        cause = f"the fault begins at '{(faults or [line.text])[0][:40]}'"
        return Unreadable(line.miscount or cause, "\n".join(outline), a_guess=True)

    def _has_time_for(self, typed: str) -> bool:
        """A line that was read once is read the same way again."""
        words = len(re.findall(r"\w+", typed))
        if words <= _MOST_WORDS and sum(self._spent.values()) < _WORDS_IN_ALL:
            self._spent[typed] = words
        return typed in self._spent

    def _may_be_talk(self, typed: str) -> bool:
        """Names in capitals may be from a quoted report, and one word may be a signature."""
        if typed.rstrip(".!").isalpha():
            return typed not in (card.name.lower() for card in self.cast.hand.values())
        printed = not re.search(r"(?:^|[ ,])(?!(?:and|of|x\d)\b)[a-z]", typed)
        printed &= not re.search(rf"(?i)^(?:{VERB}) | (?:to|on|at|in|with)\b", typed)
        return printed and bool(re.search("[A-Za-z]{3}", typed))

    def _is_exact(self, typed: str) -> bool:
        attempt = self._grammar.attempt(line := typed.lower())
        known = all(self._names.get(line[part.start : part.end]) for part in attempt.names)
        return line in (END_ANYWAY, AUTO) or (not attempt.cause and known)
