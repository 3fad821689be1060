"""A game's orders as a table, and the one parser that reads them all.

`verify` reads old move files again. So a line that a table has once read keeps its meaning for
good: a new form may only read lines that were refused. Loose spellings belong in `Grammar.loose`.
"""

import re
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from engine.core.errors import Unreadable
from engine.core.game import END, Action, Reader, Vocabulary
from engine.kit.mending import Attempt
from engine.kit.patterns import NUMBER, SQUARE, Matcher, Miss, Part, Parts, Slots, capitalised
from engine.kit.spelling import Speller

OrderT = TypeVar("OrderT")

_WORD = re.compile(r"[^\W_]+")


class Form(NamedTuple):
    """One row of the table."""

    pattern: str
    """In the notation of `engine.kit.patterns`."""
    example: str
    """Shown when a line goes wrong."""
    meaning: str = ""
    """What the example does. With this, it stands in the phrasebook."""
    make: Callable[[Parts], Any] | None = None
    """Gives the order, or raises `Unreadable`. Without it, the order is an `Action` whose text is
    the example's first word and then the values of the slots."""
    conditional: bool = False
    """The grammar's `condition` may stand anywhere in it."""


class Grammar(Generic[OrderT]):
    """Forms are tried in order. Two slots are there already: `<square>` and `<number>`.

    A slot called `piece` is who obeys an order. `gap` is the class of characters that part words.
    `loose` rewrites what people type: each regular expression, as whole words, to its template.
    `phrases` has more for the phrasebook, by topic: a seat's name, or "" for every seat.
    """

    def __init__(
        self,
        *forms: Form,
        slots: Slots | None = None,
        gap: str = r"[\s,.:;()!]",
        condition: str = "",
        loose: Mapping[str, str] | None = None,
        phrases: Mapping[str, Sequence[tuple[str, str]]] | None = None,
    ) -> None:
        self.forms, self.loose, self.phrases = forms, loose or {}, phrases or {}
        self._matcher = Matcher({"square": SQUARE, "number": NUMBER, **(slots or {})}, gap)
        self._starts = [self._matcher.compile(form.pattern) for form in forms]
        self._condition = self._matcher.compile(condition)
        self.words = frozenset(filter(str.isalpha, self._matcher.words))
        self.attempt: Callable[[str], Attempt] = lru_cache(1 << 12)(self._read)
        """Once for each line, though a mail's reader, a preview and play all ask."""
        self.sample = tuple(
            part for form in forms for part in self.attempt(form.example.lower()).found
        )

    def parse(self, line: str) -> OrderT:
        """Read a line as it stands, or raise `Unreadable` with what it may have meant."""
        attempt = self.attempt(line)
        if attempt.cause:
            raise Speller(self, Vocabulary()).complaint(line)
        order: OrderT = attempt.order
        return order

    def reader(self, vocabulary: Vocabulary) -> Reader:
        return Speller(self, vocabulary).understand

    def phrasebook(self, topics: Container[str | None]) -> list[tuple[str, str]]:
        more = (row for topic, rows in self.phrases.items() if topic in topics for row in rows)
        return [*((form.example, form.meaning) for form in self.forms if form.meaning), *more]

    def _read(self, line: str) -> Attempt:
        bare, conditions = self._cut_conditions(line)
        misses, refused = [], None
        for form, start in zip(self.forms, self._starts, strict=True):
            result = self._matcher.match(start, bare if form.conditional else line)
            if isinstance(result, Miss):
                misses.append((result, form))
                continue
            found = result[1] + (conditions if form.conditional else ())
            try:
                order = (form.make or _as_action(form))(Parts(line, found))
            except Unreadable as error:
                why = Attempt(None, len(line), found, form.example, str(error))
                refused = refused or why._replace(meant=error.suggestion)
                continue
            listed = tuple(name for part in found for name in self._listed(line, part))
            names = tuple(part for part in found if self._matcher.slots[part.slot].is_name)
            names += tuple(part for part in listed if not part.value.isupper())
            return Attempt(order, len(line), found + listed, form.example, names=names)
        return refused or self._failure(line, misses)

    def _listed(self, line: str, part: Part) -> Iterator[Part]:
        """A name that the slot has reworded is not in the line, and needs no check.

        The same word may stand later in the line, and the names before that must not be missed.
        """
        names, end = self._matcher.slots[part.slot].names, part.start
        for name in dict.fromkeys(filter(None, names(part.value) if names else ())):
            if (start := line.find(name.lower(), end, part.end)) >= 0:
                yield Part(part.slot, name, start, end := start + len(name))
            elif (start := line.find(name.lower(), part.start, part.end)) >= 0:
                yield Part(part.slot, name, start, start + len(name))

    def _cut_conditions(self, line: str) -> tuple[str, tuple[Part, ...]]:
        """Blanks take their place, so that the other words stay where they are."""
        found: tuple[Part, ...] = ()
        for word in reversed(list(_WORD.finditer(line))):
            result = self._matcher.match(self._condition, line, word.start(), whole=False)
            if not isinstance(result, Miss) and result[1]:
                end, found = result[0], result[1] + found
                line = line[: word.start()].ljust(end) + line[end:]
        return line, found

    def _failure(self, line: str, misses: list[tuple[Miss, Form]]) -> Attempt:
        at = max(miss.at for miss, _ in misses)
        furthest = [(miss, form) for miss, form in misses if miss.at == at]
        miss, form = furthest[0]
        if at and line.startswith(f"{form.example.lower()} "):
            at = max(at, len(form.example) + 1)  # A slot that takes the rest of a line fails early.
        before = capitalised(line, miss.found)[:at].strip()[-60:]
        word = "".join(line[at:].split()[:1])[:30]
        verbs = ", ".join(dict.fromkeys(self._verb(form) for _, form in furthest))
        if not at:
            example = max((form.example for form in self.forms[:3]), key=len)
            cause = f"this is not an order, such as '{example}'"
        elif "," in verbs:
            fault = f"'{word}' is not an order" if word else f"'{before}' is not a whole order"
            cause = f"{fault}; here the orders are {verbs}"
        else:
            fault = f"'{word}' means nothing after '{before}'"
            if not word:
                fault = f"'{before}' needs {miss.wanted[0] if miss.wanted else 'more after it'}"
            elif word[0].isdigit() and SQUARE.label in miss.wanted:
                fault = f"'{word}' is not a square, which is written column,row"
            cause = f"{fault}; write it like '{self._example_for(line, miss, form)}'"
        return Attempt(None, at, miss.found, form.example if "," not in verbs else "", cause)

    def _example_for(self, line: str, miss: Miss, form: Form) -> str:
        """With the line's own piece, since the table's may be the enemy's."""
        first, _, rest = form.example.partition(" ")
        piece = next((part for part in miss.found if part.slot == "piece"), None)
        if not (piece and first[-1].isdigit()):
            return form.example
        return f"{capitalised(line, miss.found)[piece.start : piece.end]} {rest}"

    def _verb(self, form: Form) -> str:
        words = form.example.lower().split()
        return next((word for word in words if word in self.words), END)


def _as_action(form: Form) -> Callable[[Parts], Action]:
    def spelt(value: Any) -> str:
        return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)

    return lambda parts: Action(" ".join([form.example.split()[0], *(spelt(v) for _, v in parts)]))
