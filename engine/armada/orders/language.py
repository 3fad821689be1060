"""An order as it was read, before any name in it is looked up."""

import re
from dataclasses import dataclass
from enum import StrEnum

UNIT_ID = re.compile(r"[rb]p?[0-9]{1,4}")
PLAYER = "player"


class Verb(StrEnum):
    ADVANCE = "advance"
    PLAY = "play"
    FIT = "fit"
    KEEP = "keep"
    SCAN = "scan"
    ATTACK = "attack"
    JOIN = "join"
    REDRAW = "redraw"
    END = "end"
    STANDING = "standing"
    DECK = "deck"
    ENTRY = "entry"


@dataclass(frozen=True, slots=True)
class Order:
    verb: Verb
    units: tuple[str, ...] = ()
    """The ids of those who are given the order."""
    names: tuple[str, ...] = ()
    """Cards as typed, the ships that attack by name, a deck, or a standing order."""
    targets: tuple[str, ...] = ()
    """What is attacked, the most wanted first, or what an upgrade is fitted to."""
    number: int | None = None
    """The value declared, or the copies in a line of a deck list."""
    damage: str = ""
    pursue: bool = True
    face_up: bool = False
    replacing: str = ""
    casual: bool = False
    """A line of a deck list without the word `deck`, which may be prose after all."""


PHRASEBOOK = (
    ("advance", "a whole turn: 'play all', 'attack all' and 'end'; other orders may come first"),
    ("redraw", "swap your whole hand, in a turn when you can neither play nor attack"),
    ("keep black hole", "leave a card out of 'advance' and 'play all'"),
    ("fit mass driver to gnat skiff", "or to its id; it may have been played in the line above"),
    ("fit mass driver to R2 face up", "upgrades go face down unless you say so"),
    ("fit slab armour to R2 replacing panic jump", "when the slots are full"),
    ("R1 attack B2 with 35 plasma", "declare any value up to your own; leave it out for the best"),
    ("R1 R2 attack B1, B2, player", "each ship takes the first target that is left and in reach"),
    ("R1 R2 attack BP1", "ships combine against a planet, in one type of damage"),
    ("R1 attack B2 no pursuit", "do not spend a drive on following a ship that dodges"),
    ("dodge never", "a secret standing order: wary, outgunned, always or never; or 'R1 dodge ...'"),
    ("defend full", "how much defence to declare: least, full or bare; or 'R1 defend ...'"),
    ("question never", "whether to challenge the enemy's values: always or never"),
)
DECK_PHRASEBOOK = (
    ("deck 3 Gnat Skiff", "a line of your own list, sent whole in one mail; 'rules' has the cards"),
)
