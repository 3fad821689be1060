"""Reading the orders that are given to no figure: cards, set-up, plans and reinforcements."""

from collections.abc import Callable

from engine.core.chance import Value
from engine.core.errors import Unreadable
from engine.core.game import Action
from engine.crusade.orders import vocabulary
from engine.crusade.orders.language import BEST, Order, Request, Summons, Target
from engine.crusade.orders.vocabulary import BOARD_WORDS, is_place
from engine.crusade.rules.actions import PLAN, SIDES
from engine.crusade.rules.model.figures import TOKENS
from engine.kit.words import read_square


def _listing(lexicon: vocabulary.Lexicon, *others: str) -> Callable[[str, list[str]], Order]:
    def read(verb: str, words: list[str]) -> Order:
        if not (names := lexicon.read(verb, words, others)):
            raise Unreadable(f"'{verb}' needs the name of a {lexicon.sort}")
        return Request(verb, names)

    return read


def _place(verb: str, words: list[str]) -> Order:
    if len(words) != 1 or not (square := read_square(words[0])):
        raise Unreadable(
            "'place' names a square", "place 12,7" if any(map(is_place, words)) else ""
        )
    return Action(f"place {square[0]},{square[1]}")


def _rerolls(verb: str, words: list[str]) -> Order:
    if words not in (["on"], ["off"]):
        raise Unreadable("'rerolls' is 'on' or 'off'", "rerolls on" if len(words) < 2 else "")
    return Request(verb, tuple(words))


def _prefer(verb: str, words: list[str]) -> Order:
    if words[:1] != ["board"]:
        return _listing(vocabulary.ORDER_NAMES)(verb, words)
    if len(words) != 2 or words[1] not in (*BOARD_WORDS, "any"):
        raise Unreadable("the boards are 1 to 4, or 'any'", "prefer board any")
    return Request(verb, tuple(words))


def _reinforce(verb: str, words: list[str]) -> Order:
    if not words:
        return Action(verb)
    names = [name for name in vocabulary.ALIENS.read(verb, words, (BEST, "near")) if name != "near"]
    near: Target = ""
    if names and is_place(names[-1].lower()):
        near = read_square(names[-1]) or names[-1]
        del names[-1]
    if names == [BEST]:
        return Summons((), near)
    if not names or not all(name in TOKENS for name in names):
        cause = "'reinforce' lists aliens, and then at most one square or figure to come near"
        raise Unreadable(cause, "reinforce 2 orks gretchin near 1,5")
    exactly = len(names) == 1 and not isinstance(near, str) and "near" not in words
    return Summons(tuple(names), near, exactly)


def _plan(verb: str, words: list[str]) -> Order:
    """Read `spread`, or `board 1 ork 3,4 2 gretchin board 2 none`."""
    entries: list[list[Value]] = []
    example = "plan board 1 2 orks gretchin 3,4"
    if words == ["spread"]:
        return Action(PLAN, (entries,))
    if words[:1] != ["board"]:
        named = vocabulary.BLIPS.take([word for word in words if word.isalpha()])
        raise Unreadable("a plan begins with a board", example if named or not words else "")
    board, begun = 0, 0
    names = list(vocabulary.BLIPS.read(verb, words, ("board", *BOARD_WORDS)))
    while names:
        name = names.pop(0)
        if name == "board" and names[1:] and names[0] in BOARD_WORDS:
            board, begun = int(names.pop(0)), len(entries)
        elif name in vocabulary.BLIPS.ids and board:
            entries.append([board, name, 0, 0])
        elif entries[begun:] and (square := read_square(name)):
            entries[-1][2:] = square
        else:
            raise Unreadable("a plan gives each board, 1 to 4, and then its blips", example)
    return Action(PLAN, (entries,))


REQUESTS: dict[str, Callable[[str, list[str]], Order]] = {
    "play": _listing(vocabulary.PLAYS, *SIDES),
    "take": _listing(vocabulary.HAND),
    "drop": _listing(vocabulary.HAND),
    "swap": _listing(vocabulary.KIT),
    "squad": _listing(vocabulary.KIT),
    "weapons": _listing(vocabulary.ARMS),
    "cards": _listing(vocabulary.HAND),
    "discard": _listing(vocabulary.SKILL_NAMES),
    "dreadnought": _listing(vocabulary.ARMS),
    "rerolls": _rerolls,
    "prefer": _prefer,
    "place": _place,
    "reinforce": _reinforce,
    PLAN: _plan,
}
