"""Reading one row of the table of cards."""

import re
from collections.abc import Mapping, Sequence

from engine.armada.rules.model.cards import DAMAGE, RESOURCES, UPGRADES, Design, Does, Effect, Kind
from engine.core.names import Names
from engine.kit.card_tables import BadCell

COLUMNS = (
    *("card", "type", "credits", "field", "cost", "yields", "attack", "defence"),
    *("fits", "speed", "uses", "scans", "effect"),
)
_BOUGHT = ("credits", "cost")
_FILLED = {
    Kind.PLANET: (("field", "yields"), ("defence",)),
    Kind.ANOMALY: (("field", "effect"), ()),
    Kind.SHIP: ((), (*_BOUGHT, "attack", "defence")),
    Kind.WEAPON: (("attack", "fits"), _BOUGHT),
    Kind.SHIELD: (("defence", "fits"), _BOUGHT),
    Kind.SCANNER: (("fits", "uses", "scans"), _BOUGHT),
    Kind.DRIVE: (("fits", "speed", "uses"), (*_BOUGHT, "effect")),
}
"""The columns that each kind of card must fill, and those that it may."""
_FITS = {"ship": (Kind.SHIP,), "planet": (Kind.PLANET,), "either": (Kind.SHIP, Kind.PLANET)}
_EFFECTS = {
    Does.DESTROY: "destroy ships|planets TYPE N",
    Does.STRIP: "strip KIND",
    Does.EXPOSE: "expose",
    Does.DAMAGE: "damage N",
    Does.REPAIR: "repair N",
    Does.DRAW: "draw N",
    Does.DISCARD: "discard N",
    Does.CALM: "calm N",
    Does.SURGE: "surge N RESOURCE",
    Does.RECALL: "recall",
}
_MOST = 9999


def read_design(row: Mapping[str, str]) -> Design:
    kind = Kind(_word("type", row["type"], tuple(Kind)))
    needed, allowed = _FILLED[kind]
    cells = {column: "" if row[column] == "-" else row[column].lower() for column in COLUMNS[2:]}
    for column, text in cells.items():
        if column in needed and not text:
            raise BadCell(column, f"is empty, and every {kind} needs it")
        if text not in ("", "0") and column not in (*needed, *allowed):
            raise BadCell(column, f"means nothing on this {kind}; leave it empty")
    cells = {
        column: text if column in (*needed, *allowed) else "" for column, text in cells.items()
    }
    fits = _FITS[_word("fits", cells["fits"], tuple(_FITS))] if kind in UPGRADES else ()
    if kind in (Kind.WEAPON, Kind.DRIVE) and Kind.PLANET in fits:
        raise BadCell("fits", f"must be 'ship': a planet has no use for a {kind}")
    return Design(
        row["card"],
        kind,
        number("credits", cells["credits"], 0, _MOST),
        number("field", cells["field"], 0, 60),
        _amounts("cost", cells["cost"], RESOURCES),
        _amounts("yields", cells["yields"], RESOURCES),
        _amounts("attack", cells["attack"], DAMAGE),
        _amounts("defence", cells["defence"], DAMAGE),
        fits,
        number("speed", cells["speed"], int("speed" in needed), 99),
        number("uses", cells["uses"], int("uses" in needed), 99),
        tuple(_word("scans", word, (*UPGRADES, *DAMAGE)) for word in _words(cells["scans"])),
        _effect(cells["effect"]) if kind is Kind.ANOMALY else None,
        _rests(cells["effect"]) if kind is Kind.DRIVE else 0,
    )


def number(column: str, text: str, least: int, most: int) -> int:
    if not re.fullmatch("[0-9]{0,4}", text) or not least <= int(text or 0) <= most:
        raise BadCell(column, f"'{text[:20]}' must be a whole number from {least} to {most}")
    return int(text or 0)


def _words(cell: str) -> list[str]:
    return re.findall(r"[^\s,;/+]+", cell)


def _word(column: str, typed: str, choices: Sequence[str]) -> str:
    names = Names(map(str, choices))
    if found := names.get(typed):
        return found
    advice = f"; did you mean '{near}'?" if (near := names.nearest(typed)) else ""
    raise BadCell(column, f"'{typed[:30]}' is not one of {', '.join(choices)}{advice}")


def _amounts(column: str, cell: str, names: Sequence[str]) -> dict[str, int]:
    words = [] if cell == "0" else _words(cell)
    if len(words) % 2:
        raise BadCell(column, f"write a figure before each name, as '2 {names[0]} 1 {names[1]}'")
    given: dict[str, int] = {}
    for figure, typed in zip(words[::2], words[1::2], strict=True):
        amount, name = number(column, figure, 0, _MOST), _word(column, typed, (*names, "all"))
        if name in given:
            raise BadCell(column, f"'{name}' is given twice")
        given[name] = amount
    return {name: given.get(name, given.get("all", 0)) for name in names}


def _effect(cell: str) -> Effect:
    first, *words = _words(cell) or [cell]
    does = Does(_word("effect", first, tuple(Does)))
    blanks = _EFFECTS[does].split()[1:]
    if len(words) != len(blanks):
        raise BadCell("effect", f"write it as '{_EFFECTS[does]}'")
    effect = Effect(does)
    for blank, word in zip(blanks, words, strict=True):
        if blank == "N":
            effect = effect._replace(amount=number("effect", word, 1, _MOST))
        elif blank in ("TYPE", "RESOURCE"):
            choices = DAMAGE if blank == "TYPE" else RESOURCES
            effect = effect._replace(of=_word("effect", word, choices))
        else:
            kinds = UPGRADES if blank == "KIND" else (Kind.SHIP, Kind.PLANET)
            effect = effect._replace(kind=Kind(_word("effect", word, kinds)))
    return effect


def _rests(cell: str) -> int:
    found = re.fullmatch("rests? ([0-9])", cell)
    if cell and not found:
        raise BadCell("effect", "for a drive it must be empty, or as 'rests 1'")
    return int(found[1]) if found else 0
