"""A line as a person typed it, made into the line that they meant."""

import re
import unicodedata

from engine.core.syntax import MAX_LINE_LENGTH

_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d\u201e\xab\xbb", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | {"\u3002": ".", "\u3001": ",", "\u201a": ","}
)
_BLANK = "\u034f\ufe0e\ufe0f\ufffc"
"""These show nothing, though Unicode does not class them as formatting."""
_BULLET = re.compile(
    r"(?:[-*+o] |[-\xb7\u2022\u2023\u2043\u25a0-\u25ff\uf0a7\uf0b7] ?(?=\w)"
    r"|[(#]?\d{1,4}(?:[.):] ?(?!\d)| - )|#\d{1,4} |\(?[a-z][.)] )"
)
_WRAPPED = re.compile(r"([*_`\"']{1,3})(\w.*?)\.?\1")


def visible(line: str) -> str:
    """A line without the characters that show nothing, and with single, ordinary spaces."""
    shown = (char for char in line if char not in _BLANK and unicodedata.category(char) != "Cf")
    return " ".join("".join(shown).split())


def clean(line: str) -> str:
    """A line without its comment, and without what a keyboard or an editor has added."""
    line = visible(unicodedata.normalize("NFKC", line[: 2 * MAX_LINE_LENGTH])).translate(_PLAIN)
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
    if line[:4].lower() == "say ":
        return line  # A message keeps its punctuation.
    line = " ".join(line.partition("#")[0].split()).rstrip(". ")
    wrapped = _WRAPPED.fullmatch(line)
    return wrapped[2] if wrapped else line
