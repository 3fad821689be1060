"""The sender's own lines as they were typed, before a mail program broke them."""

from dataclasses import dataclass

from engine.core.game import RESIGN
from engine.core.syntax import MAX_LINES
from pbem.errors import Problem
from pbem.inbox.body import SENDERS, Place, Row
from pbem.inbox.grammar import Grammar, bare
from pbem.record.signing.movefile import HEADER_LINE

MAX_PROSE = 300

_NARROWEST, _WIDEST = 60, 100
"""The columns at which mail programs break lines, unless the mail shows a narrower one."""


@dataclass(slots=True)
class Typed:
    written: str
    number: int
    """Counted from the sender's first line, with his empty lines."""
    stretch: int
    """It goes up wherever quoted words come between the sender's."""
    touches: bool
    """Whether it is straight under another of the sender's lines."""
    signed_off: bool
    """Whether it is under the "--" that begins a signature."""
    may_be_tail: bool = False
    """It looks like an order, and also like the end of the words above it."""

    @property
    def text(self) -> str:
        return bare(self.written)


def unwrap(rows: list[Row], grammar: Grammar) -> list[Typed]:
    """Nothing that may be an order is joined to a remark or a message, where it would be lost."""
    lengths = [len(row.text) + 2 * row.depth for row in rows if " " in row.text]
    width = min(max(lengths), _NARROWEST) if len(lengths) > 20 else _NARROWEST
    lines: list[Typed] = []
    stretch, dashes, above, filled, prose = 0, -1, None, 0, 0
    blanks = 0
    for row in rows:
        if row.place not in SENDERS or not row.text:
            blanks += bool(lines) and not row.text and row.place is Place.OWN and not row.depth
            stretch, above = stretch + bool(row.text), None
            continue
        dashes = stretch if row.text in ("--", "\u2014", "\u2013") else dashes
        line = Typed(
            row.text,
            len(lines) + blanks + 1,
            stretch,
            above is not None,
            signed_off=dashes == stretch,
        )
        if (prose := prose + bool(line.text and grammar.error(line.text))) > MAX_PROSE:
            raise Problem(f"more than {MAX_PROSE} of its lines are not orders")
        if (filled := filled + bool(line.text)) - prose > MAX_LINES:
            raise Problem(f"a mail may hold at most {MAX_LINES:,} orders")
        if not (above and _joins(lines[-1], above, line, width, grammar)):
            lines.append(line)
        above = row
    return lines


def _joins(last: Typed, above: Row, line: Typed, width: int, grammar: Grammar) -> bool:
    soft = above.soft_break is not None
    full = len(above.text) <= _WIDEST and len(f"{above.text} {line.written.split()[0]}") > width
    if not (soft or (full and above.wraps)) or HEADER_LINE.fullmatch(line.text):
        return False
    if not any(map(str.isalnum, line.text)):
        return False
    whole = (
        last.written + (above.soft_break if above.soft_break is not None else " ") + line.written
    )
    remark = "#" in last.written or last.text[:4].lower() == "say " or grammar.error(last.text)
    if not remark or (grammar.reads(bare(whole)) and grammar.error(last.text or "end")):
        joins = not grammar.is_order(line.text) and grammar.reads(bare(whole))
    elif grammar.is_order(line.text) or (not soft and grammar.may_be_order(line.text)):
        line.may_be_tail = full and (
            line.text.lower() == RESIGN or not above.text.endswith((".", "!", "?", ":", ")"))
        )
        joins = False
    else:
        joins = full or not grammar.may_be_order(line.text)
    if joins:
        last.written = whole
    return joins
