"""The reference chart of weapons."""

from enum import StrEnum
from typing import NamedTuple


class Pattern(StrEnum):
    """What a shot is aimed at, and whom it hits."""

    SINGLE = "single"
    SHARED = "shared"
    """At a figure, with what is left of the total going on to others."""
    LINE = "line"
    """In one of the eight directions."""
    BLAST = "blast"
    """At a square and the eight around it."""
    BLOCK = "block"
    """At four squares, named by the top left one."""
    MIND = "mind"
    """At a near figure, seen or not."""


class Weapon(NamedTuple):
    name: str
    dice: str
    pattern: Pattern = Pattern.SINGLE
    heavy: bool = False
    shots: int = 1
    straddles: bool = False
    """Its shots may fall on both sides of a move."""
    melee: str = ""
    """The dice that it gives a Commander in hand to hand."""


WEAPONS = {
    "catapult": Weapon("shuriken catapult", "LL"),
    "shuriken-pistol": Weapon("shuriken pistol", "LL", shots=2, straddles=True),
    "shuriken-cannon": Weapon("shuriken cannon", "HL", heavy=True, shots=3, straddles=True),
    "las-cannon": Weapon("las-cannon", "H", Pattern.BLOCK, heavy=True, shots=2),
    "missile-launcher": Weapon("missile launcher", "HH", Pattern.BLAST, heavy=True),
    "bolter": Weapon("bolter", "LL"),
    "assault-cannon": Weapon("assault cannon", "HH", Pattern.SHARED, heavy=True),
    "plasma-gun": Weapon("plasma gun", "HH", Pattern.LINE, heavy=True),
    "axe": Weapon("axe and bolt pistol", "LL", melee="HH"),
    "glove": Weapon("sword and glove", "", melee="HHLL"),
    "heavy-bolter": Weapon("heavy bolter", "HH"),
    "rifle": Weapon("rifle", "LL"),
    "android-gun": Weapon("gun", "LLL"),
    "mental-projection": Weapon("Mental Projection", "H", Pattern.MIND),
}

ELDAR_WEAPONS = ("catapult", "shuriken-cannon", "missile-launcher", "las-cannon")
MARINE_HEAVIES = ("assault-cannon", "missile-launcher", "plasma-gun")
"""A Dreadnought carries two of these too."""
MARINE_POOL = {"bolter": 3} | dict.fromkeys(MARINE_HEAVIES, 1)
COMMANDER_WEAPONS = ("heavy-bolter", "axe", "glove")
