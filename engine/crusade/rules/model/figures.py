"""The reference chart of figures."""

from typing import NamedTuple

ELDAR = "eldar"
ALIEN = "alien"
CHAPTERS = {"blood-angels": "BA", "imperial-fists": "IF", "ultramarines": "UM"}
"""The marine seats in turn order, with the letters of their figures."""
EXARCH = "EX"
BLIP = "blip"
EQUIPMENT = "equipment"
"""The blip that is no alien."""
DREADNOUGHT = "dreadnought"


class Profile(NamedTuple):
    name: str
    letter: str
    move: int
    armour: int
    life: int
    weapon: str
    """Empty if it has none, or if its squad chooses."""
    melee: str
    points: int
    in_box: int


FIGURES = {
    "gretchin": Profile("Gretchin", "G", 8, 0, 1, "rifle", "L", 2, 14),
    "ork": Profile("Ork", "O", 6, 1, 1, "bolter", "LL", 3, 8),
    "chaos-marine": Profile("Chaos Marine", "C", 6, 2, 1, "bolter", "LL", 5, 3),
    "chaos-heavy": Profile("heavy Chaos Marine", "C", 4, 2, 1, "missile-launcher", "LL", 10, 1),
    "chaos-commander": Profile("Chaos Commander", "C", 6, 2, 1, "heavy-bolter", "LL", 10, 1),
    "android": Profile("Android", "A", 4, 2, 1, "android-gun", "HH", 10, 4),
    "dreadnought": Profile("Dreadnought", "D", 4, 4, 3, "bolter", "HHLL", 25, 1),
    "genestealer": Profile("Genestealer", "S", 8, 3, 1, "", "HH", 0, 3),
    "blip": Profile("blip", "B", 5, 0, 1, "", "", 0, 0),
    "marine": Profile("marine", "", 6, 2, 1, "", "LL", 5, 4),
    "heavy-marine": Profile("heavy marine", "", 4, 2, 1, "", "LL", 10, 3),
    "commander": Profile("Commander", "", 6, 2, 6, "", "LL", 10, 1),
    "warrior": Profile("Warrior", "W", 7, 2, 1, "", "LLL", 5, 9),
    "heavy-warrior": Profile("heavy Warrior", "W", 3, 2, 1, "", "LLL", 10, 6),
    "exarch": Profile("Exarch", "", 7, 2, 1, "shuriken-pistol", "LLL", 10, 1),
}

TOKENS = {
    kind: figure.in_box for kind, figure in FIGURES.items() if figure.weapon and figure.letter
}
"""One set of blips or of reinforcements: a token for each armed alien in the box."""
LEADERS = ("commander", "exarch")
TROOPERS = ("marine", "warrior")
HEAVIES = ("heavy-marine", "heavy-warrior")
MACHINES = ("android", "dreadnought")
GREENSKINS = ("gretchin", "ork")
