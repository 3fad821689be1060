"""The order language: what each verb takes, and an order once it has been read."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.core.grid import Facing
from engine.hulk.rules.model.state import GENESTEALERS, MARINES, Target

ALL, BLIPS = "all", "blips"
NEAREST, DOOR = "nearest", "door"
ABLE = "able"
"""The condition that the order is legal when its time comes."""


class Guard(NamedTuple):
    """The condition under which an order runs."""

    subject: str
    """A piece, or `NEAREST` for any enemy."""
    test: str
    """`alive`, `visible` or `ABLE`."""
    expected: bool


@dataclass(slots=True)
class Order:
    verb: str
    """For a standing order, `end` and `place auto`, the whole of its text."""
    pieces: tuple[str, ...] = ()
    targets: tuple[Target, ...] = ()
    facing: Facing | None = None
    quarters: int | None = None
    """A direction relative to the piece's facing, in quarter turns clockwise."""
    steps: int = 1
    zone: str = ""
    until_dead: bool = False
    with_cp: bool = False
    nonstop: bool = False
    shooting: bool = False
    guard: Guard | None = None


class Verb(NamedTuple):
    takes: str
    """The parts that may follow it. `squares` is any number of them."""
    needs: str
    """Parts of which one must follow."""
    example: str
    synonyms: str = ""


# fmt: off
VERBS = {
    "move":      Verb("square name facing quarters steps nonstop", "square name facing quarters",
                      "3,4", "step walk"),
    "goto":      Verb("square name facing zone nonstop shooting", "square name", "3,4",
                      "go run advance"),
    "face":      Verb("facing quarters", "facing quarters", "north", "turn rotate"),
    "shoot":     Verb("square name until", "", "nearest", "fire"),
    "attack":    Verb("square name until", "", "nearest", "assault fight hit"),
    "charge":    Verb("square name until zone", "", "nearest", "rush"),
    "overwatch": Verb("", "", "", "ow watch guard"),
    "unjam":     Verb("", "", ""),
    "flame":     Verb("squares name twice", "square name", "3,4", "burn"),
    "spread":    Verb("squares name twice", "square name", "3,4"),
    "reload":    Verb("", "", ""),
    "open":      Verb("square", "", "3,4"),
    "close":     Verb("square", "", "3,4", "shut"),
    "seal":      Verb("square", "", "3,4", "weld"),
    "take":      Verb("square", "", "3,4", "grab pickup"),
    "exit":      Verb("", "", "", "leave escape"),
    "zone":      Verb("zone", "zone", "A", "assign"),
    "enter":     Verb("zone", "", ""),
    "reveal":    Verb("squares facing zone", "", "", "convert"),
    "place":     Verb("squares facing", "square facing", "3,4 north"),
    "deploy":    Verb("squares facing", "square", "3,4"),
    "reroll":    Verb("", "", ""),
    "accept":    Verb("", "", "", "keep"),
}
# fmt: on

PHRASEBOOK = {
    MARINES: (
        ("M1 goto 12,7 facing east", "go the cheapest way, opening doors; stop on contact"),
        ("M1 goto 12,7 nonstop with cp", "do not stop on contact, and spend command points too"),
        ("M1 goto 12,7 shooting", "do not stop; take the free shot after each step"),
        ("M1 shoot nearest until dead", "keep firing while AP last"),
        ("M2 M3 overwatch", "give one order to several pieces"),
        ("M5 flame 9,4 10,4 twice", "one firing, two counters on each square"),
        ("M2 shoot G3a if G3a alive", "run only if a piece is alive, dead or visible"),
        ("M2 overwatch if able", "skip the line if it has become illegal"),
    ),
    GENESTEALERS: (
        ("B1 goto 8,3 from A", "bring a blip in by entry A, and take the cheapest way"),
        ("B2 reveal", "turn a blip into genestealers, before it moves"),
        ("G2a charge M1 until dead", "move up, and attack while AP last"),
        ("G2 goto 8,3", "give one order to all the genestealers of blip 2"),
        ("all charge nearest until dead", "every piece moves up and attacks, the closest first"),
        ("G2b charge M2 if M1 dead", "run only if a piece is alive, dead or visible"),
    ),
}
