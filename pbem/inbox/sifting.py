"""Accounting for each of the sender's lines: it is an order, plainly prose, or a doubt."""

import re
from collections.abc import Container
from dataclasses import dataclass, field
from itertools import groupby

from engine.core.errors import Unreadable
from engine.core.game import AUTO, END, RESIGN
from engine.core.syntax import MAX_LINE_LENGTH, Line
from engine.kit.words import nearest_word
from pbem.inbox.body import Place, Row
from pbem.inbox.continuations import with_continuations
from pbem.inbox.grammar import Grammar, bare
from pbem.inbox.remarks import is_remark, is_whole_remark, sounds_like_talk, without_remarks
from pbem.inbox.unwrapping import MAX_PROSE, Typed, unwrap
from pbem.record.signing.movefile import CHECK, HEADER_LINE
from pbem.record.typed import clean, read_together
from pbem.text import one_line

MAX_MISTAKES = 10
_BRIEF = 4
"""Words in a greeting, a name, or "Sent from my phone"."""
MAY_ASK_FOR_CHECK = (
    f"may ask for a check. To try orders without playing them, make the first line the one word "
    f"'{CHECK}'. To play them, leave those words out."
)

_TO_THE_TOP = "Write all your orders at the top of the mail."
_REMARK = "If it is a remark, begin it with '#'."
_APART = "Write orders and remarks on lines of their own."
_ASKS_FOR_CHECK = re.compile(
    r"\b(?:check(?!\w* (?:out|in)\b)|preview|dry.?run|legal\b.*\?|(?:not|don't) play\b)", re.I
)
_ASKS_BRIEFLY = re.compile(r"test|(?:über)?prüf|v[ée]rif|compr[ou]|[ck]ontrol[le]|sprawd|провер")
_AGREES = re.compile(r"(?:yes|yep|yeah)(?:,? (?:please|pls|that))?", re.IGNORECASE)
_CLAUSES = re.compile(r"[,;.] +\w| then ")
_BROKEN_OFF = re.compile(r".{50,}[\w,]")
_ABOUT_MAIL = re.compile(
    r"sender|extern|exp[ée]diteur|remitente|\blinks?\b|attachment|virus|e-?mail|spam|address",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Reading:
    orders: list[str] = field(default_factory=list)
    """In the game's own grammar."""
    typed: list[Line] = field(default_factory=list)
    """For each order, the line that it came from."""
    corrected: list[str] = field(default_factory=list)
    """The orders, with a suggestion or a comment in the place of each line in doubt."""
    ignored: list[str] = field(default_factory=list)
    """The sender's own new lines that were not taken as orders."""
    mistakes: list[str] = field(default_factory=list)
    """Sentences for the player. If there is any, no order may run."""
    ending: list[str] = field(default_factory=list)
    """The sender's last lines, by which a signature is learnt."""
    faulty: list[str] = field(default_factory=list)
    """Those of `ignored` that may have been meant as orders, and so are among the mistakes."""


def sift(rows: list[Row], grammar: Grammar, signature: Container[str]) -> Reading:
    """`signature` has the lines that end every mail of this sender."""
    lines = [line for line in unwrap(rows, grammar) if not HEADER_LINE.fullmatch(line.text)]
    reading = Reading(ending=[line.written for line in lines[-20:]])
    trimmed = [*without_remarks(lines, grammar)]
    lines = with_continuations([line for line, _ in trimmed], grammar)
    reading.ignored += [one_line(remark) for _, remarks in trimmed for remark in remarks]
    orders: list[Typed] = []
    prose: list[tuple[Typed, bool]] = []
    for _, grouped in groupby(lines, lambda line: line.stretch):
        stretch = [line for line in grouped if any(map(str.isalnum, line.text))]
        signed_off = _signs_off(stretch, grammar, bool(orders))
        for at, line in enumerate(stretch):
            in_signature = at >= signed_off or line.signed_off
            ended = bool(orders) and grammar.closes(grammar.orders(orders[-1].text)[-1]) == END
            again = grammar.closes(line.text) == END and line.text.lower() != END
            motto = ended and (again or (line.signed_off and " " not in line.text))
            if not motto and (grammar.is_order if in_signature else grammar.reads)(line.text):
                orders.append(line)
                continue
            reading.ignored.append(one_line(line.written))
            habit = line.written in signature and (in_signature or (at and not line.touches))
            if not motto and not habit:
                prose.append((line, in_signature))
    doubts = _Doubts(lines, orders, grammar)
    together = read_together([line.text for line in orders], grammar.orders)
    meant = {line.number: each for line, each in zip(orders, together, strict=True)}
    for line in orders:
        reading.orders += meant[line.number]
        reading.typed += [Line(line.number, line.text)] * len(meant[line.number])
    found = []
    for line, in_signature in prose:
        if doubt := doubts.of_prose(line, in_signature):
            found.append(f"Line {line.number}: {doubt}")
            meant[line.number] = doubts.correction(line)
            reading.faulty.append(one_line(line.written))
    reading.corrected = [order for number in sorted(meant) for order in meant[number]]
    found += (doubts.of_order(line, reading.faulty) for line in orders)
    reading.mistakes = [*dict.fromkeys(filter(None, found + doubts.of_quotation(rows)))]
    del reading.mistakes[MAX_MISTAKES:]
    return reading


def _signs_off(stretch: list[Typed], grammar: Grammar, after_orders: bool) -> int:
    """Where a signature may begin: after `end`, or after plain prose that follows all orders."""
    orders = [at for at, line in enumerate(stretch) if grammar.is_order(line.text)]
    if not orders and not after_orders:
        return len(stretch)
    for at in range(orders[-1] if orders else 0, len(stretch)):
        text = stretch[at].text
        last = "".join(grammar.orders(text)[-1:])
        if grammar.closes(last) in (END, AUTO) or (
            grammar.error(text) and not grammar.may_be_order(text)
        ):
            return at + 1
    return len(stretch)


def _shown(text: str) -> str:
    return f"'{one_line(text, 80)}'"


class _Doubts:
    """Each method gives the reason why a mail cannot be played, or nothing."""

    def __init__(self, lines: list[Typed], orders: list[Typed], grammar: Grammar) -> None:
        self.lines, self.orders, self.grammar = lines, orders, grammar
        self.place = {id(line): at for at, line in enumerate(lines)}
        given = (order for line in orders for order in grammar.orders(line.text))
        self.words = [grammar.closes(order) or order.lower() for order in given]
        self.ordered = set(self.words)
        self.only_closes = self.words in ([END], [RESIGN], [AUTO])
        """Then a lost order would cost the whole turn."""

    def beside(self, line: Typed) -> tuple[Typed | None, Typed | None]:
        """The lines that touch it, above and below."""
        at = self.place[id(line)]
        below = self.lines[at + 1] if at + 1 < len(self.lines) else None
        return self.lines[
            at - 1
        ] if line.touches else None, below if below and below.touches else None

    def of_prose(self, line: Typed, in_signature: bool) -> str:
        grammar, text, shown = self.grammar, line.text, _shown(line.written)
        if self.orders and self.words[0] != CHECK and asks_for_check(text, in_signature):
            return f"{shown} {MAY_ASK_FOR_CHECK}"
        if not self.orders and _AGREES.fullmatch(text):
            return f"{shown} is not an order. To send a suggestion, use its link or write it out."
        error = grammar.error(text)
        if not error:  # It can be read, but it stands in a signature and is in other words.
            brief = len(text.split()) == 2 and not text.istitle() and END not in self.ordered
            return f"{shown} may be an order. Write it with the others. {_REMARK}" if brief else ""
        above, below = self.beside(line)
        for first, second in ((above, line), (line, below)):
            whole = f"{first.text} {second.text}" if first and second and first.text else ""
            if not in_signature and grammar.knows(whole) and grammar.is_order(whole):
                return f"An order is broken over two lines. Did you mean {_shown(whole)}?"
        word = grammar.word_within(text) if not (in_signature and text.istitle()) else ""
        word = word if word not in self.ordered and (not in_signature or len(text) < 30) else ""
        if grammar.may_be_order(text, in_signature=in_signature) or word:
            return f"{shown} cannot be read: {error}. {self.advice(text, error, word)}"
        return self.of_place(line)

    def advice(self, text: str, error: Unreadable, word: str) -> str:
        grammar, meant = self.grammar, error.meaning(text).splitlines()
        # A guess at one clause, if it were sent, would lose the others.
        several = _CLAUSES.search(text) and not error.correction
        guess = "; ".join(meant) if not several and all(map(grammar.reads, meant)) else ""
        if error.correction or guess.lower() not in text.lower():
            return f"Did you mean {_shown('; '.join(meant))}?"
        if part := "" if several else guess or grammar.order_within(text) or word:
            return f"Only {_shown(part)} in it is an order. {_APART}"
        if grammar.names_a_figure(text.partition(" ")[0]):
            return "Write it as the report's options are written."
        return f"{_REMARK} {_APART}" if several else _REMARK

    def correction(self, line: Typed) -> list[str]:
        error = self.grammar.error(line.text)
        if asks_for_check(line.text):
            return [CHECK]
        return (error.correction if error else "").splitlines() or [
            f"# {line.text[:MAX_LINE_LENGTH]}"
        ]

    def of_place(self, line: Typed) -> str:
        """Prose that stands where an order would."""
        at, shown = self.place[id(line)], _shown(line.written)
        near = [self.place[id(order)] for order in self.orders if order.stretch == line.stretch]
        if is_remark(line.text, self.grammar):
            return ""
        if near and near[0] < at < near[-1] and self.words[-1][:4] != "say ":
            return f"{shown} is not an order, but stands between orders. {_REMARK}"
        if near and at in (near[0] - 1, near[-1] + 1) and self.grammar.is_card_word(line.text):
            return f"{shown} may be a card. Say what it is to do. {_REMARK}"
        if near and at < near[0] and END in self.ordered and self.grammar.is_terse(line.text):
            return f"{shown} is not an order, and '{END}' would run without it. {_REMARK}"
        if near and (self.heads_list(line, near[0]) or self.tails_list(line, near[-1])):
            return f"{shown} is not an order, and the others would run without it. {_REMARK}"
        if self.only_closes and near and at < near[0] and self.grammar.names_a_figure(line.text):
            return f"{shown} is not an order, and '{self.words[0]}' would run without it. {_REMARK}"
        return ""

    def heads_list(self, line: Typed, first: int) -> bool:
        touches = self.place[id(line)] == first - 1 and self.lines[first].touches
        return (
            touches and self.grammar.has_game_word(line.text) and not sounds_like_talk(line.written)
        )

    def tails_list(self, line: Typed, last: int) -> bool:
        touches = self.place[id(line)] == last + 1 and line.touches and not line.signed_off
        return touches and END not in self.ordered and self.grammar.speaks_of_play(line.text)

    def of_order(self, line: Typed, faulty: Container[str]) -> str:
        word = self.grammar.closes(line.text) or line.text.lower()
        above, below = self.beside(line)
        if line.signed_off:
            return f"{_shown(line.text)} is under the '--' that begins a signature. {_TO_THE_TOP}"
        at = self.place[id(line)]
        earlier = self.lines[at - 1].written if at and not line.touches else ""
        resigns = word.partition(" ")[0].rstrip("?") == RESIGN
        if resigns and (
            any(other[:4] != "say " for other in self.ordered - {word})
            or clean(line.written).rstrip("!").lower() != word.rstrip("?")
            or (word == line.written and _BROKEN_OFF.fullmatch(earlier))
            or (below and below.written[0].islower() and self.grammar.error(below.text))
        ):
            return (
                "'resign' has other words with it. To give up the game, send it alone, as 'Resign'."
            )
        lone = line is self.orders[0] and (resigns or word in (END, AUTO))
        talk = any(_is_sentence(e) and one_line(e.written) not in faulty for e in self.lines)
        if self.only_closes and talk and word == END and END not in line.text.lower():
            return f"{_shown(line.text)} may only be a remark. To end your turn, write '{END}'."
        # Under a faulty order there is no sentence to end, and the mail is refused as it is.
        under_talk = above and one_line(above.written) not in faulty
        if above and line.text.lower() == END and is_whole_remark(above.written, self.grammar):
            return ""
        if above and under_talk and (line.may_be_tail or (lone and _breaks_off(above))):
            return (
                f"{_shown(line.text)} comes straight after {_shown(above.written[-70:])}, and may "
                "be the end of that sentence. If it is an order, put an empty line above it."
            )
        return ""

    def of_quotation(self, rows: list[Row]) -> list[str]:
        found = []
        quoted = [at for at, row in enumerate(rows) if row.text and row.place in _QUOTED]
        for at in quoted[: 2 * MAX_PROSE]:
            row = rows[at]
            text = bare(row.text)
            if self.grammar.closes(text) == END and text.lower() != END:
                continue  # Our own mails say "end the turn", and to miss it leaves the turn open.
            if row.place is Place.UNSURE:
                doubt = self.grammar.is_order(text) or self.grammar.may_be_order(text)
                reads = text[:1].isalpha() and len(text) < 40 and self.grammar.reads(text)
                doubt = doubt or reads or bool(self.grammar.word_within(text[:30]))
            elif row.place is Place.OLDER:
                doubt = not self.orders and self.grammar.is_order(text)
            else:
                beside = (bare(other.text).lower() for other in rows[max(at - 1, 0) : at + 2])
                picked = self.words == [END] or not self.ordered.isdisjoint(beside)
                doubt = picked and not row.depth and bool(self.grammar.order_within(text))
            if doubt:
                found.append(f"{_shown(text)} cannot be told from the quoted mail. {_TO_THE_TOP}")
        return found


_QUOTED = (Place.UNSURE, Place.OLDER, Place.SCRAP)


def asks_for_check(text: str, in_signature: bool = False) -> bool:
    """A banner or a disclaimer asks its reader to check other things."""
    words = text.lower().split()
    if _ABOUT_MAIL.search(text) or (
        in_signature and (len(words) > 15 or (words[1:] and text.istitle()))
    ):
        return False
    brief = words if len(words) < 7 and not in_signature else []
    slip = len(words) < 4 and words[:1] != ["chuck"] and nearest_word("".join(words[:1]), [CHECK])
    return bool(_ASKS_FOR_CHECK.search(text) or slip or any(map(_ASKS_BRIEFLY.match, brief)))


def _is_sentence(line: Typed) -> bool:
    """Only words count: the walls of a quoted board have none, and so are left among the lines."""
    words = [word for word in line.text.split() if any(map(str.isalnum, word))]
    return len(words) > _BRIEF and not line.signed_off


def _breaks_off(line: Typed) -> bool:
    """A greeting needs no full stop, and nor does a short remark."""
    long = len(line.text.split()) > 2 or len(line.written) > 30
    return long and (line.written[-1].isalnum() or line.written[-1] == ",")
