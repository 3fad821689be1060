"""A table of cards as plain data: the scene of a card game."""

from dataclasses import dataclass
from enum import StrEnum

from engine.core.grid import Square


class Emblem(StrEnum):
    """The picture on a card."""

    SOLDIER = "soldier"
    LEADER = "leader"
    PSYKER = "psyker"
    MEDIC = "medic"
    FLYER = "flyer"
    WALKER = "walker"
    BEAST = "beast"
    GUN = "gun"
    BLADE = "blade"
    SHIELD = "shield"
    EVENT = "event"
    SMALL_SHIP = "small-ship"
    LARGE_SHIP = "large-ship"
    PLANET = "planet"
    ANOMALY = "anomaly"
    SCANNER = "scanner"
    DRIVE = "drive"


@dataclass(frozen=True, slots=True)
class Card:
    """A card as one view sees it."""

    name: str = ""
    """Empty when the view sees only its back."""
    id: str = ""
    """The short word by which orders know it, if they do."""
    kind: str = ""
    """The line under its name, such as "Unit, leader"."""
    emblem: Emblem | None = None
    side: int | None = None
    """Its owner's place among the seats, or else its suit, from 0. It chooses the colour."""
    stats: tuple[tuple[str, str], ...] = ()
    """Labelled figures, such as ("Hits", "2/4")."""
    text: tuple[str, ...] = ()
    """What it does, a short line for each weapon or rule."""
    badges: tuple[str, ...] = ()
    """A word or two for each condition that it is in, such as "general" or "has attacked"."""
    attached: tuple["Card", ...] = ()
    count: int = 1
    """How many alike are stacked here: a deck, or copies in a hand."""
    fresh: bool = False
    """It has lately arrived, moved or changed."""
    fallen: bool = False
    """It has lately been destroyed, and is shown once more."""
    square: Square | None = None
    """Where it lies, in a `Spread`."""
    short_name: str = ""
    """What stands for a long name where room is short, as on a square of a `Spread`."""


@dataclass(frozen=True, slots=True)
class Row:
    """Cards side by side, on as many lines as they need. One with no cards is left out."""

    title: str
    cards: tuple[Card, ...]
    columns: tuple[str, ...] = ()
    """Labels of `Card.stats`. With any, a phone shows each card as a strip, in these columns."""


@dataclass(frozen=True, slots=True)
class Spread:
    """Cards on numbered squares. They are small, so a `Row` gives those that must be read whole."""

    title: str
    width: int
    height: int
    cards: tuple[Card, ...]
    blocked: frozenset[Square] = frozenset()
    chequered: bool = False
    moves: tuple[tuple[Square, Square], ...] = ()
    """From where to where cards have lately moved or attacked."""


class Backdrop(StrEnum):
    CLOTH = "cloth"
    STARS = "stars"


@dataclass(frozen=True, slots=True)
class Tabletop:
    """Zones of cards, from the far side of the table to the viewer's hand."""

    title: str
    zones: tuple[Row | Spread, ...]
    backdrop: Backdrop = Backdrop.CLOTH
    key: str = ""
    """What the cards' abbreviations mean."""
