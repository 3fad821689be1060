"""Text as people save it, and text that is safe to show."""

import math
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches

_BLANK = "\u034f\ufe0e\ufe0f\ufffc"
"""These show nothing, though Unicode does not class them as formatting."""
_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d\u201e\xab\xbb", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | {"\u3002": ".", "\u3001": ",", "\u201a": ","}
)
_BULLET = re.compile(
    r"(?:[-*+o] |[-\xb7\u2022\u2023\u2043\u2192\u2219\u25a0-\u25ff\u2794-\u27be"
    r"\uf0a7\uf0b7\uf0d8] ?(?=\w)"
    r"|[(#]?\d{1,4}(?:[.):] ?(?!\d)| - )|#\d{1,4} |\(?[a-z][.)] )"
)


def decode(data: bytes) -> str:
    """Text whose charset nobody has stated: UTF-8, UTF-16 or Windows-1252.

    A guess often misreads a short text ("£5" as "Â£5"), so valid UTF-8 is never guessed at.
    """
    if b"\0" in data[:2]:
        charsets = ["utf_16_le", "utf_16_be"]
    else:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
        charsets = ["utf_16", "cp1252"]
    from charset_normalizer import from_bytes  # Slow to import, and seldom needed.

    guess = from_bytes(data, cp_isolation=charsets, threshold=math.inf).best()
    return str(guess) if guess else data.decode(errors="replace")


def tidy(text: str) -> str:
    """End every line with LF alone, and with no space before it."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return "\n".join(line.rstrip() for line in lines)


def visible(line: str) -> str:
    """A line without the characters that show nothing, and with single, ordinary spaces."""
    shown = (char for char in line if char not in _BLANK and unicodedata.category(char) != "Cf")
    return " ".join("".join(shown).split())


def plain_punctuation(line: str) -> str:
    return line.translate(_PLAIN)


def without_bullet(line: str) -> str:
    """A line without the bullet or number of a list."""
    bullet = _BULLET.match(plain_punctuation(line))
    return line[bullet.end() :].lstrip() if bullet else line


def printable(text: str) -> str:
    """Replace what could steer a terminal or reorder a line. Line feeds stay."""
    return re.sub(r"[^\n -~]", lambda found: _printable(found[0]), text)


def _printable(char: str) -> str:
    if char.isprintable():
        return char
    space = char == "\t" or unicodedata.category(char) == "Zs"
    return " " if space else "\N{REPLACEMENT CHARACTER}"


def one_line(text: str, most: int = 200) -> str:
    """Somebody's text, fit for a header or an error message."""
    line = printable(" ".join(text[: most * 4].split()))
    return line if len(line) <= most else line[: most - 3] + "..."


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of an error message: the nearest known word, if one is near."""
    near = get_close_matches(word[:100], list(known), n=1)
    return f"; did you mean '{near[0]}'?" if near else ""


def count(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def sentence(cause: str) -> str:
    """A problem's message, made fit to stand alone."""
    text = cause[:1].upper() + cause[1:]
    return text if text.endswith((".", "?")) else f"{text}."
