"""Numbers and lists in a sentence, for any game."""

from collections import Counter
from collections.abc import Iterable


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' if number != 1 else ''}"


def listed(items: Iterable[str]) -> str:
    *rest, last = [*items] or [""]
    return f"{', '.join(rest)} and {last}" if rest else last


def tally(names: Iterable[str]) -> str:
    return ", ".join(name + (f" x{n}" if n > 1 else "") for name, n in Counter(names).items())
