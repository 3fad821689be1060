"""Reading the orders of Deadly Doubles."""

import re
from typing import NamedTuple, TypeAlias

from engine.core.errors import Unreadable
from engine.core.game import END
from engine.core.grid import Square
from engine.core.names import plain
from engine.kit.words import nearest_word, read_square, tokens

NEW = "new"
"""The first unseen card, in reading order."""
OLD = "old"
"""A card that has been seen, which tells the others nothing."""
Choice: TypeAlias = Square | str

_STYLES = {"bold": NEW, "safe": OLD}
_LINKS = ("else", "or", "and", "then", "otherwise")
_PROSE = re.compile(r"(care|it|your|my|a|the|that|this|five|good|heart|me|you|as|no)\b")
"""What follows "take" in a sentence, and hardly ever begins the name of a card."""


class Flip(NamedTuple):
    first: Choice
    second: Choice | None = None
    """What to turn if the first card's double has not been seen."""


class Take(NamedTuple):
    card: str = ""
    """As it was typed. Empty, it means every pair that has been seen."""


class PlayOut(NamedTuple):
    """The whole of a turn."""

    second: str


Order: TypeAlias = Flip | Take | PlayOut


def parse(line: str) -> Order:
    if order := _read(line):
        return order
    verb, _, rest = line.partition(" ")
    meant = nearest_word(verb, ("flip", "play", "take"))
    # Almost anything may follow "take", so a slip for it must be plainer.
    if meant and (meant != "take" or rest == "all") and _read(f"{meant} {rest}"):
        raise Unreadable(f"there is no order '{verb}'", f"{meant} {rest}")
    if verb == "flip" and (len(rest.split()) < 3 or re.search("[0-9]", rest)):
        cause = "'flip' takes one or two squares, each written column,row"
        raise Unreadable(cause, "flip 3,4 else 5,1")
    if verb == "play" and (style := nearest_word(plain(rest), _STYLES) or ("" if rest else "bold")):
        raise Unreadable("'play' is followed by 'bold' or 'safe'", f"play {style}")
    if line == "take":
        raise Unreadable("'take' is followed by a card's name, or 'all'", "take all")
    raise Unreadable("the orders are 'play', 'flip' and 'take'")


def _read(line: str) -> Order | None:
    match tokens(line):
        case words if words in ([END], [END, "turn"]):
            return PlayOut(NEW)
        case ["play", style] if style in _STYLES:
            return PlayOut(_STYLES[style])
        case ["take", "all"] | ["take", "pairs"] | ["take", "all", "pairs"]:
            return Take()
        case ["take", *words] if 0 < len(words) < 10 and not read_square(words[0]):
            name = line.partition("take")[2].strip(" :")
            return None if _PROSE.match(name) or len(name.split()) > 4 else Take(name)
        case ["flip" | "take", *words]:
            return _flip([word for word in words if word not in _LINKS])
    return None


def _flip(words: list[str]) -> Flip | None:
    choices = [read_square(word) or word for word in words]
    if not 1 <= len(choices) <= 2:
        return None
    if any(isinstance(choice, str) and choice not in (NEW, OLD) for choice in choices):
        return None
    return Flip(*choices)
