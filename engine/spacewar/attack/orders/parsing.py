"""Reading a line of orders."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from engine.core.errors import Unreadable
from engine.core.game import END
from engine.core.grid import Square, square_name
from engine.kit.words import nearest_word, read_square, tokens
from engine.spacewar.attack.rules.legal import ATTACK, MOVE, SENSE, Deed


@dataclass(frozen=True, slots=True)
class SetupRequest:
    """One line of a set-up."""

    word: str
    name: str = ""
    square: Square | None = None


@dataclass(frozen=True, slots=True)
class Turn:
    """One line of play."""

    deeds: tuple[Deed, ...] = ()
    closes: bool = False
    """It ends the turn, unless another line follows."""


Order: TypeAlias = SetupRequest | Turn

_WISHES = ("general", "place", "pick", "setup")
_WORDS = (*_WISHES, MOVE, ATTACK, SENSE, END)
_EXAMPLES = {
    "general": "general Boglob",
    "place": "place Boglob 4,7",
    "pick": "pick Boglob",
    "setup": "setup",
    MOVE: "move 4,7 4,5",
    ATTACK: "attack 4,5 4,4",
    SENSE: "sense 4,3",
    END: END,
}
_LETTERS = {
    **dict.fromkeys(("to", "from", "at", "and", "-", ">", "\u2013", "\u2192"), ""),
    **dict.fromkeys((MOVE, "moves", "go", "goto"), "m"),
    **dict.fromkeys((ATTACK, "attacks", "x", "shoot", "fire", "fight"), "a"),
    SENSE: "s",
    END: "e",
    "with": "w",
    "then": "t",
}
"""A line of play is read by its shape: one of these letters for each word, and S for a square."""
_SHAPES = (
    (re.compile("t?aSwS"), ATTACK, (1, 0)),
    (re.compile("t?(SaS|aSS)"), ATTACK, (0, 1)),
    (re.compile("t?(m?SS|SmS)"), MOVE, (0, 1)),
    (re.compile("t?aS|tS"), ATTACK, (None, 0)),
    (re.compile("t?sS"), SENSE, (None, 0)),
)
_WISH = re.compile(r"(\w+)[ :]*(.*?)[ ,]*(?:\b(?:at|on) )?\(?([0-9]{1,4} ?, ?[0-9]{1,4})?[).!]*")
_PROSE = re.compile(
    r"\b(is|are|was|be|i|me|my|you|your|we|us|it|that|this|a|an|up|to|in|for|if|not|one)\b(?!-)|\?"
)
"""Words that mark a sentence such as "Pick me up at six", and that a name holds only in quotes."""


def parse(line: str) -> Order:
    if order := _read(line):
        return order
    words = tokens(line)
    if words == ["pass"]:
        raise Unreadable("a turn in which nothing is done is just ended", END)
    mended = line
    for word in words[:1] if words and _near(words[0]) in _WISHES else words:
        if word not in _LETTERS and (near := _near(word)):
            mended = mended.replace(word, near, 1)
    if _read(mended):
        raise Unreadable("an order word is misspelt", mended)
    first = words[0] if words else ""
    squares = [square_name(square) for word in words if (square := read_square(word))]
    if read_square(first) and not _PROSE.search(line.replace(" to", "")):
        origin, target, *_ = (*squares, "4,5")
        cause = "a turn is a square, where its card goes, and what it attacks"
        raise Unreadable(cause, f"{origin} to {target}")
    numbered = any(character.isdigit() for character in line) and len(words) < 7
    terse = len(words) == 1 or (first == "place" and len(words) < 5)
    if first in _WORDS and (numbered or terse) and not _PROSE.search(line.replace(" to ", " ")):
        cause = f"'{first}' is written like '{_EXAMPLES[first]}'"
        raise Unreadable(cause + ("; a square is column,row" if numbered else ""), _EXAMPLES[first])
    raise Unreadable(f"an order starts with a square or one of: {', '.join(_WORDS)}")


def spoken(name: str) -> str:
    """A name as an order can hold it: a comma would make a list, and a hash a comment."""
    name = " ".join(re.sub('[#,"]', " ", name).split())
    return f'"{name}"' if _is_prose(name.lower()) else name


def _is_prose(name: str) -> bool:
    quoted = name.strip().startswith(('"', "\u201c"))
    return not quoted and (bool(_PROSE.search(name)) or len(name.split()) > 5)


def _near(word: str) -> str | None:
    return nearest_word(word, _WORDS)


def _read(line: str) -> Order | None:
    words = tokens(line)
    if "".join(words) in ("setup", "set-up"):
        return SetupRequest("setup")
    if words in ([END], [END, "turn"]):
        return Turn(closes=True)
    return _wish(line) if words and words[0] in _WISHES else _turn(words)


def _wish(line: str) -> SetupRequest | None:
    if not (found := _WISH.fullmatch(line)):
        return None
    word, name, square = found[1], found[2], read_square(found[3] or "")
    if not square and any(_is_prose(part) for part in name.split(",")):
        return None
    complete = {"general": name or square, "place": name and square, "pick": name and not square}
    return SetupRequest(word, name, square) if complete.get(word) else None


def _turn(words: list[str]) -> Turn | None:
    shape = "".join("S" if read_square(word) else _LETTERS.get(word, "?") for word in words)
    squares = [square for word in words if (square := read_square(word))]
    closes = shape.startswith("S") or shape.endswith("e")
    shape, deeds = re.sub("(?<=S)te$|e$", "", shape), []
    while shape:
        for pattern, word, (origin, target) in _SHAPES:
            if found := pattern.match(shape):
                attacker = None if origin is None else squares[origin]
                deeds.append(Deed(word, attacker, squares[target]))
                shape, squares = shape[found.end() :], squares[found[0].count("S") :]
                break
        else:
            return None
    return Turn(tuple(deeds), closes) if deeds else None
