"""The words that the table of orders is made of."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from engine.core.names import Names, plain
from engine.crusade.orders.language import BEST, GROUPS, NEAREST, SCREEN, TOKEN
from engine.crusade.orders.vocabulary import NAMES
from engine.crusade.rules.actions import SIDES
from engine.crusade.rules.fields_of_fire import DIRECTIONS
from engine.crusade.rules.model.figures import EXARCH
from engine.kit.patterns import SQUARE, Slot, Slots

GAP = r"[\W_]"
LETTERS = "ba|if|um|[wgocadsb]"
_WORD = r"[^\W_]+"
_LONGEST_NAME = 4
_FILLER = "then|and|to|at|the|towards|toward"
_SMALL = "and|a|an|the|on|at|to|for|with|x"
_RANGE = re.compile(rf"\b({LETTERS})([0-9]{{1,2}}) ?[-\u2013] ?\1?([0-9]{{1,2}})\b")
_IDS = f"{_RANGE.pattern}|exarch|ex|(?:{LETTERS})[0-9]{{1,3}}"
_GROUPS = {form: name for name in GROUPS for form in (name, name + "s", name.rstrip("s"))}
_GROUPS |= {"rest": "all", "everyone": "all"}
_GROUP = "|".join(_GROUPS)
_TALK = rf"^(?:(?:{_GROUP}){GAP}+)+(?:step|walk|run|rush|escape|assault|hit)\b"
"""Space Hulk's verbs need an id before them: "all hit" is no order."""
_COMPASS = {
    spelt: name
    for name in DIRECTIONS
    for spelt in (plain(name), "".join(part[0] for part in name.split("-")))
}


def one_of(words: str, value: Any = True) -> Slot:
    """Synonyms, parted by `|`."""
    return Slot(words, read=lambda _: value, words=tuple(words.split("|")))


def _ids(text: str) -> str:
    """One id, or those of a range such as `w1-w3` with spaces between them."""
    if not (found := _RANGE.fullmatch(text)):
        return EXARCH if text == "exarch" else text.upper()
    low, high = sorted((int(found[2]), int(found[3])))
    return " ".join(f"{found[1].upper()}{number}" for number in range(low, high + 1))


def _runs(name: str, label: str, read: Callable[[str], Any], words: tuple[str, ...]) -> Slots:
    """The longest run of words that `read` knows. Its slots are `name_4` to `name_1`."""
    runs = {
        f"{name}_{length}": Slot(f"{GAP}+".join([_WORD] * length), label, read, words)
        for length in range(_LONGEST_NAME, 0, -1)
    }
    return {name: "|".join(f"<{run}>" for run in runs), **runs}


def _finder(ids: Mapping[str, str]) -> Callable[[str], str | None]:
    every = {**ids, **{own: own for own in ids.values()}}
    names = Names(every)
    return lambda text: every.get(names.get(text) or "")


def _named(name: str) -> Slots:
    label, ids = NAMES[name]
    # Crack Shot's second word is more often a slip for `shoot`.
    words = set(re.findall(_WORD, " ".join(ids).lower())) - {"shot"}
    plurals = [f"{word}s" for word in words] if name in ("weapon", "alien") else []
    return _runs(name, label, _finder(ids), (*words, *plurals))


def _in_a_step(read: Callable[[str], Any]) -> Callable[[str], Any]:
    """There, small words may stand even within a name."""
    filler = re.compile(rf"(?<={GAP})(?:{_FILLER})(?={GAP})")
    return lambda text: read(filler.sub("", text))


SLOTS: Slots = {
    "piece": Slot(
        f"(?!{_TALK})(?:{_IDS}|{_GROUP})",
        read=lambda text: _GROUPS.get(text) or _ids(text),
        words=(*GROUPS, "everyone", "exarch"),
    ),
    "id": Slot(_IDS, "a piece", _ids),
    "nearest": one_of("nearest|closest", NEAREST),
    "best": one_of(BEST, BEST),
    "screen": one_of("screen|dock|home", SCREEN),
    "exit": one_of("exit", SCREEN),
    "token": one_of(TOKEN, TOKEN),
    "board": Slot("[1-4]", "a board, 1 to 4"),
    "side": {spelt: name for spelt, name in _COMPASS.items() if name in SIDES},
    "times": {"once": 1, "twice": 2, "thrice": 3},
    "nonstop": one_of("nonstop"),
    "dead": one_of("dead|destroyed"),
    "_": Slot(_FILLER),
    "able": one_of("able|possible"),
    "if": {"if": True, "unless": False},
    "subject": Slot(_IDS, read=_ids),
    "alive": {"alive": True, "dead": False},
    "count": Slot(
        r"[0-9]{1,2}(?:x|(?! ?, ?[0-9]{1,4}\b))", read=lambda text: int(text.rstrip("x"))
    ),
    "spot": Slot(SQUARE.pattern, SQUARE.label, lambda text: text.replace(" ", "")),
    "edge": {side: side for side in SIDES},
    "near": one_of("near", "near"),
    "small": Slot(_SMALL),
    "lead": Slot(rf"(?:{_SMALL})(?={GAP}+\w)"),
    "switch": {"on": "on", "off": "off"},
    "any": {"any": "any"},
    "rest": Slot(".+"),
    "unbidden": Slot(
        rf"(?:goto|go|move|shoot|fire|attack|fight|charge|advance)(?: to| at)?{GAP}+"
        rf"(?:{_IDS}|{SQUARE.pattern}|nearest|best)\b.*"
    ),
    **_runs("bearing", "", _in_a_step(lambda text: _COMPASS.get(plain(text))), ()),
    **_runs("using", "a weapon", _in_a_step(_finder(NAMES["weapon"][1])), ()),
    **{run: slot for name in NAMES for run, slot in _named(name).items()},
}
