"""The Alien's event cards. The Eldar deck is this project's stand-in for the published one."""

from typing import NamedTuple


class EventCard(NamedTuple):
    name: str
    base: int
    """Copies in the base game's deck."""
    eldar: int
    text: str


_ROWS = (
    ("Alien Elite", 1, 1, "one alien figure may act twice"),
    ("Alien Task Force", 1, 0, "two unused tokens join the reinforcements"),
    ("Alien Teleporter", 1, 1, "two alien figures of different kinds may trade places"),
    ("Android Fault", 1, 1, "Androids and Dreadnoughts neither move nor shoot this turn"),
    ("Automated Defences", 2, 1, "one heavy die at a squad figure in a corridor"),
    ("Battle Plan", 1, 0, "every squad takes one more order card"),
    ("Booby Trap", 1, 1, "a missile blast on a squad figure who is not its leader"),
    ("Communications Malfunction", 1, 1, "one squad plays no order in its next turn"),
    ("Equipment Malfunction", 1, 1, "one equipment card is discarded"),
    ("Frenzy", 1, 1, "one Gretchin or Ork may fight twice"),
    ("Genestealer", 3, 2, "a Genestealer appears beside a squad figure, and may act at once"),
    ("Gretchin Bomber", 1, 1, "one Gretchin may shoot as a missile launcher"),
    ("Lure of Chaos", 1, 0, "a marine who is not a Commander turns traitor if a heavy die shows 3"),
    ("Master Control", 1, 1, "the Alien opens or shuts any doors"),
    ("Mechanical Assault", 1, 1, "Androids and Dreadnoughts move twice as far this turn"),
    ("Mothership Communication", 1, 0, "nothing happens, as there is no secondary mission"),
    ("Mothership Scan", 1, 1, "one squad has the blips on one board revealed"),
    ("New Orders", 1, 1, "one squad takes one more order card"),
    ("Ork Mekaniak", 1, 1, "one Ork may shoot as a plasma gun, and then dies"),
    ("Out of Ammo", 1, 1, "one heavy weapon is swapped for a light one"),
    ("Psychic Attack", 1, 1, "Gretchin and Orks neither move nor shoot this turn"),
    ("Re-Deploy", 1, 1, "up to 3 blips go to hidden squares of one scanned board"),
    ("Report In", 1, 1, "one leader neither moves nor attacks in his next turn"),
    ("Suicide Android", 1, 1, "one Android may explode, with 2 heavy dice against all beside it"),
    ("Weapons Jammed", 1, 1, "one squad fires no heavy weapon in its next turn"),
)

EVENT_CARDS = {row[0].lower().replace(" ", "-"): EventCard(*row) for row in _ROWS}
DECKS = {
    "base": [card for card, row in EVENT_CARDS.items() for _ in range(row.base)],
    "eldar": [card for card, row in EVENT_CARDS.items() for _ in range(row.eldar)],
}
