"""Orders as players write them, and the actions that each stands for."""

import re
from collections.abc import Iterator

from engine.core.chance import Value
from engine.core.errors import Unreadable
from engine.core.game import END, Action, View
from engine.core.words import read_square
from engine.crusade.actions import PLAN
from engine.crusade.cards import CARDS
from engine.crusade.decks import EVENT_CARDS
from engine.crusade.figures import TOKENS
from engine.crusade.scanning import PLAN_WORDS
from engine.crusade.state import State
from engine.crusade.weapons import WEAPONS

Order = Action
PHRASEBOOK = (
    ("W3 move 12,7", "go there by the shortest way, opening doors, and stop on contact"),
    ("W3 shoot G2", "shoot at a figure"),
    ("end", "close your turn"),
)

_ID = re.compile(r"ex|(?:[wgocadsb]|ba|if|um)[0-9]{1,3}")
_DEEDS = ("ready", "move", "leave", "open", "shoot", "fight", "explode", "telekinesis", "wall")
_SECOND_WORDS = {
    "play": (*CARDS, *EVENT_CARDS),
    "take": tuple(CARDS),
    "drop": tuple(CARDS),
    "discard": tuple(CARDS),
    "prefer": (*CARDS, "board"),
    "swap": tuple(WEAPONS),
    "dreadnought": tuple(WEAPONS),
    "rerolls": ("on", "off"),
    "reinforce": ("", *TOKENS),
    END: ("",),
}


def parse(line: str) -> Order:
    words = line.split(" ")
    first, second = words[0], "".join(words[1:2])
    if first == PLAN and second in ("spread", "board"):
        return Action(PLAN, (_plan(words[1:]),))
    if (
        second in _SECOND_WORDS.get(first, ())
        or (first == "place" and read_square(second))
        or (_ID.fullmatch(first) and second in _DEEDS)
    ):
        return Action(" ".join(word.upper() if _ID.fullmatch(word) else word for word in words))
    raise Unreadable("that is not an order")


def _plan(words: list[str]) -> Value:
    """Read `spread`, or `board 1 ork 3,4 gretchin board 2 none`."""
    entries: list[list[Value]] = []
    board = 0
    for word in [] if words == ["spread"] else words:
        if word in ("1", "2", "3", "4"):
            board = int(word)
        elif word in PLAN_WORDS and board:
            entries.append([board, word, 0, 0])
        elif entries and (square := read_square(word)):
            entries[-1][2:] = square
        elif word != "board":
            raise Unreadable(f"a plan cannot hold '{word}'", "plan board 1 ork 3,4 gretchin")
    return entries


def spell(action: Action) -> str:
    if action.text != PLAN:
        return action.text
    entries = (
        f"board {board} {token}" + (f" {x},{y}" if x else "")
        for board, token, x, y in action.sealed[0]
    )
    return f"{PLAN} {' '.join(entries) or 'spread'}"


def expand(view: View[State], order: Order) -> Iterator[Action]:
    state, (first, *rest) = view.state, order.text.split(" ")
    acting = state.active and state.active.id == first
    if first in state.pieces and rest != ["ready"] and not acting:
        yield Action(f"{first} ready")
    if first == "reinforce" and rest and state.arrivals is None:
        yield Action(first)
    yield order
