"""Mending a few typed words, until they are one order.

They are mended where the parser stuck, one small edit at a time. Edits that leave one meaning are
taken; a slip of the finger only gives a suggestion.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from heapq import heappop, heappush
from typing import Any, NamedTuple, Protocol

from engine.core.game import AUTO, END, END_ANYWAY, RESIGN, UNDO, Vocabulary
from engine.core.names import Names, plain
from engine.kit.patterns import Part
from engine.kit.words import is_prose, nearest_word

SURE_BREAK = re.compile(r" ?; ?(?:(?:and )?then )?|,? (?:and )?then,? ")
BREAK = re.compile(rf"{SURE_BREAK.pattern}|,? (?:and|&) | [/|+] |[,.!] |(?<=[a-z]),|,(?=[a-z])")
_ENDS = re.compile(
    r"(?:(?:ugh|argh|hm+|sigh|meh|oh well|finally|lastly)[,.!]* )?"
    r"(?:(?:hold(?: position)?|stay put|do nothing)(?:[,.]| and) )?"
    r"(?:(?:ok|okay|thanks|that'?s (?:it|all)|nothing (?:else |more )?to (?:do|play))[,.!]? ){0,2}"
    r"(?:(?:i'?m |i am |all )?(?:done|finished)|eot|turn (?:done|over|end)|"
    r"(?:end|finish)(?:[ -]?(?:of |my |the |of my )?turn)|end)(,? any ?ways?)?"
    r"(?:[,.!] ?(?:your (?:go|move|turn)|over to you)|[,.!]? (?:thanks|thank you|thx|cheers|gg))?"
    r"[.! ]*"
)
_AUTO = re.compile(rf"{AUTO}(?: the rest| for the rest|,? please)?")
_SPELLINGS = {
    r"[(\[]? ?(?<!\d)(?<!\b[a-z])(\d{1,3}) ?[ ,./x:;-] ?(\d{1,3})(?![\d,]\d) ?[)\]]?": r" \1,\2 ",
    r"(?<=[a-z]{2})(?=\d)|(?<=\d)(?=[a-z]{2})": " ",
    r"\b([a-z]{1,2})[ -](\d{1,3}[a-f]?)\b(?! ?,\d)": r"\1\2",
    r"\b([a-z]{1,2}\d{1,3})[ -]([a-f])\b": r"\1\2",
    r"\bw/(?!o\b)|(?<=\d )w(?= [a-z]{3})": "with ",
    r"(?<=\d )both (?=[a-z])": "",
    r"\b(?:next to|beside|alongside)(?= [a-z]{1,2}\d| ex)": "to",
    r"\b(finish(?:es)? \w+) off\b": r"\1",
    r",? (?:and )?(?:do not|don'?t) stop\b": " nonstop",
    r"[-=]+>|\u2192|@": " to ",
    r"(?<=[a-z\d])[-_/+](?=[a-z])|(?<= )[-=]+(?= )|[][()]|[,:](?= )": " ",
    r"'?\b(?:un)?til+\b(?: it'?s| it is)?": "until",
    r"(?<= )(?:to|on|the|onto|into|square|go on|goes on|go into)(?= )|(?<=[a-z]{3} )at(?= )": "",
}
"""Each regular expression, with what it may stand for."""
_COURTESY = re.compile(
    r"^(?:ok|okay)[,.!] |\b(?:please|pls|plz|now|thanks|ok|okay)\b|"
    r"(?<=\w )(?<!and )(?<!then )again[.!]*$|"
    r"^(?:hi|hello|hey|oops|whoops|sorry)(?:[,.!]* (?=.*[a-z]\d)|[,.!]+ (?=\S+ \S))|"
    r"^(?:first|next(?! turn| time)|finally|lastly),? |"
    r"^(?:ouch|ugh|argh|wow|hmm+|phew|damn)[,.!]+ |(?:[,.!]+ gg|[,.!]* (?:lol|haha))[.!]*$"
)
"""Words that add nothing. `and again` would ask for a second try."""
_TOO = re.compile(r"([a-z]*\d+[a-f]?|overwatch|ow|hold) (?:too|as well)$")
_WORD = re.compile(r"[^\W\d_]+")
FIGURE = re.compile(r"\b[a-z]{1,2}\d{1,3}[a-f]?\b|\d,\d(?!\d\d)|^[a-z]+(?: \d\d?)+$")
_ONLY_NUMBERS = re.compile(r"(?!(?:\d \d ){1,2}\d \d$)[\d ./-]+")
"""A telephone number, a date or a ruler. Two or three small squares are none of these."""
_NO_SLIPS = ("and", "all", "enid", "design", "chuck")
"""Common in letters, and one slip from an order."""
_TRIES_A_LINE = 150
_LETTERS_IN_ALL = 40_000
"""Over all the spellings tried: a dozen hurried lines take about 3,000. After that a line must be
exact, or a mail could stall a run."""


class Attempt(NamedTuple):
    """What the parser made of a line."""

    order: Any
    at: int
    """Where it stuck, or else the line's length."""
    found: tuple[Part, ...]
    example: str
    """Of the form that the line is in, if that is plain."""
    cause: str = ""
    """Why it is no order, if so."""
    names: tuple[Part, ...] = ()
    meant: str = ""
    """The suggestion of the form that refused it."""


class Parser(Protocol):
    words: frozenset[str]
    loose: Mapping[str, str]
    sample: tuple[Part, ...]
    """The parts of its examples."""
    attempt: Callable[[str], Attempt]


class Mender:
    def __init__(self, parser: Parser, vocabulary: Vocabulary) -> None:
        self._parser, self._own = parser, vocabulary.own
        self._names = Names(vocabulary.names) if vocabulary.names else None
        self._nicknames = {typed: meant.lower() for typed, meant in vocabulary.nicknames.items()}
        self._words = parser.words | {w for typed in self._nicknames for w in _WORD.findall(typed)}
        self._verbs = {*self._words, *parser.loose, "put"}
        self._loose = {**parser.loose, **vocabulary.loose}
        self._attempts: dict[str, Attempt] = {}
        self._letters_tried = 0
        self._mended: dict[tuple[str, bool], str] = {}
        self.furthest: dict[str, str] = {}
        """For a line that could not be mended, the spelling of it that was read furthest."""

    @property
    def has_time(self) -> bool:
        return self._letters_tried < _LETTERS_IN_ALL

    def order(self, line: str, slips: bool) -> str:
        """The one order that a line comes to, or nothing."""
        if (line, slips) not in self._mended:
            self._mended[line, slips] = self._mend(line, slips)
        return self._mended[line, slips]

    def attempt(self, line: str) -> Attempt:
        """As the parser reads it, but a name must be one of the scenario's."""
        if line not in self._attempts:
            attempt = self._parser.attempt(line)
            self._letters_tried += len(line)
            if strange := self.strange(line, attempt):
                attempt = attempt._replace(at=strange[0].end, cause="it has an unknown name")
            self._attempts[line] = attempt
        return self._attempts[line]

    def strange(self, line: str, attempt: Attempt) -> list[Part]:
        names = self._names
        return [p for p in attempt.names if names and not names.get(line[p.start : p.end])]

    def is_talk(self, typed: str) -> bool:
        """`avatar of khaine` is a slip, since the name that it is near has `of` in it too."""
        if self._names and all(map(self._names.get, BREAK.split(typed))):
            return False  # A list of names, where the order takes one.
        near = self._names.nearest(typed) if self._names and " " in typed else None
        theirs = (near or "").lower().split()
        return is_prose(" ".join(word for word in typed.split() if word not in theirs))

    @cached_property
    def _spellings(self) -> list[tuple[re.Pattern[str], str]]:
        """They differ with the position, and a mail of exact orders needs none."""
        loose = {rf"(?<!\w)(?:{typed})(?!\w)": meant for typed, meant in self._loose.items()}
        return [(re.compile(a), b) for a, b in (loose | _SPELLINGS).items()]

    def _mend(self, line: str, slips: bool) -> str:
        if (ends := _ENDS.fullmatch(line)) and not self.attempt(END).cause:
            return END_ANYWAY if ends[1] else END
        if _AUTO.fullmatch(line):
            return AUTO
        if not self.attempt(line).cause:
            return line
        if slips and line not in _NO_SLIPS and (near := nearest_word(line, (RESIGN, AUTO, UNDO))):
            return near
        # In `M2 too` the order is the one before.
        if _ONLY_NUMBERS.fullmatch(line) or ((too := _TOO.search(line)) and self._is_own(too[1])):
            return ""
        queue, seen = [(0, 0, line)], {line}
        while queue and len(seen) < _TRIES_A_LINE and self.has_time:
            _, edits, text = heappop(queue)
            edited = (" ".join(each.split()) for each in self._edits(text, slips))
            fresh = [each for each in dict.fromkeys(edited) if each and each not in seen]
            seen.update(fresh)
            if read := [each for each in fresh if not self.attempt(each).cause]:
                meant = self.attempt(read[0]).order
                one = slips or all(self.attempt(each).order == meant for each in read)
                return self.order(read[0], slips) if one else ""
            for each in fresh:
                heappush(queue, (self._unread(each), edits + 1, each))
        if not slips:
            self.furthest[line] = min(seen, key=lambda s: (self._unread(s), s != line, -len(s), s))
        return ""

    def _unread(self, line: str) -> int:
        return len(line) - self.attempt(line).at

    def _edits(self, line: str, slips: bool) -> Iterator[str]:
        attempt = self.attempt(line)
        # A phrase of two words sticks at its first, whichever is wrong.
        reach = attempt.at + len("".join(line[attempt.at :].split()[:1]))
        words = [word for word in _WORD.finditer(line) if word.start() <= reach + 1]
        for pattern, meant in self._spellings:
            for found in pattern.finditer(line):
                if found.start() <= reach and (not attempt.names or meant):
                    yield _spliced(line, found, found.expand(meant))
        if FIGURE.search(line) or len(line.split()) > 2 or line.endswith(" gg") or slips:
            yield from (_spliced(line, found, "") for found in _COURTESY.finditer(line))
        if too := _TOO.search(line):
            yield line[: too.end(1)]
        for word in words:
            yield from self._respellings(line, word)
        yield from self._verb_first(line)
        if slips:
            yield from self._slips(line, words, attempt)

    def _respellings(self, line: str, word: re.Match[str]) -> Iterator[str]:
        """Of a nickname, a word in two halves, two words run together, and a verb's `s`."""
        known, text, before = self._parser.words, word[0], line[: word.start()]
        for end in re.compile(r"\w\b").finditer(line, word.start(), word.start() + 60):
            run, after = line[word.start() : end.end()], line[end.end() :]
            nickname = self._nicknames.get(run) or self._nicknames.get(run.removesuffix("s"))
            if nickname and not re.search(rf"\b{re.escape(nickname)}\b", line):
                plural = run not in self._nicknames and self._names and self._names.get(nickname)
                yield before + nickname + ("s" if plural else "") + after
            if run != text and plain(run) in known:
                yield before + plain(run) + after
        if text not in known and before.strip():
            stems = (text.removesuffix("s"), text.removesuffix("es"))
            yield from (_spliced(line, word, stem) for stem in stems if stem in known)
        if text not in known:
            for cut in range(2, min(len(text), 12) - 1):
                if text[:cut] in known and text[cut:] in self._words:
                    yield _spliced(line, word, f"{text[:cut]} {text[cut:]}")

    def _verb_first(self, line: str) -> Iterator[str]:
        """`move M1 to 6,4` and `shoot G1 with M1`, for the seat's own pieces alone."""
        first = "".join(line.split()[:1])
        if not self._own or {first, first.removesuffix("es"), first[:-1]}.isdisjoint(self._verbs):
            return
        one = "|".join([self._own, *(t for t, m in self._nicknames.items() if self._is_own(m))])
        who = rf"((?:{one})(?:[ ,&]+(?:and )?(?:{one}))*)(?!\w)"
        if re.match(who, line):
            return
        if found := re.match(rf"((?:[a-z-]+ ){{1,3}}?)(?:with |the )*{who}(.*)", line):
            yield f"{found[2]} {found[1].removeprefix('put ')}{found[3]}"
        if found := re.match(rf"(.+?) with (?:the )?{who}(.*)", line):
            yield f"{found[2]} {found[1]}{found[3]}"

    def _is_own(self, name: str) -> bool:
        return bool(re.fullmatch(self._own, name))

    def _slips(self, line: str, words: list[re.Match[str]], attempt: Attempt) -> Iterator[str]:
        for part in self.strange(line, attempt):
            typed = line[part.start : part.end]
            near = self._names and not self.is_talk(typed) and self._names.nearest(typed)
            # `melta at s2` is near `melta bombs`, but to put that for it would lose an order.
            if near and len(near.split()) >= len(typed.split()) and not FIGURE.search(typed):
                yield line[: part.start] + near.lower() + line[part.end :]
        for word in words:
            strange = word[0] not in self._words and word[0] not in _NO_SLIPS
            told = is_prose(word[0]) if word.start() else word[0].endswith(("ed", "ing"))
            if strange and not told and (near := nearest_word(word[0], self._words)):
                yield _spliced(line, word, near)


def _spliced(line: str, found: re.Match[str], text: str) -> str:
    return line[: found.start()] + text + line[found.end() :]
