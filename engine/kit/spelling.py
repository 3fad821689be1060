"""A line as people type it, parted into orders and rewritten to a game's grammar.

This happens before anything is signed or logged, so it may change without a new rules version.
"""

import re
from itertools import takewhile

from engine.core.errors import Unreadable
from engine.core.game import END, Vocabulary
from engine.kit.mending import BREAK, FIGURE, SURE_BREAK, Attempt, Mender, Parser
from engine.kit.patterns import capitalised
from engine.kit.words import THE_REST, is_prose

_ANY_BREAK = re.compile(rf"{BREAK.pattern}| ")
_RUNS_INTO_END = re.compile(
    r"(?<!\b(?:to|at|on|in))(?<!\b(?:the|end))(?: end turn|(?<!th|st|ft|ht) end)$"
)
"""In `to the end`, `north end` and `left end` it is a place."""
_SQUARE_AND_MORE = re.compile(r"\d,\d+\)?,? [a-z]")
_TOO, _SAME = "too|as well|also", "(?:does )?(?:the )?same|ditto|likewise"
_ECHO = re.compile(rf"\b(?:{_TOO}|{_SAME})\b")
_LIKEWISE = (
    r"(?:(?:the )?same (?:for|with) ({who})|({who})(?: (?!does|the)([a-z]+?)s?)? "
    rf"(?:{_TOO}|{_SAME}))"
    r"(?: if (?:needed|(?:(?:it|he)(?:'?s| is) )?(?:still )?alive))?"
)
"""That condition adds nothing, since an attack on the dead is skipped."""
_IT = re.compile(r"\b(?:it|him)\b(?!')")
_CLAUSE = re.compile(r"[,;.] (?=[a-z])")
_DANGLING = re.compile(r"(?:,? (?:and|then|to|at|the))+$")
_OBEYS = ("piece", "squad")
"""The slots for who is given an order: by id, and by name."""
_MOST_WORDS = 40
_MOST_CLAUSES = 6


class Speller:
    def __init__(self, parser: Parser, vocabulary: Vocabulary) -> None:
        self._parser, self._own = parser, vocabulary.own
        self._mender = Mender(parser, vocabulary)
        self._order, self._attempt = self._mender.order, self._mender.attempt

    def understand(self, typed: str) -> list[str]:
        """The orders on a line, or `Unreadable`. One that needs no change comes back as it is."""
        line = typed.lower()
        if orders := self._orders(line, slips=False):
            return [typed] if orders == [line] else list(map(self._shown, orders))
        attempt = self._parser.attempt(line)
        if not attempt.cause and not self._is_talk(line, attempt):
            if meant := self._orders(line, slips=True):
                _, _, start, end = self._mender.strange(line, attempt)[0]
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
                line = self._mender.furthest.get(line, line)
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

    def _orders(self, line: str, slips: bool) -> list[str]:
        """A mere space parts two orders only in a line that has no other reading."""
        return (
            self._by_piece(line, BREAK, slips)
            or self._stretch(line, slips)
            or self._by_piece(line, _ANY_BREAK, slips)
            or self._ending(line, slips)
            or self._likewise(line, slips)
        )

    def _likewise(self, line: str, slips: bool) -> list[str]:
        """`M2 same` repeats the orders of the piece before. After two, `too` may mean either."""
        if not _ECHO.search(line):  # The pattern below is new in each position, and slow to build.
            return []
        who = rf"{THE_REST}|rest|(?:{self._own})(?:(?:,| and| &)? (?:{self._own}))*"
        ends = rf"(?=$|{BREAK.pattern})"
        found = re.search(rf"(?:{BREAK.pattern}){_LIKEWISE.format(who=who)}{ends}", line)
        before = self._before(found, slips)
        obeys = self._who(before[-1]) if before else ""
        if not (found and obeys):
            return []
        theirs = [*takewhile(lambda order: self._who(order) == obeys, reversed(before))][::-1]
        deeds = [order.partition(obeys.split()[-1])[2] for order in theirs]
        if found[3]:  # `M2 shoots too` names the one.
            deeds = [deed for deed in deeds[-1:] if deed.split()[0].removesuffix("s") == found[3]]
        if not deeds or (deeds[1:] and not re.search(_SAME, found[0])):
            return []
        if _SQUARE_AND_MORE.search("".join(deeds)):  # Two cannot stand there, so which is meant?
            return []
        repeated = "; ".join(f"{found[1] or found[2]}{deed}" for deed in deeds)
        again = self._orders(repeated + line[found.end() :], slips)
        return before + again if again else []

    def _ending(self, line: str, slips: bool) -> list[str]:
        found = _RUNS_INTO_END.search(line)
        before = self._before(found, slips)
        return [*before, END] if before and self._who(before[-1]) and self._own else []

    def _before(self, found: re.Match[str] | None, slips: bool) -> list[str]:
        if not found or not self._mender.has_time:
            return []
        return self._orders(found.string[: found.start()], slips)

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
            if self._mender.has_time and re.match(rf"(?:{self._own})\b", line[cut.end() :]):
                before = self._stretch(line[start : cut.start()], slips)
                if before and self._who(before[-1]):
                    orders, start = orders + before, cut.end()
        return orders, start

    def _stretch(self, line: str, slips: bool) -> list[str]:
        if len(line.split()) > _MOST_WORDS:
            return [] if self._attempt(line).cause else [line]
        if self._attempt(line).names and (whole := self._order(line, slips)):
            return [whole]  # A list of names may have `then` in it.
        parts = SURE_BREAK.split(line.rstrip("; "))
        if parts[1:] and all(apart := [self._order(part, slips) for part in parts]):
            return apart
        if whole := self._order(line, slips):
            return [whole]
        return self._several(line.rstrip("; "), "", slips)

    def _several(self, line: str, who: str, slips: bool) -> list[str]:
        """The longest order that a line begins with, and so on. `who` obeyed the one before."""
        breaks = [each.span() for each in BREAK.finditer(line) if self._mender.has_time]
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

    def _is_talk(self, line: str, attempt: Attempt) -> bool:
        if any(part.slot == "piece" for part in attempt.found):
            return False
        strange = self._mender.strange(line, attempt)
        return any(self._mender.is_talk(line[part.start : part.end]) for part in strange)

    def _guess(self, line: str, attempt: Attempt) -> list[str]:
        """For a line that is plainly meant as an order: what it begins with, or an example."""
        if attempt.meant:
            return [attempt.meant]
        pieces = [line[part.start : part.end] for part in attempt.found if part.slot == "piece"]
        figured = bool(attempt.at and (pieces or attempt.example) and FIGURE.search(line))
        if not attempt.at and FIGURE.search(line):  # It may lack only who is to obey it.
            who = [part for part in self._parser.sample if part.slot == "piece"][:1]
            return [
                order
                for part in who
                if (order := self._order(f"{part.value} {line}".lower(), False))
            ]
        begun = _DANGLING.sub("", line[: attempt.at].strip(" ,"))
        _, _, after = line[attempt.at :].partition(" ")
        strange_verb = pieces and not attempt.example and FIGURE.match(after)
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
