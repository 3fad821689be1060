"""Putting back together a long `say` that a mail program has broken over several lines."""

from engine.core.errors import Unreadable
from pbem.errors import Problem
from pbem.mail.quoting import Row
from pbem.mail.sifting import ORDER_LIKE, OWN, Parse
from pbem.record.movefile import HEADER_LINE
from pbem.record.typed import clean

_NARROWEST, _WIDEST = 68, 80
"""The columns at which mail programs break lines."""


def rejoined(rows: list[Row], parse: Parse) -> list[Row]:
    """Nothing that may be an order is joined on, since the others would be told of it."""
    joined: list[Row] = []
    last = ""
    for row in rows:
        if last and row.place is joined[-1].place and _continues(last, row.text, parse):
            joined[-1] = row._replace(text=f"{joined[-1].text} {row.text}")
            last = row.text
        else:
            joined.append(row)
            last = row.text if row.place in OWN and row.text[:4].lower() == "say " else ""
    return joined


def _continues(above: str, line: str, parse: Parse) -> bool:
    full = len(above) <= _WIDEST and len(f"{above} {line.partition(' ')[0]}") > _NARROWEST
    if not full or not clean(line) or HEADER_LINE.fullmatch(line) or line.startswith("-----"):
        return False
    try:
        parse(clean(line).lower())
    except Unreadable as error:
        if not error.suggestion and not ORDER_LIKE.match(line):
            return True
    if above.endswith((".", "!", "?", ")")):
        return False
    raise Problem(
        f"'{line[:80]}' may be the end of your message, or stand by itself; put a blank line "
        "above it, or shorten the message"
    )
