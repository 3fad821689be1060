"""Card tables like those that games draw."""

from engine.core.cards import Backdrop, Card, Emblem, Row, Spread, Tabletop

NAMES = (
    "Scout",
    "Veteran Sergeant",
    "Battlecruiser",
    "Warden of the Outer Dark",
    "Medic",
    "Ion Storm",
    "Dreadnought",
)
EMBLEMS = tuple(Emblem)


def table(*cards):
    return Tabletop("", (Row("", cards),))


def unit(n, side):
    rifle = Card("Long Rifle", f"w{side}{n}", emblem=Emblem.GUN, side=side, text=("Range 3",))
    return Card(
        NAMES[n % 7],
        f"{'abc'[side]}{n + 1}",
        "Unit, leader" if n % 4 == 1 else "Unit",
        EMBLEMS[(n + side * 6) % 17],
        side,
        (("Hits", f"{n % 3 + 1}/4"), ("Armour", str(n % 5)), ("Cost", str(n + 2))),
        ("Carbine: 2 dice, hits on 4+", "Strikes first")[: n % 3],
        ("general", "has attacked")[: n % 5 % 3],
        (rifle, Card(side=side))[: n % 4 % 3],
        fresh=n == 2,
        fallen=n == 3,
    )


def squads(units=6):
    return Tabletop(
        "Skirmish, turn 4",
        (
            Row("Bob's hand", (Card(side=1),) * 9),
            Row("Bob's deck", (Card(side=1, count=31),)),
            Row("Discards", ()),
            Row("Bob's squad", tuple(unit(n, 1) for n in range(units))),
            Row("Your squad", tuple(unit(n, 0) for n in range(units))),
            Row("Your hand", tuple(unit(n * 4, 2) for n in range(9))),
        ),
    )


def duel():
    labels = ("Speed", "Firepower", "Shields", "Range", "Crew", "Manoeuvre")
    stats = tuple((label, str(7**n % 1000)) for n, label in enumerate(labels))
    ships = (Card(NAMES[n], "", "Warship", EMBLEMS[11 + n], n, stats) for n in range(6))
    return Tabletop("Spacewar", (Row("In play", tuple(ships)),), Backdrop.STARS)


def board(width=8, height=8, chequered=True):
    squares = [(x, y) for y in range(1, height + 1) for x in range(1, width + 1)]
    cards = tuple(
        Card(
            NAMES[n % 7] if n % 3 else "",
            f"s{n}" if chequered else "",
            emblem=EMBLEMS[n % 17],
            side=n % 2,
            fresh=n == 10,
            fallen=n == 13,
            square=square,
        )
        for n, square in enumerate(squares)
        if not chequered or square[1] in (1, 2, 7)
    )
    blocked = frozenset({(3, 4), (6, 5)} if chequered else ())
    moves = (((2, 4), (2, 2)), ((4, 1), (5, 1)), ((5, 4), (8, 7)))
    spread = Spread("The field", width, height, cards, blocked, chequered, moves)
    return Tabletop("Attack", (spread,), Backdrop.STARS)


def armada():
    stats = (("Attack", "3 2 0 1"), ("Defence", "2 2 4 1"), ("Hull", "5/6"))
    parts = (Emblem.GUN, Emblem.SHIELD, Emblem.DRIVE)
    upgrades = tuple(Card(f"Heavy {part}", emblem=part, text=("Beam +1",)) for part in parts)
    ships = tuple(
        Card(NAMES[n], f"s{n}", "Ship", Emblem.LARGE_SHIP, 3, stats, attached=upgrades[:n])
        for n in range(4)
    )
    worlds = tuple(
        Card(name, name[0], "Planet", Emblem.PLANET, stats=(("Income", "2"),))
        for name in ("Vesper", "Halcyon Prime", "Ochre")
    )
    return Tabletop("Armada", (Row("Planets", worlds), Row("Fleet", ships)), Backdrop.STARS)
