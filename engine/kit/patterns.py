"""The patterns in which a table of orders is written, and matching a line against one.

| Written | Matches |
|---|---|
| `take` | That word |
| `<pile>` | The slot of that name, whose value is kept; or another pattern of that name |
| `(take|grab)` | Either. Where both would do, the first |
| `[from]` | That, or nothing |
| `<pile>+`, `<pile>*` | One or more; any number |
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from engine.core.errors import Unreadable
from engine.kit.words import read_square

_BREAK = r"(?!(?<=[^\W\d_])[^\W_]|(?<=\d)\d)"
"""A slot may not end within a word or a number. A letter may follow a number, as in `2x`."""
_SYNTAX = re.compile(r"<\w+>|[][()|+*]|[^][()|+*<\s]+")


@dataclass(frozen=True, slots=True)
class Slot:
    """A sort of thing that an order may hold."""

    pattern: str
    """A regular expression, for a line in lower case."""
    label: str = ""
    """What an error calls it, such as "a square"."""
    read: Callable[[str], Any] = str
    """The value of what was matched. With `None` it is no match after all."""
    words: tuple[str, ...] = ()
    """Those of its words for which a slip can be mended."""
    abuts: bool = False
    """It may end within a word, as the name in `place boglob4,7` does."""
    is_name: bool = False
    """It takes any text, which a typed order is held to the scenario's names for."""
    names: Callable[[Any], Iterable[str]] | None = None
    """If it takes a whole list of such names: those in its value, in the order written.
    An id among them is given in capitals, and is left for the rules to check."""


Slots: TypeAlias = Mapping[str, Slot | Mapping[str, Any] | str]
"""By name: a slot, a table of phrases with their values, or a pattern."""

SQUARE = Slot("[0-9]{1,4} ?, ?[0-9]{1,4}", "a square, written column,row", read_square)
NUMBER = Slot("[0-9]{1,6}", "a number", int)


class Part(NamedTuple):
    slot: str
    value: Any
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Parts:
    """What a line held for each slot, in the order written."""

    line: str
    found: tuple[Part, ...]

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        return ((part.slot, part.value) for part in self.found)

    def __contains__(self, slot: str) -> bool:
        return any(part.slot == slot for part in self.found)

    def all(self, *slots: str) -> tuple[Any, ...]:
        return tuple(part.value for part in self.found if part.slot in slots)

    def one(self, slot: str, default: Any = None) -> Any:
        """Raises `Unreadable` if there are two."""
        found = [part for part in self.found if part.slot == slot]
        if len(found) > 1:
            first, second = (self.line[part.start : part.end] for part in found[:2])
            raise Unreadable(f"it has both '{first}' and '{second}'; give each order its own line")
        return found[0].value if found else default


def capitalised(line: str, found: Iterable[Part]) -> str:
    """A line with its ids as the game writes them."""
    for _, value, start, end in found:
        if isinstance(value, str) and value.lower() == line[start:end]:
            line = line[:start] + value + line[end:]
    return line


@dataclass(eq=False)
class Node:
    """A place in a pattern. One with a slot takes some text, and the rest only join them."""

    name: str = ""
    slot: Slot | None = None
    exits: list["Node"] = field(default_factory=list)

    def then(self, node: "Node") -> "Node":
        self.exits.append(node)
        return node

    @cached_property
    def onward(self) -> tuple["Node", ...]:
        """The slots that may come next, the preferred first. One with no exits is the end."""
        found, seen, stack = [], set(), self.exits[::-1]
        while stack:
            if (node := stack.pop()) not in seen:
                seen.add(node)
                if node.slot or not node.exits:
                    found.append(node)
                else:
                    stack += node.exits[::-1]
        return tuple(found)


class Miss(NamedTuple):
    """How far a line fitted a pattern."""

    at: int
    found: tuple[Part, ...]
    wanted: tuple[str, ...]
    """The labels of what could have come next."""


class Matcher:
    """Compiles and matches patterns. `gap` is the class of characters that part words."""

    def __init__(self, slots: Slots, gap: str) -> None:
        self.gap, self._gaps = gap, re.compile(f"{gap}*")
        self._patterns = {name: each for name, each in slots.items() if isinstance(each, str)}
        self.slots = {
            name: each if isinstance(each, Slot) else self._phrases(each)
            for name, each in slots.items()
            if not isinstance(each, str)
        }
        self.words = {word for slot in self.slots.values() for word in slot.words}
        self._compiled: dict[str, re.Pattern[str]] = {}

    def _phrases(self, table: Mapping[str, Any]) -> Slot:
        longest_first = sorted(table, key=len, reverse=True)
        spelt = (f"{self.gap}+".join(map(re.escape, phrase.split())) for phrase in longest_first)
        firsts = {repr(value): phrase for phrase, value in reversed([*table.items()])}
        return Slot(
            "|".join(spelt),
            " or ".join(f"'{phrase}'" for phrase in table if phrase in firsts.values()),
            lambda text: table.get(text, table.get(re.sub(f"{self.gap}+", " ", text))),
            tuple(word for phrase in table for word in phrase.split()),
        )

    def compile(self, pattern: str) -> Node:
        self._wire(_SYNTAX.findall(pattern)[::-1], start := Node())
        return start

    def _wire(self, tokens: list[str], entry: Node) -> Node:
        """Join the alternatives of one group to `entry`, and give the node where they meet."""
        meeting, last = Node(), entry.then(Node())
        while tokens and (token := tokens.pop()) not in ")]":
            if token == "|":
                last.then(meeting)
                last = entry.then(Node())
                continue
            first, name = last.then(Node()), token[1:-1] if token[0] == "<" else ""
            if token in "([":
                end = self._wire(tokens, first)
            elif name in self._patterns:
                end = self._wire(_SYNTAX.findall(self._patterns[name])[::-1], first)
            else:
                self.words.update(() if name else [token])
                end = first.then(Node(name, self.slots[name] if name else Slot(re.escape(token))))
            repeat = tokens.pop() if tokens and tokens[-1] in "+*" else ""
            if repeat:
                end.then(first)
            last = end.then(Node())
            if token == "[" or repeat == "*":
                first.then(last)
        return last.then(meeting)

    def match(
        self, start: Node, line: str, at: int = 0, whole: bool = True
    ) -> tuple[int, tuple[Part, ...]] | Miss:
        """Where the match ended, and its parts. No place is tried twice, so it takes no time."""
        miss, tried = Miss(-1, (), ()), set()
        stack: list[tuple[Node, int, tuple[Part, ...]]] = [(n, at, ()) for n in start.onward[::-1]]
        while stack:
            node, end, found = stack.pop()
            if (node, end) in tried:
                continue
            tried.add((node, end))
            at = gaps.end() if (gaps := self._gaps.match(line, end)) else end
            if not node.slot:
                if at == len(line) or not whole:
                    return end, found
            elif (text := self._take(node.slot, line, at)) and (
                value := node.slot.read(text)
            ) is not None:
                end = at + len(text)
                found += (Part(node.name, value, at, end),) if node.name else ()
                stack += [(onward, end, found) for onward in node.onward[::-1]]
                continue
            if at > miss.at:
                miss = Miss(at, found, ())
            if at == miss.at and node.slot and node.slot.label:
                miss = miss._replace(wanted=(*miss.wanted, node.slot.label))
        return miss

    def _take(self, slot: Slot, line: str, at: int) -> str:
        if slot.pattern not in self._compiled:
            ending = "" if slot.abuts else _BREAK
            self._compiled[slot.pattern] = re.compile(f"(?:{slot.pattern}){ending}")
        found = self._compiled[slot.pattern].match(line, at)
        return found[0] if found else ""
