"""Reading a plain reply: the orders in its body or in an attached file.

Each function raises `Problem` for a mail that is ambiguous or beyond a limit.
"""

import re

from pbem.errors import Problem
from pbem.mail.body import check_length, shown
from pbem.mail.letter import Letter
from pbem.mail.mime import Part
from pbem.mail.quoting import Row, rows
from pbem.mail.sayings import rejoined
from pbem.mail.sifting import OWN, Parse, Reading, sift
from pbem.record.movefile import HEADER_LINE
from pbem.record.typed import clean
from pbem.text import one_line

__all__ = ["Reading", "own_lines", "read_reply", "reply_header"]

MAX_FILES = 8

_DOCUMENTS = (".doc", ".docx", ".odt", ".pages", ".pdf", ".rtf")
_SPLIT_BODY = re.compile(r"ATT\d+\.(txt|html?)", re.IGNORECASE)


def read_reply(letter: Letter, parse: Parse) -> Reading:
    """`parse` takes a line in lower case, and raises `Unreadable` if it is no order."""
    body, *files = (sift(rejoined(text, parse), parse) for text in _texts(letter))
    batches = [reading for reading in (*files, body) if reading.orders]
    if len({_batch(reading) for reading in files if reading.orders}) > 1:
        raise Problem("it holds two different move files, which is ambiguous; send just one")
    if len(set(map(_batch, batches))) > 1:
        raise Problem(
            "its text and its attachment hold different orders, which is ambiguous; "
            "send them in just one place"
        )
    mistakes = [mistake for reading in (body, *files) for mistake in reading.mistakes]
    for part in letter.parts:
        name = part.filename.lower()
        if name.startswith(("order", "move")) and name.endswith(_DOCUMENTS) and not part.enclosed:
            mistakes.append(f"'{one_line(part.filename, 60)}' cannot be read. Send plain text.")
    return Reading(
        batches[0].orders if batches else [],
        body.ignored + [line for reading in files if reading.orders for line in reading.ignored],
        list(dict.fromkeys(mistakes)),
    )


def reply_header(letter: Letter) -> dict[str, str]:
    """The sender's own `game:`, `seat:`, `after:` and `prompt:` lines, in lower case."""
    header: dict[str, str] = {}
    for line in own_lines(letter):
        # A value is one word, so "Game: great fun so far" is none.
        if (found := HEADER_LINE.fullmatch(line.lower())) and len(found[2].split()) == 1:
            key, value = found[1].casefold(), found[2]
            if header.setdefault(key, value) != value:
                raise Problem(f"it has two different '{key}:' lines, which is ambiguous")
    return header


def own_lines(letter: Letter, parse: Parse | None = None) -> list[str]:
    """The sender's new lines, cleaned: those of the body, then those of attached text files.

    With `parse`, a `say` that was wrapped comes as one line.
    """
    texts = (rejoined(text, parse) if parse else text for text in _texts(letter))
    lines = (clean(row.text) for text in texts for row in text if row.place in OWN)
    return [line for line in lines if line]


def _batch(reading: Reading) -> tuple[str, ...]:
    return tuple(order.lower() for order in reading.orders)


def _is_body(part: Part) -> bool:
    # Exchange makes an attachment of the text that follows an attachment.
    inline = not part.attached or _SPLIT_BODY.fullmatch(part.filename)
    return bool(inline) and part.kind in ("text/plain", "text/html")


def _is_text_file(part: Part) -> bool:
    name = part.filename.lower()
    if name.endswith((".pbem", ".sig", ".asc", ".pub", ".toml", ".log")) or _is_body(part):
        return False
    unnamed_kind = part.kind == "application/octet-stream" and name in ("orders", "move")
    return part.kind == "text/plain" or name.endswith((".txt", ".text", ".md")) or unnamed_kind


def _texts(letter: Letter) -> list[list[Row]]:
    """The body, then each attached text file."""
    if letter.fault:
        raise Problem(letter.fault)
    parts = [part for part in letter.parts if not part.enclosed and not part.spare]
    files = list(filter(_is_text_file, parts))
    if len(files) > MAX_FILES:
        raise Problem(f"it has more than {MAX_FILES} text files attached")
    texts = ["\n\n".join(map(shown, filter(_is_body, parts))), *map(shown, files)]
    check_length(sum(text.count("\n") for text in texts))
    return [rows(text, letter.sender) for text in texts]
