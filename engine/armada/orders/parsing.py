"""Reading one line. Names are looked up later, so prose is told from orders by its small words."""

import re
from collections.abc import Callable
from dataclasses import replace

from engine.armada.orders.language import ALL, PLAYER, Order, Verb
from engine.armada.orders.spelling import LONGEST_NAME, PROSE
from engine.armada.rules.model.cards import DAMAGE
from engine.armada.rules.model.state import SEATS
from engine.armada.rules.standing_orders import CHOICES, FOR_UNITS
from engine.core.errors import Unreadable
from engine.kit.decklists import read_entry
from engine.kit.words import nearest_word

UNIT_ID = re.compile(r"[rb]p?[0-9]{1,4}", re.IGNORECASE)
_LINE = re.compile(rf"((?:{UNIT_ID.pattern}[ ,:]+(?:and )?)*)(\w*)[ :]*(.*)")
_FITTING = re.compile(
    r"(?P<card>.+?)(?: (?:to|on|onto) (?P<host>.+?))?(?: replacing (?P<replacing>.+))?"
)
_FACE = re.compile(r",? face[ -]?(up|down)\b")
_PURSUIT = re.compile(r",? \b(?:(no|without) pursuit|(?:and )?pursue)$")
_COPIES = re.compile(r"([1-9]) ?x? (.+)|(.+) x ?([1-9])")
_FILLERS = ("with", "using", "at", "on", "the", "then", "and", "or", "damage")
_PLAYERS = (PLAYER, "opponent", "enemy")
_SQUADS_VERBS = {"shoot": "attack", "fire": "attack", "target": "attack", "equip": "fit"}
"""Read only in a line that has an id, since "Shoot!" is prose."""
_NO_ORDER = "this is not an order; a turn may be as short as 'advance'"


def parse(line: str) -> Order:
    entry, marked = read_entry(line), line.startswith("deck ")
    if entry and (marked or not (PROSE.search(line) or line.split()[0] in _READERS)):
        return Order(Verb.ENTRY, names=(entry.name,), number=entry.copies, casual=not marked)
    return _order(line.rstrip(".! "))


def _order(line: str, mend: bool = True) -> Order:
    found = _LINE.fullmatch(line)
    if not found or PROSE.search(line):
        raise Unreadable(_NO_ORDER)
    prefix, word, rest = found.groups()
    units = tuple(dict.fromkeys(name.upper() for name in UNIT_ID.findall(prefix)))
    if word in _SQUADS_VERBS and UNIT_ID.search(line):
        word = _SQUADS_VERBS[word]
    if word in _READERS:
        order = _READERS[word](word, rest)
        addressed = order.verb in (Verb.ATTACK, Verb.JOIN, Verb.SCAN) or word in FOR_UNITS
        if units and not addressed:
            raise Unreadable(f"'{word}' takes no id before it", f"{word} {rest}".strip())
        return replace(order, units=units)
    near = nearest_word(word, _READERS) if mend and not word.endswith(("ed", "ing")) else None
    if near and _readable(mended := f"{prefix.upper()}{near} {rest}".strip()):
        raise Unreadable(f"there is no order '{word}'", mended)
    if units and mend:
        raise Unreadable("a ship can attack, scan, dodge or defend", f"{units[0]} attack")
    raise Unreadable(_NO_ORDER)


def _readable(line: str) -> bool:
    try:
        _order(line.lower(), mend=False)
    except Unreadable:
        return False
    return True


def _name(text: str) -> str:
    name = re.sub(r"^(?:an?|my) ", "", text.strip())
    if len(name.split()) > LONGEST_NAME:
        raise Unreadable(_NO_ORDER)
    return name


def _alone(word: str, rest: str) -> Order:
    if rest and (word, rest) != ("end", "turn"):
        raise Unreadable(f"'{word}' stands alone", word if rest in ("turn", "hand") else "")
    return Order(Verb.END if word == "pass" else Verb(word))


def _cards(word: str, rest: str) -> Order:
    if word != "keep" and (re.search(r" (?:to|on|onto) [rb]p?[0-9]", rest) or _FACE.search(rest)):
        return _fitting(word, rest)
    names: list[str] = []
    for item in filter(None, map(str.strip, re.split(r"[,;]|\b(?:and|then)\b", rest))):
        found = _COPIES.fullmatch(item)
        copies, name = (int(found[1] or found[4]), found[2] or found[3]) if found else (1, item)
        names += [ALL if name == "everything" else _name(name)] * copies
    if not names:
        raise Unreadable(f"'{word}' needs a card after it", "play all" if word != "keep" else "")
    return Order(Verb.KEEP if word == "keep" else Verb.PLAY, names=tuple(names))


def _fitting(word: str, rest: str) -> Order:
    face = _FACE.search(rest)
    if not (found := _FITTING.fullmatch(_FACE.sub("", rest))):
        raise Unreadable(f"'{word}' needs an upgrade after it, as in 'fit mass driver to R1'")
    return Order(
        Verb.FIT,
        names=(_name(found["card"]),),
        targets=(_name(found["host"]),) if found["host"] else (),
        face_up=bool(face and face[1] == "up"),
        replacing=_name(found["replacing"] or ""),
    )


def _scan(word: str, rest: str) -> Order:
    if rest and not rest.startswith("with "):
        raise Unreadable("a scan covers all of the enemy's ships, and takes no target")
    return Order(Verb.SCAN, names=(_name(rest[5:]),) if rest else ())


def _attack(word: str, rest: str) -> Order:
    pursuit = _PURSUIT.search(f" {rest}")
    order = Order(Verb.JOIN if word == "join" else Verb.ATTACK, pursue=not (pursuit and pursuit[1]))
    for token in re.findall(r"[^\s,;>]+", _PURSUIT.sub("", f" {rest}")):
        if UNIT_ID.fullmatch(token) or token in (*SEATS, *_PLAYERS):
            target = token if token in SEATS else PLAYER if token in _PLAYERS else token.upper()
            order = replace(order, targets=(*order.targets, target))
        elif re.fullmatch("[0-9]{1,6}", token) and order.number is None:
            order = replace(order, number=int(token))
        elif token in DAMAGE and not order.damage:
            order = replace(order, damage=token)
        elif token in DAMAGE or token.isdecimal():
            raise Unreadable("an attack declares one value, in one type of damage")
        elif token not in (*_FILLERS, ALL):
            near = nearest_word(token, (*DAMAGE, *_PLAYERS, *SEATS))
            raise Unreadable(
                f"'{token[:20]}' is not an id, 'player', or one of {', '.join(DAMAGE)}"
                + (f"; did you mean '{near}'?" if near else "")
            )
    if not order.targets and (word == "join" or order.number is not None or order.damage):
        raise Unreadable(f"this needs a target, as in 'R1 {word} BP1 with 50 plasma'")
    return order


def _standing(word: str, rest: str) -> Order:
    how = rest.removeprefix("if ").removeprefix("when ")
    if how not in CHOICES[word]:
        near = nearest_word(how, CHOICES[word])
        cause = f"'{word}' is followed by one of: {', '.join(CHOICES[word])}"
        raise Unreadable(cause, f"{word} {near}" if near else "")
    return Order(Verb.STANDING, names=(f"{word} {how}",))


def _deck(word: str, rest: str) -> Order:
    if not rest:
        raise Unreadable("'deck' needs a ready deck after it, or a number and a card")
    return Order(Verb.DECK, names=(_name(rest),))


_READERS: dict[str, Callable[[str, str], Order]] = {
    **dict.fromkeys(("advance", "redraw", "end", "pass"), _alone),
    **dict.fromkeys(("play", "deploy", "keep"), _cards),
    **dict.fromkeys(("fit", "attach"), _fitting),
    **dict.fromkeys(("attack", "attacks", "join"), _attack),
    **dict.fromkeys(CHOICES, _standing),
    "scan": _scan,
    "deck": _deck,
}
