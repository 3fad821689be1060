"""Orders as people type them, rewritten to a game's grammar.

This happens before anything is signed or logged, so it may change without a new rules version.
A line is mended where the parser stuck, one small edit at a time, until it can be read. Edits that
leave one meaning are taken; a slip of the finger only gives a suggestion.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from heapq import heappop, heappush
from typing import Any, NamedTuple, Protocol

from engine.core.errors import Unreadable
from engine.core.game import AUTO, END, END_ANYWAY, RESIGN, UNDO, Vocabulary
from engine.core.names import Names, plain
from engine.kit.patterns import Part, capitalised
from engine.kit.words import is_prose, nearest_word

_ENDS = re.compile(
    r"(?:(?:ugh|argh|hm+|sigh|meh|oh well|finally|lastly)[,.!]* )?"
    r"(?:(?:hold(?: position)?|stay put|do nothing)(?:[,.]| and) )?"
    r"(?:(?:ok|okay|thanks|that'?s (?:it|all)|nothing (?:else |more )?to (?:do|play))[,.!]? )?"
    r"(?:(?:i'?m |i am |all )?(?:done|finished)|eot|turn (?:done|over|end)|"
    r"(?:end|finish)(?:[ -]?(?:of |my |the |of my )?turn)|end)(,? any ?ways?)?"
    r"(?:[,.!] ?(?:your (?:go|move|turn)|over to you)|[,.!]? (?:thanks|thank you|thx|cheers|gg))?"
    r"[.! ]*"
)
_SPELLINGS = {
    r"[(\[]? ?(?<!\d)(?<!\b[a-z])(\d{1,3}) ?[ ,./x:;-] ?(\d{1,3})(?![\d,]\d) ?[)\]]?": r" \1,\2 ",
    r"(?<=[a-z]{2})(?=\d)|(?<=\d)(?=[a-z]{2})": " ",
    r"\b([a-z]{1,2})[ -](\d{1,3}[a-f]?)\b(?! ?,\d)": r"\1\2",
    r"\b([a-z]{1,2}\d{1,3})[ -]([a-f])\b": r"\1\2",
    r"\bw/(?!o\b)|(?<=\d )w(?= [a-z]{3})": "with ",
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
_WORD = re.compile(r"[^\W\d_]+")
_FIGURE = re.compile(r"\b[a-z]{1,2}\d{1,3}[a-f]?\b|\d,\d(?!\d\d)|^[a-z]+(?: \d\d?)+$")
_SURE_BREAK = re.compile(r" ?; ?(?:(?:and )?then )?|,? (?:and )?then,? ")
_BREAK = re.compile(rf"{_SURE_BREAK.pattern}|,? (?:and|&) | [/|+] |[,.!] |(?<=[a-z]),|,(?=[a-z])")
_ANY_BREAK = re.compile(rf"{_BREAK.pattern}| ")
_RUNS_INTO_END = re.compile(
    r"(?<!\b(?:to|at|on|in))(?<!\b(?:the|end))(?: end turn|(?<!th|st|ft|ht) end)$"
)
"""In `to the end`, `north end` and `left end` it is a place."""
_LIKEWISE = (
    r"(?:(?:the )?same (?:for|with) ({who})|({who})(?: (?!does|the)([a-z]+?)s?)? "
    r"(?:too|as well|also|(?:does )?(?:the )?same|ditto|likewise))"
)
_TOO = re.compile(r"([a-z]*\d+[a-f]?|overwatch|ow|hold) (?:too|as well)$")
_IT = re.compile(r"\b(?:it|him)\b(?!')")
_CLAUSE = re.compile(r"[,;.] (?=[a-z])")
_ONLY_NUMBERS = re.compile(r"(?!(?:\d \d ){1,2}\d \d$)[\d ./-]+")
"""A telephone number, a date or a ruler. Two or three small squares are none of these."""
_NO_SLIPS = ("and", "all", "enid", "design", "chuck")
"""Common in letters, and one slip from an order."""
_DANGLING = re.compile(r"(?:,? (?:and|then|to|at|the))+$")
_OBEYS = ("piece", "squad")
"""The slots for who is given an order: by id, and by name."""
_MOST_WORDS = 40
_MOST_CLAUSES = 6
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


class Speller:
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
        self._furthest: dict[str, str] = {}
        """For a line that could not be mended, the spelling of it that was read furthest."""

    def understand(self, typed: str) -> list[str]:
        """The orders on a line, or `Unreadable`. One that needs no change comes back as it is."""
        line = typed.lower()
        if orders := self._orders(line, slips=False):
            return [typed] if orders == [line] else list(map(self._shown, orders))
        attempt = self._parser.attempt(line)
        if not attempt.cause and not self._is_talk(line, attempt):
            if meant := self._orders(line, slips=True):
                _, _, start, end = self._strange(line, attempt)[0]
                strange = line[start:end]
                raise Unreadable(
                    f"nothing is called '{strange}'", "\n".join(map(self._shown, meant))
                )
            return [typed]  # The rules will say that the game lacks that name.
        raise self.complaint(line)

    def complaint(self, line: str) -> Unreadable:
        """Why a line cannot be read. Prose gets no suggestion."""
        attempt = self._parser.attempt(line)
        orders = self._orders(line, slips=False) or self._orders(line, slips=True)
        a_guess = not orders
        if attempt.cause and a_guess:
            if start := self._parted(line, _ANY_BREAK, slips=False)[1]:
                # The fault is not in the orders that the line begins with.
                last = self.complaint(line[start:])
                return Unreadable(str(last), last.suggestion, a_guess=True)
            if any(part.slot == "piece" for part in attempt.found):
                # The fault in `W1 shoots the moon` is the moon, not the `s`.
                line = self._furthest.get(line, line)
                attempt = self._parser.attempt(line)
            orders = self._guess(line, attempt)
            rest = self._after_orders(line)
            if rest and not attempt.cause.startswith(f"'{rest.split()[0]}"):
                attempt = attempt._replace(cause=f"the fault begins at '{rest[:40]}'")
        meant = "\n".join(map(self._shown, orders))
        return Unreadable(attempt.cause or "this is not an order", meant, a_guess=a_guess)

    def _after_orders(self, line: str) -> str:
        """What is left of a line after the clauses that are orders, if it begins with any."""
        cuts = [*_CLAUSE.finditer(line)][:_MOST_CLAUSES]
        sound = (cut for cut in reversed(cuts) if self._orders(line[: cut.start()], slips=False))
        return next((line[cut.end() :] for cut in sound), "")

    @cached_property
    def _spellings(self) -> list[tuple[re.Pattern[str], str]]:
        """They differ with the position, and a mail of exact orders needs none."""
        loose = {rf"(?<!\w)(?:{typed})(?!\w)": meant for typed, meant in self._loose.items()}
        return [(re.compile(a), b) for a, b in (loose | _SPELLINGS).items()]

    @property
    def _has_time(self) -> bool:
        return self._letters_tried < _LETTERS_IN_ALL

    def _orders(self, line: str, slips: bool) -> list[str]:
        """A mere space parts two orders only in a line that has no other reading."""
        return (
            self._by_piece(line, _BREAK, slips)
            or self._stretch(line, slips)
            or self._by_piece(line, _ANY_BREAK, slips)
            or self._ending(line, slips)
            or self._likewise(line, slips)
        )

    def _likewise(self, line: str, slips: bool) -> list[str]:
        """`M2 too` repeats the order before it, unless that piece had two."""
        who = rf"(?:{self._own})(?:(?:,| and| &)? (?:{self._own}))*"
        ends = rf"(?=$|{_BREAK.pattern})"
        found = re.search(rf"(?:{_BREAK.pattern}){_LIKEWISE.format(who=who)}{ends}", line)
        before = self._orders(line[: found.start()], slips) if found and self._has_time else []
        obeys = [self._who(order) for order in before]
        if not (found and before and obeys[-1]) or obeys[-1] in obeys[-2:-1]:
            return []
        deed = before[-1].partition(obeys[-1].split()[-1])[2]
        if found[3] and found[3] != deed.split()[0].removesuffix("s"):
            return []
        again = self._orders(f"{found[1] or found[2]}{deed}{line[found.end() :]}", slips)
        return before + again if again else []

    def _ending(self, line: str, slips: bool) -> list[str]:
        found = _RUNS_INTO_END.search(line)
        before = self._orders(line[: found.start()], slips) if found and self._has_time else []
        return [*before, END] if before and self._who(before[-1]) and self._own else []

    def _by_piece(self, line: str, breaks: re.Pattern[str], slips: bool) -> list[str]:
        orders, start = self._parted(line, breaks, slips)
        rest = self._stretch(line[start:], slips) if start else []
        return orders + rest if rest else []

    def _parted(self, line: str, breaks: re.Pattern[str], slips: bool) -> tuple[list[str], int]:
        """Another of the seat's pieces begins another order, even where it could be a target.

        Gives the orders before the last such piece, and where that piece stands.
        """
        orders, start = list[str](), 0
        for cut in breaks.finditer(line) if self._own else ():
            if self._has_time and re.match(rf"(?:{self._own})\b", line[cut.end() :]):
                before = self._stretch(line[start : cut.start()], slips)
                if before and self._who(before[-1]):
                    orders, start = orders + before, cut.end()
        return orders, start

    def _stretch(self, line: str, slips: bool) -> list[str]:
        if len(line.split()) > _MOST_WORDS:
            return [] if self._attempt(line).cause else [line]
        if self._attempt(line).names and (whole := self._order(line, slips)):
            return [whole]  # A list of names may have `then` in it.
        parts = _SURE_BREAK.split(line.rstrip("; "))
        if parts[1:] and all(apart := [self._order(part, slips) for part in parts]):
            return apart
        if whole := self._order(line, slips):
            return [whole]
        return self._several(line.rstrip("; "), "", slips)

    def _several(self, line: str, who: str, slips: bool) -> list[str]:
        """The longest order that a line begins with, and so on. `who` obeyed the one before."""
        breaks = [each.span() for each in _BREAK.finditer(line) if self._has_time]
        for end, onward in [(len(line), len(line)), *reversed(breaks)]:
            order = self._order(line[:end], slips)
            if order and who and self._may_be_for(who, order, line[:end]):
                return []
            if not order and who:
                order = self._order(f"{who} {line[:end]}", slips)
            if order and not line[onward:]:
                return [order]
            if order:
                rest = self._several(self._named(line[onward:], order), self._who(order), slips)
                return [order, *rest] if rest else []
        return []

    def _named(self, rest: str, order: str) -> str:
        """After an order with one name or target in it, `it` is that."""
        attempt = self._attempt(order)
        parts = attempt.names or [part for part in attempt.found if part.slot == "id"]
        names = [order[part.start : part.end] for part in parts]
        return _IT.sub(lambda _: names[0], rest) if len(names) == 1 else rest

    def _may_be_for(self, who: str, order: str, typed: str) -> bool:
        """In `N1 use flamer and attack S2`, the attack may be N1's or everybody's."""
        if self._who(order) or self._attempt(f"{who} {order}").cause:
            return False
        return bool(self._order(f"{who} {typed}", slips=False))  # Not so `the rest attack S2`.

    def _who(self, order: str) -> str:
        attempt = self._attempt(order)
        pieces = [p for p in attempt.found if p.slot in _OBEYS and p not in attempt.names]
        return " ".join(order[part.start : part.end] for part in pieces)

    def _order(self, line: str, slips: bool) -> str:
        """The one order that a line comes to, or nothing."""
        if (line, slips) not in self._mended:
            self._mended[line, slips] = self._mend(line, slips)
        return self._mended[line, slips]

    def _mend(self, line: str, slips: bool) -> str:
        if (ends := _ENDS.fullmatch(line)) and not self._attempt(END).cause:
            return END_ANYWAY if ends[1] else END
        if line == AUTO or not self._attempt(line).cause:
            return line
        if slips and line not in _NO_SLIPS and (near := nearest_word(line, (RESIGN, AUTO, UNDO))):
            return near
        # In `M2 too` the order is the one before.
        if _ONLY_NUMBERS.fullmatch(line) or ((too := _TOO.search(line)) and self._is_own(too[1])):
            return ""
        queue, seen = [(0, 0, line)], {line}
        while queue and len(seen) < _TRIES_A_LINE and self._has_time:
            _, edits, text = heappop(queue)
            edited = (" ".join(each.split()) for each in self._edits(text, slips))
            fresh = [each for each in dict.fromkeys(edited) if each and each not in seen]
            seen.update(fresh)
            if read := [each for each in fresh if not self._attempt(each).cause]:
                meant = self._attempt(read[0]).order
                one = slips or all(self._attempt(each).order == meant for each in read)
                return self._order(read[0], slips) if one else ""
            for each in fresh:
                heappush(queue, (self._unread(each), edits + 1, each))
        if not slips:
            self._furthest[line] = min(seen, key=lambda s: (self._unread(s), s != line, -len(s), s))
        return ""

    def _unread(self, line: str) -> int:
        return len(line) - self._attempt(line).at

    def _attempt(self, line: str) -> Attempt:
        """As the parser reads it, but a name must be one of the scenario's."""
        if line not in self._attempts:
            attempt = self._parser.attempt(line)
            self._letters_tried += len(line)
            if strange := self._strange(line, attempt):
                attempt = attempt._replace(at=strange[0].end, cause="it has an unknown name")
            self._attempts[line] = attempt
        return self._attempts[line]

    def _strange(self, line: str, attempt: Attempt) -> list[Part]:
        names = self._names
        return [p for p in attempt.names if names and not names.get(line[p.start : p.end])]

    def _is_talk(self, line: str, attempt: Attempt) -> bool:
        if any(part.slot == "piece" for part in attempt.found):
            return False
        return any(self._is_prose(line[p.start : p.end]) for p in self._strange(line, attempt))

    def _is_prose(self, typed: str) -> bool:
        """`avatar of khaine` is a slip, since the name that it is near has `of` in it too."""
        if self._names and all(map(self._names.get, _BREAK.split(typed))):
            return False  # A list of names, where the order takes one.
        near = self._names.nearest(typed) if self._names and " " in typed else None
        theirs = (near or "").lower().split()
        return is_prose(" ".join(word for word in typed.split() if word not in theirs))

    def _edits(self, line: str, slips: bool) -> Iterator[str]:
        attempt = self._attempt(line)
        # A phrase of two words sticks at its first, whichever is wrong.
        reach = attempt.at + len("".join(line[attempt.at :].split()[:1]))
        words = [word for word in _WORD.finditer(line) if word.start() <= reach + 1]
        for pattern, meant in self._spellings:
            for found in pattern.finditer(line):
                if found.start() <= reach and (not attempt.names or meant):
                    yield _spliced(line, found, found.expand(meant))
        if _FIGURE.search(line) or len(line.split()) > 2 or line.endswith(" gg") or slips:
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
        for part in self._strange(line, attempt):
            typed = line[part.start : part.end]
            near = self._names and not self._is_prose(typed) and self._names.nearest(typed)
            # `melta at s2` is near `melta bombs`, but to put that for it would lose an order.
            if near and len(near.split()) >= len(typed.split()) and not _FIGURE.search(typed):
                yield line[: part.start] + near.lower() + line[part.end :]
        for word in words:
            strange = word[0] not in self._words and word[0] not in _NO_SLIPS
            told = is_prose(word[0]) if word.start() else word[0].endswith(("ed", "ing"))
            if strange and not told and (near := nearest_word(word[0], self._words)):
                yield _spliced(line, word, near)

    def _guess(self, line: str, attempt: Attempt) -> list[str]:
        """For a line that is plainly meant as an order: what it begins with, or an example."""
        if attempt.meant:
            return [attempt.meant]
        pieces = [line[part.start : part.end] for part in attempt.found if part.slot == "piece"]
        figured = bool(attempt.at and (pieces or attempt.example) and _FIGURE.search(line))
        if not attempt.at and _FIGURE.search(line):  # It may lack only who is to obey it.
            who = [part for part in self._parser.sample if part.slot == "piece"][:1]
            return [
                order
                for part in who
                if (order := self._order(f"{part.value} {line}".lower(), False))
            ]
        begun = _DANGLING.sub("", line[: attempt.at].strip(" ,"))
        _, _, after = line[attempt.at :].partition(" ")
        strange_verb = pieces and not attempt.example and _FIGURE.match(after)
        if strange_verb and (order := self._order(f"{begun} {after}", False)):
            return [order]
        sound = attempt.example and not self._attempt(begun).cause
        if sound and (figured or (attempt.found and not is_prose(line[attempt.at :]))):
            return [begun]
        if not figured and (attempt.at < len(line) or len(line.split()) > 2):
            return []
        example = attempt.example.lower()
        theirs = [part for part in self._attempt(example).found if part.slot == "piece"]
        if pieces and theirs:
            example = " ".join(pieces) + example[theirs[-1].end :]
        return [example] if example else []

    def _shown(self, order: str) -> str:
        return capitalised(order, self._attempt(order).found)


def _spliced(line: str, found: re.Match[str], text: str) -> str:
    return line[: found.start()] + text + line[found.end() :]
