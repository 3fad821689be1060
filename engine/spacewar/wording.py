"""Turns of phrase that the standard game and Deadly Doubles share."""

from fractions import Fraction


def percent(chance: Fraction) -> str:
    """Only what is certain reads as 0% or 100%."""
    rounded = round(chance * 100)
    return f"{rounded if chance in (0, 1) else min(99, max(1, rounded))}%"
