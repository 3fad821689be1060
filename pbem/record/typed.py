"""A line as a person typed it, made into the line that they meant.

Signed move files are read through `clean`, so a line that it makes readable must keep that meaning.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache

from engine.core.chance import Seat
from engine.core.errors import Unreadable
from engine.core.notes import Note, Played, Refused, TooMuch
from engine.core.syntax import MAX_BATCH_LENGTH, MAX_LINE_LENGTH, MAX_LINES, Line
from engine.core.table import COMMON, MOST_FAULTS, Table
from engine.core.work import Meter
from pbem.text import plain_punctuation, visible, without_bullet

_WRAPPED = re.compile(r"([*_`\"']{1,3})(\w.*?)\.?\1")
_MOST_KEPT = 10


def clean(line: str) -> str:
    """A line without its comment, and without what a keyboard or an editor has added."""
    line = plain_punctuation(visible(unicodedata.normalize("NFKC", line[: 2 * MAX_LINE_LENGTH])))
    line = without_bullet(line)
    if line[:4].lower() == "say ":
        return line  # A message keeps its punctuation.
    line = " ".join(line.partition("#")[0].split()).rstrip(". ")
    wrapped = _WRAPPED.fullmatch(line)
    return wrapped[2] if wrapped else line


def read_together(texts: Sequence[str], orders: Callable[[str], list[str]]) -> list[list[str]]:
    """Each line's orders. `play all ships` is read as names, less those that another line keeps."""
    alone = [orders(text) for text in texts]
    kept = [order for each in alone for order in each if order.lower().startswith("keep ")]

    def sparing(text: str, plain: list[str]) -> list[str]:
        affected = kept and plain and plain != [text] and len(kept) <= _MOST_KEPT
        whole = orders(", ".join([text, *kept])) if affected else []
        tail = [order.lower() for order in whole[-len(kept) :]]
        return whole[: -len(kept)] if whole and tail == [*map(str.lower, kept)] else plain

    return [*map(sparing, texts, alone)]


class TypedTable(Table):
    """The table of a logged game. A signed file cannot be tidied, so it is tidied as it is read."""

    def preview(self, seat: Seat, lines: Sequence[Line], careful: bool = False) -> Played:
        short = sum(len(line.text) for line in lines) <= MAX_BATCH_LENGTH
        return super().preview(
            seat, self.as_meant(seat, lines, Meter()) if short else lines, careful
        )

    def play_unchecked(
        self, seat: Seat, lines: Sequence[Line], meter: Meter | None = None, careful: bool = False
    ) -> Played:
        return super().play_unchecked(seat, self.as_meant(seat, lines), meter, careful)

    def understood(self, seat: Seat, lines: Sequence[Line]) -> list[Line]:
        """Typed lines in the game's own grammar, before they are signed or logged.

        Orders that shared a line keep its number. Raises `Refused` for a line that is no order.
        """
        read, errors = self.game.reader(self.view(seat)), dict[str, Unreadable]()
        if not read or len(lines) > MAX_LINES or sum(len(t) for _, t in lines) > MAX_BATCH_LENGTH:
            return list(lines)

        @cache
        def orders(text: str) -> list[str]:
            try:
                taken = not text or text.lower() in COMMON or len(text) > MAX_LINE_LENGTH
                return [text] if taken else read(text)
            except Unreadable as error:
                errors[text] = error
                return []

        texts = [self._meant(line.text) for line in lines]
        found = [*zip(lines, texts, read_together(texts, orders), strict=True)]
        if faults := [Note.unreadable(line, errors[t]) for line, t, _ in found if t in errors]:
            raise Refused(faults[:MOST_FAULTS])
        return [Line(line.number, order) for line, _, meant in found for order in meant if order]

    def as_meant(self, seat: Seat, lines: Sequence[Line], meter: Meter | None = None) -> list[Line]:
        """Clean only a batch that would be refused, so that old move files keep their meaning."""
        too_long = len(lines) > MAX_LINES or any(len(text) > MAX_LINE_LENGTH for _, text in lines)
        if too_long or all(_order(text) == text for _, text in lines):
            return list(lines)
        try:
            self._try(seat, lines, meter)
        except TooMuch:
            raise
        except Refused:
            return [Line(number, text) for number, typed in lines if (text := self._meant(typed))]
        return list(lines)

    def _meant(self, typed: str) -> str:
        """What looks like a list's number may be part of the order, as in '4: Boyz'."""
        order = _order(typed)
        needed = order and order != typed and self._reads(typed) and not self._reads(order)
        return typed if needed else order

    def _reads(self, text: str) -> bool:
        try:
            self._parse([Line(1, text)])
        except Refused:
            return False
        return True


def rewritten(typed: Sequence[Line], orders: Sequence[Line]) -> list[str]:
    """A sentence for each line that was read in other words."""
    meant: dict[int, list[str]] = {}
    for number, text in orders:
        meant.setdefault(number, []).append(text)
    return [
        f'Line {number}, "{text}", was read as "{"; ".join(meant[number])}".'
        for number, text in typed
        if number in meant and [clean(text).lower()] != [each.lower() for each in meant[number]]
    ]


def _order(typed: str) -> str:
    return clean(typed) if any(map(str.isalnum, typed)) else ""
