"""Reading one line. Names are looked up later, so prose is told from orders by its small words."""

import re

from engine.core.errors import Unreadable
from engine.core.names import plain
from engine.kit.decklists import read_entry
from engine.kit.words import nearest_word
from engine.squads.orders.language import ALL, UNIT_ID, Order, Verb

_VERBS = {verb.value: verb for verb in Verb if verb is not Verb.ENTRY} | {
    "target": Verb.ATTACK,
    "attacks": Verb.ATTACK,
    "shoot": Verb.ATTACK,
    "fire": Verb.PLAY,
    "equip": Verb.ATTACH,
    "uses": Verb.USE,
}
_ALONE = (Verb.ADVANCE, Verb.PASS, Verb.END)
_FOR_UNITS = (Verb.ATTACK, Verb.USE, Verb.HOLD, Verb.HEAL)
_EXAMPLES = {
    Verb.KEEP: "keep rally",
    Verb.DEPLOY: "deploy all",
    Verb.ATTACH: "attach heavy bolter to N1",
    Verb.PLAY: "play all",
    Verb.ATTACK: "attack weakest",
    Verb.USE: "use strongest",
    Verb.HOLD: "N1 hold",
    Verb.HEAL: "heal N1",
    Verb.ARM: "arm speed & agility against lethal",
    Verb.DISCARD: "discard rally",
    Verb.DECK: "deck marines",
}
_PROSE = re.compile(
    r"\?|\b(i|you|we|they|he|she|it|me|us|him|them|your|our|is|are|was|were|be|been|will|would|"
    r"has|have|had|this|that|these|as|so|but|if|not|again|soon|later|well|up|in|going|"
    r"looks|tomorrow|tonight|today|dawn|please|thanks|luck|touch|safe|nice|fair)\b"
)
_JOINTS = {
    Verb.ATTACH: " (?:to|on|onto) ",
    Verb.PLAY: " (?:at|on|against) ",
    Verb.ARM: " (?:against|on|for|when) ",
}
_COUNTED = re.compile(r"([0-9]{1,3}) ?x? (.+)|(.+) x ?([0-9]{1,3})")
_AWKWARD = re.compile(
    r"[^\w &'-]|[0-9]|^(?:the|an?|my|their|all) | (?:to|on|onto|at|against|for|when|with) |"
    r"\b(?:and|or|then)\b"
)
_LONGEST_NAME = 4
_NO_ORDER = "this is not an order; a turn may be as short as 'advance'"


def parse(line: str) -> Order:
    if not line.startswith("deck ") or not read_entry(line):
        try:
            return _order(line)
        except Unreadable:
            if not read_entry(line) or _PROSE.search(line):
                raise
    entry = read_entry(line)
    assert entry is not None
    return Order(Verb.ENTRY, line, cards=(entry,))


def spelt(name: str) -> str:
    """A card's name as an order can carry it: run together, if its words would be misread."""
    typed = name.lower().rstrip("!")
    odd = _PROSE.search(typed) or _AWKWARD.search(typed) or len(typed.split()) > _LONGEST_NAME
    return plain(name) if odd else typed


def _order(line: str, mend: bool = True) -> Order:
    if _PROSE.search(line):
        raise Unreadable(_NO_ORDER)
    found = re.match(r"((?:[ns][0-9]{1,3}[ ,:]+(?:and )?)*)(\w*)[ :]*(.*)", line.rstrip(".! "))
    assert found is not None
    prefix, word, rest = found.groups()
    if word == "fit" and UNIT_ID.search(rest):
        word = "attach"  # Armada's word. Without an id, the line may well be prose.
    units = tuple(name.upper() for name in UNIT_ID.findall(prefix))
    if word == "fire" and units:
        word = "attack"  # With no unit before it, it plays a weapon card.
    if word in _VERBS:
        return _arguments(_VERBS[word], line, units, rest)
    if mend and (near := nearest_word(word, _VERBS)) and not word.endswith(("ed", "ing")):
        try:
            mended = _order(f"{prefix}{near} {rest}".strip(), mend=False).text
        except Unreadable:
            mended = ""
        if mended:
            raise Unreadable(f"there is no order '{word}'", mended)
    if units and mend:
        raise Unreadable("a unit can attack, use, hold or heal", f"{units[0]} attack weakest")
    raise Unreadable(_NO_ORDER)


def _arguments(verb: Verb, line: str, units: tuple[str, ...], rest: str) -> Order:
    if units and verb not in _FOR_UNITS:
        raise Unreadable(f"'{verb}' takes no unit before it", _EXAMPLES.get(verb, verb.value))
    if verb in _ALONE or verb is Verb.HOLD:
        if rest and (verb, rest) != (Verb.END, "turn") and not (units and rest == "fire"):
            raise Unreadable(f"'{verb}' stands alone")
        return Order(verb, line, units)
    if verb is Verb.ATTACK:
        targets, _, weapon = f" {rest}".partition(" with ")
        words = [part for item in _items(targets) for part in _ids(item)]
        return Order(verb, line, units, words=tuple(words or ["best"]), weapon=weapon)
    items = _items(rest) if verb not in _JOINTS else ([rest] if rest else [])
    if not items:
        raise Unreadable(f"'{verb}' needs something after it", _EXAMPLES[verb])
    if verb is Verb.USE:
        return Order(verb, line, units, weapon=rest)
    if verb in (Verb.HEAL, Verb.DECK):
        return Order(verb, line, units, words=tuple(p for item in items for p in _ids(item)))
    cards, *others = re.split(_JOINTS[verb], rest, maxsplit=1) if verb in _JOINTS else [rest]
    words = [part for other in others for item in _items(other) for part in _ids(item)]
    counted = tuple(_counted(item) for item in _items(cards))
    if not counted:
        raise Unreadable(f"'{verb}' needs a card", _EXAMPLES[verb])
    return Order(verb, line, cards=counted, words=tuple(words))


def _items(text: str) -> list[str]:
    # "and" joins a list, except in the one printed name that has it.
    text = text.replace("speed and agility", "speed & agility")
    items = [item.strip() for item in re.split(r"[,;>]|\b(?:then|and|or)\b", text)]
    items = [re.sub(r"^(?:the|an?|my|their) ", "", item) for item in items if item]
    if any(len(item.split()) > _LONGEST_NAME and len(_ids(item)) == 1 for item in items):
        raise Unreadable(_NO_ORDER)
    return items


def _ids(item: str) -> list[str]:
    """Ids need no commas between them."""
    words = item.split()
    return (
        words if sum(not UNIT_ID.fullmatch(word) for word in words) < min(2, len(words)) else [item]
    )


def _counted(item: str) -> tuple[int, str]:
    if item in ("everything", "all units", "all cards"):
        return 1, ALL
    if found := _COUNTED.fullmatch(item):
        return int(found[1] or found[4]), found[2] or found[3]
    return 1, item
