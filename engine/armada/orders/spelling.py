"""Writing an action, or a card's name, as an order that will be read back as the same."""

import re
from collections import Counter

from engine.armada.rules.moves import Do, Move, read
from engine.core.errors import Illegal
from engine.core.game import Action
from engine.core.names import plain

PROSE = re.compile(
    r"\?|\b(i|you|we|they|he|she|it|me|us|him|them|your|our|is|are|was|were|be|been|will|would|"
    r"has|have|had|this|that|these|as|so|but|not|again|soon|later|well|in|going|looks|"
    r"tomorrow|tonight|today|please|thanks|luck|safe|nice|fair|along|enough|by|for|of)\b"
)
"""Words that mark a line as a sentence, and so as no order."""
LONGEST_NAME = 4
_AWKWARD = re.compile(
    r"[^\w '-]|[0-9]|\b(?:to|on|onto|with|and|then|face|replacing|all)\b|^(?:a|an|my) "
)


def spelt(name: str) -> str:
    """A card's name as an order can carry it: run together, if its words would be misread."""
    typed = name.lower()
    odd = PROSE.search(typed) or _AWKWARD.search(typed) or len(typed.split()) > LONGEST_NAME
    return plain(name) if odd else typed


def spell(action: Action) -> str:
    try:
        move = read(action.text)
    except Illegal:
        return action.text
    match move.do, action.sealed:
        case Do.DECK, [str(name), *cards]:
            lines = (f"deck {n} {card}" for card, n in Counter(cards).items())
            return f"deck {name}" if name else "\n".join(lines)
        case Do.STANDING, [str(order)]:
            return order
        case Do.PLAY, _:
            return f"play {spelt(move.name)}"
        case Do.FIT, _:
            return f"fit {spelt(move.name)} to {move.unit} face up{_replacing(move)}"
        case Do.HIDE, [str(name)]:
            return f"fit {spelt(name)} to {move.unit}{_replacing(move)}"
        case Do.SCAN, _:
            return f"{move.unit} scan with {spelt(move.name)}"
        case Do.ATTACK | Do.JOIN, [[damage, value], pursue]:
            order = f"{move.unit} {move.do} {move.target} with {value} {damage}"
            return order if pursue else f"{order} no pursuit"
    return action.text


def _replacing(move: Move) -> str:
    return f" replacing {move.slot}" if move.slot else ""
