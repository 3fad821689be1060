"""Measures and wraps words in the font that Pillow bundles."""

import re
from collections.abc import Iterator
from functools import lru_cache

from PIL import ImageFont

from pbem.render.wording import plain

_FONT = ImageFont.load_default(1000)
_ADVANCES = {chr(code): round(_FONT.getlength(chr(code)) / 10) / 100 for code in range(32, 127)}
"""The advance of each printable ASCII letter. A back end with a wider font condenses to fit."""
_BOLDNESS = 0.1
_SNUG = 0.88
"""Words are condensed this far to keep them to one line."""
_TIGHTEST = 0.74
"""A word is condensed this far before it is broken."""
_LONGEST = 400


def legible(words: str, most: int = _LONGEST) -> str:
    """Words that the font has. Only a string far too long for any card is shortened."""
    line = plain(words)
    return line if len(line) <= most else f"{line[: most - 3]}..."


@lru_cache(maxsize=4096)
def advance(words: str) -> float:
    """How long they run in plain type of size 1."""
    return sum(_ADVANCES[letter] for letter in words)


def measure(words: str, size: float) -> float:
    return (advance(words) + _BOLDNESS) * size


def wrap(words: str, size: float, room: float) -> list[str]:
    if measure(words, size) * _SNUG <= room:
        return [words] if words else []
    lines: list[str] = []
    # In a list of amounts, a figure stays with what it counts.
    for word in re.findall(r"(?<=, )\d+ \S+|\S+", words):
        if lines and measure(f"{lines[-1]} {word}", size) * 0.95 <= room:
            lines[-1] += f" {word}"
        else:
            lines += _broken(word, size, room / _TIGHTEST)
    # A figure is not left alone on the last line, apart from what it counts.
    if len(lines) > 1 and len(lines[-1]) <= 2 and " " in lines[-2]:
        lines[-2], word = lines[-2].rsplit(" ", 1)
        lines[-1] = f"{word} {lines[-1]}"
    return lines


def _broken(word: str, size: float, room: float) -> Iterator[str]:
    while len(word) > 1 and measure(word, size) > room:
        cut = 1
        while measure(f"{word[: cut + 1]}-", size) <= room:
            cut += 1
        if joint := max(word.rfind(sign, 0, cut + 1) for sign in "-/") + 1:
            yield word[:joint]
            word = word[joint:]
        else:
            cut = _syllable(word, cut)
            yield f"{word[:cut]}-"
            word = word[cut:]
    if word:
        yield word


def _syllable(word: str, latest: int) -> int:
    """A place to break, before a consonant that starts a syllable if there is one."""
    vowels = "aeiouy"
    for cut in range(min(latest, len(word) - 4), 2, -1):
        if word[cut] not in vowels and word[cut + 1] in vowels:
            return cut - (word[cut] in "rlh" and word[cut - 1] in "bcdfgpt")
    return latest
