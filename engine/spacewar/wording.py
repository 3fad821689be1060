"""Turns of phrase that the standard game and Deadly Doubles share."""

from collections.abc import Iterable
from fractions import Fraction


def listed(items: Iterable[str]) -> str:
    *rest, last = items
    return f"{', '.join(rest)} and {last}" if rest else last


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def percent(chance: Fraction) -> str:
    """Only what is certain reads as 0% or 100%."""
    rounded = round(chance * 100)
    return f"{rounded if chance in (0, 1) else min(99, max(1, rounded))}%"
