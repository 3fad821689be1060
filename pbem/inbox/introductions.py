"""The lines that introduce a quotation, known by their shape and so in any language."""

import re
from collections.abc import Sequence
from itertools import takewhile

from pbem.inbox.body import REFEREES, Place, Row
from pbem.inbox.grammar import Grammar, bare
from pbem.record.signing.movefile import HEADER_LINE
from pbem.record.subject import find_tag

_FIELD = re.compile(r"\*?[^\W\d][\w -]{0,24}\*?(?::\*? ?\S|\uff1a)")
_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
_DATE = re.compile(r"(?<!\d)20\d\d(?!\d)|\d[./]\d\d?[./]\d\d")
_MOST_MAILS = 20


def mark_introductions(
    rows: list[Row], sender: Sequence[str], referee: Sequence[str], grammar: Grammar
) -> None:
    """Set each one apart, and with it the mail that it introduces, if that is not ours.

    `sender` and `referee` have the names by which a mail program may call each, in lower case.
    """
    at = mails = 0
    while at < len(rows) and mails < _MOST_MAILS:
        ahead = rows[at : at + 12] if rows[at].text and rows[at].place is not Place.OLDER else []
        fields = _header_block(ahead, referee)
        intro = fields or _attribution(ahead)
        if intro and intro[0].text[0].isalpha() and grammar.reads(bare(intro[0].text)):
            intro = []  # An order or a command may hold an address or a year.
        at += len(intro) or 1
        if not intro:
            continue
        mails += 1
        for row in intro:
            row.place = Place.UNSURE
        texts = [row.text.lower() for row in intro]
        # The first field is From, unless a banner such as "CAUTION: ..." stands right above it.
        named = (text for text in texts if "@" in text or 0 < len(text.split()) < 6)
        author = next(named, "") if fields else " ".join(texts)
        rest, depth = [row for row in rows[at:] if row.text], intro[0].depth
        if not rest or any(name in author for name in referee):
            continue
        own = any(name in author for name in sender)
        if rest[0].depth > depth:
            _mark_older([*takewhile(lambda row: row.depth > depth, rest)], own)  # noqa: B023
        elif fields or (own and ("<" in author or _DATE.search(author))):
            _mark_older(rest, own)


def _header_block(rows: list[Row], referee: Sequence[str]) -> list[Row]:
    """From, To, Subject and the like. A signature or a banner has such lines, but not about us."""
    block = [*takewhile(lambda row: not row.text or _is_field(row), rows)]
    text = " ".join(row.text for row in block).lower()
    about_us = find_tag(text) or any(name in text for name in referee)
    return block if about_us and sum(map(_is_field, block)) > 2 else []


def _is_field(row: Row) -> bool:
    ours = row.place in REFEREES or HEADER_LINE.fullmatch(row.text)
    return not ours and bool(_FIELD.match(row.text))


def _attribution(rows: list[Row]) -> list[Row]:
    """As in "On 4 May 2026, Ann <ann@example.org> wrote:", which may be wrapped."""
    if not rows or not (_DATE.search(rows[0].text) or _ADDRESS.search(rows[0].text)):
        return []
    for size, row in enumerate(rows[:4], 1):
        if row.place in REFEREES or row.depth > rows[0].depth:
            return rows[: size - 1]
        if row.text.endswith((":", "\uff1a")):
            return rows[:size]
        if not row.text:
            break
    return []


def _mark_older(rows: list[Row], own: bool) -> None:
    """What stands beside our words, at the same depth, may have been typed there just now."""
    beside_ours = [row.place in REFEREES and row.depth == rows[0].depth for row in rows]
    certain = own or not any(beside_ours)
    for row, ours in zip(rows, beside_ours, strict=True):
        certain &= not ours
        if row.place not in REFEREES:
            row.place = Place.OLDER if certain else Place.UNSURE
