"""Cards as an order names them: in lists, with counts, or by their ids in a hand."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable, Mapping
from typing import Any, TypeVar

from engine.core.game import Vocabulary
from engine.core.names import Names, plain
from engine.kit.patterns import Slot
from engine.kit.words import LONGEST_NAME, is_prose, short_names

CardT = TypeVar("CardT")

ALL = "all"
EVERYONE = (
    "(?:all(?: (?:my |other )?(?:ships|units))?|every(?:one|body|thing)(?: else)?|"
    "(?:all )?(?:the )?(?:rest|others)|what(?:ever)?(?:'?s| is) left)"
)
"""What people put before an order that needs no names, since it is for all who have no other."""
_END = "[.! ]*$"
_ID = re.compile("[a-z][0-9]+")
GAP = rf"(?:[ :]|[.!](?={_END}))"
"""For a `Grammar` whose orders hold names, in which other punctuation is part of the text."""
_IN_LISTS = {
    r"(\w+) (?:\+|&|plus) (\w+)": r"\1 and \2",
    **{
        f"(?<= )(?:{word})(?: (?:of )?(?:my|the))?(?= [a-z])": str(copies)
        for copies, word in enumerate(("one", "two|both", "three", "four"), 1)
    },
}
_AWKWARD = re.compile(
    r"[^\w &'-]|[0-9]|^(?:an?|my|their|all) | (?:to|on|onto|at|against|for|when|with|replacing)\b|"
    r"\b(?:and|or|then|face)\b"
)


def text_slot(
    label: str,
    read: Callable[[str], Any] = str,
    names: Callable[[Any], Iterable[str]] = lambda name: [name],
    after: str = "",
    until: str = "",
) -> Slot:
    """The rest of a line, if it begins with one of the words `after`, as far as one of `until`.

    Both are written like `to|on`. `names` picks the names out of what `read` gives.
    """
    lead = f"(?:{after}) (?!{_END})" if after else ""
    stop = f" (?:{until}) (?!{_END})|" if until else ""
    return Slot(
        f"{lead}.+?(?={stop}{_END})",
        label,
        lambda text: read(text.partition(" ")[2] if after else text),
        tuple(filter(None, after.split("|"))),
        names=lambda value: (name.removeprefix("the ") for name in names(value)),
    )


def items(text: str, joints: str) -> list[str]:
    """A list, split at a regular expression."""
    return [item for item in map(str.strip, re.split(joints, text)) if item]


def counted(item: str, number: str = "[0-9]{1,3}") -> tuple[int, str]:
    """The copies and the name in `2 scout`, `2x scout`, `scout x2` or `scout`."""
    found = re.fullmatch(f"({number}) ?x? (.+)|(.+) x ?({number})", item)
    return (int(found[1] or found[4]), found[2] or found[3]) if found else (1, item)


def spelt(name: str) -> str:
    """A card's name as an order can carry it: run together, if its words would be misread."""
    typed = name.lower().rstrip("!")
    return plain(name) if _AWKWARD.search(typed) or len(typed.split()) > LONGEST_NAME else typed


def hand_ids(cards: Iterable[CardT]) -> dict[str, CardT]:
    """H1, H2 and so on, for the different cards of a hand."""
    return {f"H{number}": card for number, card in enumerate(cards, 1)}


def meant(typed: str, names: Names, ids: Mapping[str, str]) -> str | None:
    """The name of a card, from that name, with or without `the`, or from its id."""
    forms = (typed, typed.removeprefix("the "), f"the {typed}")
    return next(filter(None, map(names.get, forms)), ids.get(typed.upper()))


def any_of(names: Iterable[str], among: Iterable[str] = ()) -> str:
    """A regular expression for the names, and the parts of them that none `among` shares."""
    wanted = set(names)
    parts = {part for part, name in short_names({*wanted, *among}).items() if name in wanted}
    longest_first = sorted({*parts, *map(spelt, wanted)}, key=lambda part: (-len(part), part))
    return f"(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})"


class NameIndex:
    """Some names, each known by any part that the others lack, even a clipped word: `dread`."""

    def __init__(self, names: Iterable[str], reserved: Callable[[str], bool]) -> None:
        whole = {name.lower().rstrip("!"): name for name in names}
        words = [(word, name) for text, name in whole.items() for word in text.split()]
        starts = {(word[:n], name) for word, name in words for n in range(4, len(word) + 1)}
        owners = Counter(start for start, _ in starts)
        parts = {start: name for start, name in sorted(starts) if owners[start] == 1}
        parts = {part: name for part, name in parts.items() if not is_prose(part)}
        parts |= short_names(whole.values())
        forms = {p: name for p, name in parts.items() if not reserved(p)} | whole
        forms |= {text.replace("&", "and"): name for text, name in whole.items()}
        self._names = {_key(text): name for text, name in forms.items()}

    def at(self, text: str) -> tuple[str, int, bool] | None:
        """The name that a text begins with, its length there, and whether it is made plural."""
        ends = [word.end() for word in re.finditer(r"[\w']+", re.split("[,.;!+]", text)[0])]
        for end in reversed(ends[:5]):
            key = _key(text[:end])
            for form in (key, key.removesuffix("s"), re.sub("ies$", "y", key), f"{key}s"):
                if form in self._names:
                    return self._names[form], end, len(form) < len(key)
        return None


def _key(text: str) -> str:
    return re.sub(r"[ '-]", "", re.sub(r"(?<=\w{3})our\b", "or", text))


def squad_slot(verb: str) -> Slot:
    """Those in `my scout and N1 attack`. A unit that this mail plays has no id yet."""
    return Slot(
        f"my [^.:;]+?(?= (?:{verb}))",
        read=lambda text: tuple(items(text[3:], r",|\band\b")) or None,
        names=lambda names: (name for name in names if not _ID.fullmatch(name)),
    )


def by_name(units: Collection[str], verb: str) -> dict[str, str]:
    """The loose spellings of a `squad_slot`."""
    loose = {rf"^(?:the )?({any_of(units)}s?)(?=(?:(?:,| and) .+)? (?:{verb}))": r"my \1"}
    for name in sorted(set(units)):
        loose[rf"^my {any_of([name], units)}(s?)(?= (?:{verb}))"] = rf"my {spelt(name)}\1"
    return loose


def vocabulary(
    names: Iterable[str],
    at_hand: Iterable[str],
    reserved: Container[str],
    own: str,
    loose: Mapping[str, str],
) -> Vocabulary:
    """A card `at_hand` answers to any part of its name that means nothing else.

    It answers to the American spelling too: `harbor`, `armor`.
    """
    known = [form for name in (ALL, *names) for form in (name, re.sub("(?i)^the ", "", name))]
    taken, short = Names(known), short_names(at_hand)
    short = {re.sub(r"(?<=\w{3})our\b", "or", part): short[part] for part in short} | short
    free = (part for part in short if part not in reserved and not taken.get(part))
    return Vocabulary(
        own, known, {part: spelt(short[part]) for part in free}, {**_IN_LISTS, **loose}
    )


def with_sides_swapped(phrases: Iterable[tuple[str, str]], letters: str) -> list[tuple[str, str]]:
    """A phrasebook for the second seat. `letters` begin the ids of each side."""
    other = dict(zip(letters, letters[::-1], strict=True))
    side = re.compile(rf"\b[{letters}](?=P?\d)")

    def swapped(text: str) -> str:
        return side.sub(lambda found: other[found[0]], text)

    return [(swapped(example), swapped(meaning)) for example, meaning in phrases]
