"""Sorting a sender's lines into orders, prose and mistakes. In doubt, a line is a mistake."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from engine.core.errors import Unreadable
from engine.core.game import AUTO, END, RESIGN
from engine.core.syntax import MAX_LINE_LENGTH, MAX_LINES
from pbem.mail.quoting import CLOSING, Place, Row
from pbem.record.movefile import HEADER_LINE
from pbem.record.typed import clean
from pbem.text import one_line

Parse = Callable[[str], object]

MAX_PROSE = 300
MAX_MISTAKES = 10
OWN = (Place.OWN, Place.BELOW)

_MARGINS = ("[", "|", "!", "==")
_COPIED = re.compile(r"(?:\[[^\]]{1,30}\]|[|!]|~~) ?(.+?)~*")
_JOINT = re.compile(r"[;:|/]|[.!?] |,(?! ?\d)| (?:and then|then|and|-) ", re.IGNORECASE)
ORDER_LIKE = re.compile(r"\b[a-z]\d{1,2}\b|\b\d{1,3} ?, ?\d{1,3}\b", re.IGNORECASE)
_BREAKS_OFF = re.compile(r".{50,}[\w,]")
_GREETING = re.compile(
    r"(?:hi|hello|hey|dear|hallo|hola|bonjour|ciao|good \w+|greetings)(?:\W+\w+){0,2}\W*|.*:",
    re.IGNORECASE,
)
_FAREWELL = re.compile(r"(?:\w+ )?(?:regards|thanks|cheers|best|wishes|yours|sincerely),", re.I)


@dataclass(slots=True)
class Reading:
    orders: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    """The sender's own new lines that were taken as prose."""
    mistakes: list[str] = field(default_factory=list)
    """Sentences for the player. If there is any, no order may run."""


class _Line(NamedTuple):
    number: int
    text: str
    written: str
    place: Place
    error: Unreadable | None


def _shown(text: str) -> str:
    return f"'{one_line(text, 80)}'"


def sift(rows: list[Row], parse: Parse) -> Reading:
    return _Sieve(parse).read(rows)


class _Sieve:
    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        self.known: dict[str, Unreadable | None] = {}

    def error(self, text: str) -> Unreadable | None:
        words = text.lower()
        if words not in self.known:
            try:
                self.parse(words[:MAX_LINE_LENGTH])
                self.known[words] = None
                if words.startswith("!"):
                    raise Unreadable("a line that begins with '!' is copied from a report")
                if len(words) > MAX_LINE_LENGTH:
                    cause = f"a line may have at most {MAX_LINE_LENGTH:,} characters"
                    raise Unreadable(cause, one_line(text, 40))
            except Unreadable as error:
                self.known[words] = error
        return self.known[words]

    def is_order(self, text: str) -> bool:
        # A parse that fails is slow, as it seeks a suggestion. Most of a report has a margin.
        return bool(text) and not text.startswith(_MARGINS) and self.error(text) is None

    def read(self, rows: list[Row]) -> Reading:
        lines, prose = [], 0
        for number, (written, place) in enumerate(rows):
            text = clean(written) if place not in (Place.QUOTED, Place.BURIED) else ""
            if not any(map(str.isalnum, text)) or HEADER_LINE.fullmatch(text):
                continue
            lines.append(_Line(number, text, written, place, self.error(text)))
            prose += lines[-1].error is not None
            if len(lines) - prose > MAX_LINES:
                return Reading(mistakes=[f"A mail may hold at most {MAX_LINES:,} orders."])
            if prose > MAX_PROSE:
                return Reading(mistakes=[f"More than {MAX_PROSE} of your lines are not orders."])
        orders = [line for line in lines if line.place in OWN and not line.error]
        reading = Reading([line.text for line in orders])
        for index, line in enumerate(lines):
            before = lines[index - 1] if index else None
            after = lines[index + 1] if index + 1 < len(lines) else None
            if len(reading.mistakes) == MAX_MISTAKES:
                break
            if mistake := self.mistake(line, before, after, orders):
                reading.mistakes.append(mistake)
            elif line.error or line.place not in OWN:
                reading.ignored.append(one_line(line.written))
        if not reading.mistakes and (mistake := self.misplaced(rows, orders)):
            reading.mistakes.append(mistake)
        return reading

    def mistake(
        self, line: _Line, before: _Line | None, after: _Line | None, orders: list[_Line]
    ) -> str:
        shown = _shown(line.text)
        if line.place is Place.INSIDE:
            if line.error and not line.error.suggestion:
                return ""
            return (
                f"{shown} stands inside the quoted report, where nothing runs. "
                "Write your orders above the report."
            )
        if not line.error:
            if line.place in OWN:
                return _stray_word(line, before, after, orders)
            # One word there may be a name or a motto, and leaving out `end` loses nothing.
            if orders and " " not in line.text:
                return ""
            return f"{shown} stands below the '--' that begins your signature. Write it above."
        if near := self.wrapped(line, before, after) or self.embedded(line):
            return near
        sentence = f"{shown} is not an order: {line.error}."
        if line.error.suggestion:
            return f"{sentence} Did you mean '{line.error.suggestion}'?"
        if not orders or line.place not in OWN:
            return ""
        if orders[0].number < line.number < orders[-1].number:
            return f"{sentence} It stands between orders; if it is a remark, begin it with '#'."
        beside = any(other and not other.error for other in (before, after))
        opens = ORDER_LIKE.match(line.text) and line.number < orders[0].number
        short = len(line.text.split()) <= 6 and ORDER_LIKE.search(line.text)
        if (opens or (short and beside)) and not _GREETING.fullmatch(line.text):
            return f"{sentence} If it is a remark, begin it with '#'."
        return ""

    def wrapped(self, line: _Line, before: _Line | None, after: _Line | None) -> str:
        """An order that a line break has cut in two."""
        for first, second in ((before, line), (line, after)):
            if first and second and second.number - first.number == 1:
                whole = f"{first.text} {second.text}"
                if len(whole) < 200 and self.is_order(whole):
                    return f"An order is broken over two lines. Did you mean {_shown(whole)}?"
        return ""

    def embedded(self, line: _Line) -> str:
        """An order that shares its line with a report's margin, with prose or with other orders."""
        shown = _shown(line.text)
        if copied := _COPIED.fullmatch(line.text):
            words = copied[1].split()[:8]
            for size in range(len(words), 0, -1):
                if self.is_order(order := " ".join(words[:size])):
                    return f"{shown} has more on it than the order. Did you mean '{order}'?"
        pieces = [clean(piece.strip()) for piece in _JOINT.split(line.text, 6)]
        found = [piece for piece in pieces if len(piece) < 80 and self.is_order(piece)]
        if len(found) > 1:
            listed = ", then ".join(map(_shown, found))
            return f"{shown} holds several orders. Give each its own line: {listed}."
        if found and " " in found[0]:
            return f"{shown} has more on it than the order. Did you mean {_shown(found[0])}?"
        return ""

    def misplaced(self, rows: list[Row], orders: list[_Line]) -> str:
        """Orders that cannot be told from those of an earlier mail."""
        advice = "Write all your orders at the top of the mail."
        places = {line.place for line in orders}
        if len(places) > 1:
            return f"There are orders both above and below the quoted mail. {advice}"
        if not orders or (orders[0].place is Place.BELOW and orders[0].text.lower() == END):
            suspects = [row.text for row in rows if row.place is Place.BURIED]
        else:
            suspects = list(_set_apart(rows))
        short = [text for text in dict.fromkeys(suspects) if 0 < len(text) < 80]
        for text in map(clean, short[: 2 * MAX_PROSE]):
            if self.is_order(text):
                return f"{_shown(text)} cannot be told from the quoted mail around it. {advice}"
        return ""


def _set_apart(rows: list[Row]) -> Iterator[str]:
    """Lines that open a paragraph in the text of a report, where no order does so."""
    within = False
    for above, row in pairwise(rows):
        within = (within or row.text.startswith("== ")) and CLOSING not in row.text
        if within and row.place is Place.BURIED and not above.text:
            yield row.text


def _stray_word(line: _Line, before: _Line | None, after: _Line | None, orders: list[_Line]) -> str:
    """An `end` or `resign` that may be the tail of a sentence, or follow an order that was lost."""
    word = line.text.lower()
    if word == RESIGN and len(orders) > 1:
        return "'resign' stands among other orders. To give up the game, send it alone."
    # A game's own single word, such as `pass`, is doubted only where a long line breaks off.
    tail = word.isalpha() and before is not None and _BREAKS_OFF.fullmatch(before.text)
    if line is not orders[0] or not (tail or word.partition(" ")[0] in (END, RESIGN, AUTO)):
        return ""
    if before and before.error and not before.error.suggestion:
        touches = line.number - before.number == 1 and not _GREETING.fullmatch(before.text)
        if touches or _FAREWELL.fullmatch(before.text) or ORDER_LIKE.search(before.text):
            return (
                f"{_shown(before.text)} is not an order, and {_shown(line.text)} comes straight "
                f"after it. If '{word}' is all that you mean, send it with nothing above it."
            )
    if word == RESIGN and after and after.number - line.number == 1 and after.text[0].islower():
        return "'resign' seems to begin a sentence. To give up the game, send it alone."
    return ""
