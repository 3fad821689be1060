"""A scenario, with its table of cards read and checked."""

import re
from collections.abc import Mapping
from functools import cached_property

from pydantic import Field

from engine.core.chance import Value
from engine.core.errors import Fault, ScenarioError
from engine.core.names import Names, plain
from engine.core.scenario import Scenario, validate
from engine.kit.card_tables import BadCell, read_rows, tidy
from engine.squads.rules.cards import Design, Kind, Race, Range, Rule, Weapon

COLUMNS = ("deck", "card", "copies", "type", "hits", "force", "range", "weapons", "for", "rule")
CHOOSE = "choose"
_KINDS = {"U": Kind.UNIT, "A": Kind.ATTACHMENT, "E": Kind.EVENT}
_TRAITS = {
    "L": "leader",
    "M": "healer",
    "P": "psyker",
    "D": "dreadnought",
    "Z": "flyer",
    "X": "daemon",
    "H": "heavy",
}
_LETTERS = {Kind.UNIT: "LMPDZX", Kind.ATTACHMENT: "H", Kind.EVENT: ""}
_RULES = {
    Kind.UNIT: (Rule.MOUNTS,),
    Kind.ATTACHMENT: (Rule.SLOW,),
    Kind.EVENT: (Rule.EXTRA, Rule.EXTRA_CLOSE, Rule.DRAW, Rule.NEGATE, Rule.RECYCLE),
}
_COUNTED = (Rule.MOUNTS, Rule.DRAW)
_RANGES = {reach.code: reach for reach in Range}
_GUN = re.compile(r"(.+) (LR|MR|SR) ?([1-6])", re.IGNORECASE)
_SMALLEST_DECK, _LARGEST_DECK = 10, 200


class Pack(Scenario):
    cards: list[dict[str, str]] = Field(min_length=1, max_length=1000)

    @cached_property
    def races(self) -> dict[str, Race]:
        return _races(self.cards)

    @cached_property
    def sizes(self) -> range:
        """How many cards a player's own list may have: as many as some printed deck."""
        sizes = [len(race.printed) for race in self.races.values()]
        return range(min(sizes), max(sizes) + 1)

    @cached_property
    def names(self) -> Names:
        return Names(name for race in self.races.values() for name in race.designs)


def read_pack(document: Mapping[str, Value]) -> Pack:
    pack = validate(Pack, document)
    faults = [
        Fault(
            ("cards",),
            f"the {name} deck has {len(race.printed)} cards; "
            f"it needs from {_SMALLEST_DECK} to {_LARGEST_DECK}",
        )
        for name, race in pack.races.items()
        if not _SMALLEST_DECK <= len(race.printed) <= _LARGEST_DECK
    ]
    if faults:
        raise ScenarioError(faults)
    return pack


def _races(cards: list[dict[str, str]]) -> dict[str, Race]:
    rows = tidy(cards, COLUMNS)
    users: dict[str, list[str]] = {}
    for row in rows:
        known = users.setdefault(plain(row["deck"]), [*_TRAITS.values(), "non-leader"])
        if row["type"].upper().startswith("U"):
            known.append(row["card"])
    names = {deck: Names(known) for deck, known in users.items()}
    decks: dict[str, dict[str, Design]] = {}

    def read(row: dict[str, str]) -> None:
        deck, key = plain(row["deck"]), plain(row["card"])
        if deck in ("", CHOOSE) or not deck[0].isalpha():
            raise BadCell("deck", "needs the name of a race, such as 'orks'")
        if not key or key in decks.setdefault(deck, {}):
            raise BadCell("card", f"needs a name that no other {deck} card has")
        decks[deck][key] = _design(row, names[deck])

    read_rows("cards", rows, read)
    return {deck: Race(deck, list(designs.values())) for deck, designs in decks.items()}


def _design(row: dict[str, str], users: Names) -> Design:
    letters = plain(row["type"]).upper()
    kind = _KINDS.get(letters[:1])
    if kind is None or any(letter not in _LETTERS[kind] for letter in letters[1:]):
        raise BadCell("type", "must be U with any of LMPDZX, or A, AH or E")
    rule, amount = _rule(row["rule"], kind)
    unit, reach = kind is Kind.UNIT, row["range"].upper().strip("-")
    if reach and (unit or reach not in _RANGES):
        raise BadCell("range", "must be LR, MR, SR or CC, and is left empty for a unit")
    force = _number(row, "force", int(unit or bool(reach)), 6)
    weapons: tuple[Weapon, ...] = ()
    if unit:
        weapons = _armament(row["weapons"], force)
    elif reach:
        weapons, force = (Weapon(row["card"], _RANGES[reach], force, rule is Rule.SLOW),), 0
    if kind is Kind.EVENT and bool(weapons) == bool(rule):
        raise BadCell("rule", "an event needs either a rule, or a range and a force")
    return Design(
        row["card"],
        kind,
        _number(row, "copies", 1, 60),
        tuple(_TRAITS[letter] for letter in letters[1:]),
        _number(row, "hits", int(unit), 99),
        force,
        weapons,
        tuple(_user(word, users) for word in _parts(row["for"])),
        rule,
        amount,
    )


def _parts(cell: str) -> list[str]:
    return [part.strip() for part in cell.split("/") if part.strip(" -")]


def _number(row: dict[str, str], column: str, least: int, most: int) -> int:
    text = row[column].removeprefix("+")
    text = "0" if text in ("", "-") else text
    if not re.fullmatch("[0-9]{1,3}", text) or not least <= int(text) <= most:
        raise BadCell(column, f"must be a whole number from {least} to {most}")
    return int(text)


def _rule(cell: str, kind: Kind) -> tuple[Rule, int]:
    if not plain(cell):
        return Rule.NONE, 0
    for rule in _RULES[kind]:
        if found := re.fullmatch(
            plain(rule) + ("([1-9])" if rule in _COUNTED else ""), plain(cell)
        ):
            return rule, int(found[1]) if rule in _COUNTED else 0
    offer = ", ".join(rule + (" N" if rule in _COUNTED else "") for rule in _RULES[kind])
    raise BadCell("rule", f"for this type of card it must be empty or one of: {offer}")


def _armament(cell: str, force: int) -> tuple[Weapon, ...]:
    blades, guns = list[str](), list[Weapon]()
    for part in _parts(cell):
        if found := _GUN.fullmatch(part):
            guns.append(Weapon(found[1], _RANGES[found[2].upper()], int(found[3])))
        elif blades or re.search("[0-9]", part):
            raise BadCell("weapons", f"write '{part}' with a range and a force, as 'Bolter MR 2'")
        else:
            blades.append(part)
    return Weapon(blades[0] if blades else "Melee", Range.CLOSE, force), *guns


def _user(word: str, users: Names) -> str:
    if found := users.get(word):
        return found
    advice = f"; did you mean '{near}'?" if (near := users.nearest(word)) else ""
    raise BadCell("for", f"'{word}' is no trait, and no unit of this deck{advice}")
