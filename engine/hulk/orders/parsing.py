"""Reading a line as an order."""

import re
from collections.abc import Iterator

from engine.core.errors import Unreadable
from engine.core.game import END, RESIGN
from engine.core.grid import FACINGS, distance
from engine.hulk.orders.language import ABLE, ALL, BLIPS, DOOR, NEAREST, VERBS, Guard, Order
from engine.hulk.rules.actions import PLACE_AUTO
from engine.hulk.rules.heuristics import STANDING_ORDERS
from engine.hulk.rules.model.board import REACH
from engine.kit.sight import squares_along
from engine.kit.words import nearest_word, read_square, tokens

_ID = re.compile(r"[mb][1-9][0-9]{0,4}|g[1-9][0-9]{0,4}[a-f]?")
_GROUPS = {"all": ALL, "everyone": ALL, "blips": BLIPS}
_VERBS = {word: verb for verb, row in VERBS.items() for word in (verb, *row.synonyms.split())}
_VERBS |= {f"{verb}s": verb for verb in VERBS}
_FACINGS = {word: facing for facing in FACINGS for word in (facing.word, facing.word[0])}
_QUARTERS = {"forward": 0, "forwards": 0, "ahead": 0, "right": 1, "left": 3}
_QUARTERS |= dict.fromkeys(("back", "backward", "backwards", "around", "round", "about"), 2)
_NAMES = dict.fromkeys(("nearest", "closest", "enemy", "any"), NEAREST)
_NAMES |= dict.fromkeys(("door", "machine"), DOOR)
_TESTS = {"alive": ("alive", True), "dead": ("alive", False), "visible": ("visible", True)}
_TESTS |= {"seen": ("visible", True), "hidden": ("visible", False)}
_FLAGS = {"until-dead": "until", "with-cp": "cp", "nonstop": "nonstop", "twice": "twice"}
_FLAGS |= {"shooting": "shooting", "firing": "shooting"}
_PHRASES = {
    ("until", "dead"): "until-dead",
    ("until", "destroyed"): "until-dead",
    ("till", "dead"): "until-dead",
    ("with", "cp"): "with-cp",
    ("with", "cps"): "with-cp",
    ("using", "cp"): "with-cp",
    ("without", "stopping"): "nonstop",
    ("no", "stop"): "nonstop",
    ("clear", "jam"): "unjam",
    ("pick", "up"): "take",
    ("all", "blips"): "blips",
}
_FILLER = {"to", "at", "the", "on", "and", "&", "towards", "facing", "face", "then", "is", "-"}
_FILLER |= {"in", "into", "square", "squares", "object", "bulkhead", "flamer", "bolter"}
_BEFORE_ZONE = ("from", "via", "zone", "entry")
_BARE = {END: END, "end turn": END, "end of turn": END, "end my turn": END, PLACE_AUTO: PLACE_AUTO}
_BARE |= {order: order for order in STANDING_ORDERS}
_ORDER_WORDS = (
    *VERBS, *_QUARTERS, *_NAMES, *_TESTS, *(facing.word for facing in FACINGS),
    "until", "with", "nonstop", "twice", "facing", "from", "unless", "turn", "shooting", ABLE,
)  # fmt: skip
_BARE_WORDS = (RESIGN, *sorted({word for order in _BARE for word in order.split()}))
_KNOWN = {*_VERBS, *_ORDER_WORDS, *_FILLER, *_GROUPS, *(word for pair in _PHRASES for word in pair)}
_PARTS = {
    "square": "a square, written column,row",
    "name": "a piece or 'nearest'",
    "facing": "north, east, south or west",
    "quarters": "a direction such as 'left'",
    "steps": "a number of steps",
    "zone": "the letter of an entry zone",
    "until": "'until dead'",
    "nonstop": "'nonstop'",
    "twice": "'twice'",
    "shooting": "'shooting'",
}
_MOST_WORDS = 120
_MOST_SLIPS = 3
_NO_SLIPS = ("enid", "design")
"""Common in signatures, and one slip from `end` or `resign`."""
_COURTESIES = ("please", "pls", "thanks", "now", "ok", "i")
_POSTCODE = re.compile(r"[0-9][a-z]{2}")


def parse(line: str) -> Order:
    words = tokens(line)
    try:
        return _read(words)
    except Unreadable as error:
        raise Unreadable(str(error), _suggest(words)) from None


def _name(word: str) -> str:
    return word[0].upper() + word[1:]


def _joined(words: list[str]) -> list[str]:
    """Make one word of each two-word phrase."""
    joined: list[str] = []
    for word in words:
        if joined and (joined[-1], word) in _PHRASES:
            joined[-1] = _PHRASES[joined[-1], word]
        else:
            joined.append(word)
    return joined


def _read(words: list[str]) -> Order:
    if len(words) > _MOST_WORDS:
        raise Unreadable(f"an order may have at most {_MOST_WORDS} words")
    if bare := _BARE.get(" ".join(words)):
        return Order(bare)
    words, guard = _cut_guard(_joined(words))
    pieces, rest = _cut_pieces(words)
    if not pieces and not (rest[:1] == ["place"] and any(map(read_square, rest))):
        if guard and " ".join(rest) in _BARE:
            raise Unreadable("only an order to a piece can have a condition")
        if policies := [order for order in STANDING_ORDERS if order.split()[:1] == rest[:1]]:
            raise Unreadable(f"the standing orders are {', '.join(map(repr, policies))}")
        raise Unreadable("an order begins with a piece, such as M1, or is 'end'")
    if not rest:
        raise Unreadable(f"it does not say what {pieces[0]} should do")
    if rest[0] in _QUARTERS:
        rest = ["move", *rest]
    if rest[0] not in _VERBS:
        raise Unreadable(f"{rest[0][:30]!r} is not an order; the orders are {', '.join(VERBS)}")
    order = Order(_VERBS[rest[0]], pieces, guard=guard)
    _check_parts(order, list(_fill(order, rest[1:])))
    if guard and not guard.subject:
        named = [target for target in order.targets if isinstance(target, str) and target != DOOR]
        order.guard = guard._replace(subject=named[0] if named else NEAREST)
    return order


def _cut_pieces(words: list[str]) -> tuple[tuple[str, ...], list[str]]:
    pieces: list[str] = []
    for index, word in enumerate(words):
        if _ID.fullmatch(word) or word in _GROUPS:
            pieces.append(_GROUPS.get(word) or _name(word))
        elif not pieces or word not in ("and", "&", "-"):
            return tuple(dict.fromkeys(pieces)), words[index:]
    return tuple(dict.fromkeys(pieces)), []


def _cut_guard(words: list[str]) -> tuple[list[str], Guard | None]:
    start = next((i for i, word in enumerate(words) if word in ("if", "unless")), None)
    if start is None:
        return words, None
    if words[start : start + 2] in (["if", ABLE], ["if", "possible"]):
        rest = words[start + 2 :]
        return words[:start] + (rest[1:] if rest[:1] == ["then"] else rest), Guard("", ABLE, True)
    subject, expected = "", words[start] == "if"
    for index, word in enumerate(words[start + 1 :], start + 1):
        if word in _TESTS:
            test, sense = _TESTS[word]
            rest = words[index + 1 :]
            rest = rest[1:] if rest[:1] == ["then"] else rest
            return words[:start] + rest, Guard(subject, test, expected == sense)
        if word in ("not", "no"):
            expected = not expected
        elif _NAMES.get(word) == NEAREST and subject in ("", NEAREST):
            subject = NEAREST
        elif _ID.fullmatch(word) and not subject:
            subject = _name(word)
        elif word not in ("is", "still", "it"):
            break
    raise Unreadable(
        "a condition is 'if', a piece, then 'alive', 'dead' or 'visible'; or 'if able'"
    )


def _fill(order: Order, words: list[str]) -> Iterator[str]:
    """Put each word after the verb in its place, and yield the name of that part."""
    last = ""
    for word in words:
        lettered = last in _BEFORE_ZONE or order.verb in ("zone", "enter")
        if square := read_square(word):
            previous = order.targets[-1] if order.targets else ""
            if last == "to" and isinstance(previous, tuple) and distance(previous, square) <= REACH:
                order.targets += tuple(squares_along(previous, square))
            else:
                order.targets += (square,)
            yield "square"
        elif len(word) == 1 and "a" <= word <= "z" and (lettered or word not in _FACINGS):
            order.zone = word.upper()
            yield "zone"
        elif _NAMES.get(word) == DOOR and (len(words) > 1 or order.verb in ("open", "close")):
            # Beside a square or after `open`, the word adds nothing.
            if order.verb in ("shoot", "attack") and not any(map(read_square, words)):
                order.targets += (DOOR,)
        elif _ID.fullmatch(word) or word in _NAMES:
            name = _NAMES.get(word) or _name(word)
            if order.targets[-1:] != (NEAREST,) or name != NEAREST:
                order.targets += (name,)
                yield "name"
        elif word in _FACINGS:
            order.facing = _FACINGS[word]
            yield "facing"
        elif word in _QUARTERS:
            order.quarters = _QUARTERS[word]
            yield "quarters"
        elif order.verb == "move" and re.fullmatch("[1-9][0-9]?", word) and len(words) > 1:
            order.steps = int(word)
            yield "steps"
        elif word in _FLAGS:
            yield _FLAGS[word]
        elif word.isdigit() or word[0].isdigit():
            raise Unreadable(f"{word[:30]!r} is not a square; write column,row, such as 3,4")
        elif word in _VERBS and word not in _FILLER and word not in _BEFORE_ZONE:
            raise Unreadable(f"'{word}' begins a second order; give each its own line")
        elif word not in _FILLER and word not in _BEFORE_ZONE:
            raise Unreadable(f"{word[:30]!r} means nothing after '{order.verb}'")
        last = word


def _check_parts(order: Order, parts: list[str]) -> None:
    verb, row = order.verb, VERBS[order.verb]
    takes = row.takes.replace("squares", "square").split()
    for part in parts:
        if part not in takes and part != "cp":
            raise Unreadable(f"'{verb}' does not take {_PARTS[part]}")
        if part not in ("square", "name") and parts.count(part) > 1:
            raise Unreadable(f"'{verb}' has the same part twice; give each order its own line")
    if row.needs and not set(row.needs.split()) & set(parts):
        raise Unreadable(f"'{verb}' needs {_PARTS[row.needs.split()[0]]}")
    if len(order.targets) > 1 and "squares" not in row.takes:
        raise Unreadable(f"'{verb}' takes one target; give each order its own line")
    if order.quarters is not None and (order.facing is not None or order.targets):
        raise Unreadable(f"'{verb}' takes one direction")
    if order.targets and "steps" in parts:
        raise Unreadable("'move' takes a square, or a direction and a number of steps")
    if DOOR in order.targets and verb not in ("shoot", "attack"):
        raise Unreadable(f"'{verb}' needs the square of the door or machine")
    if verb == "deploy" and len(order.targets) != len(order.pieces) and ALL not in order.pieces:
        raise Unreadable("'deploy' takes one square for each marine")
    order.until_dead, order.with_cp = "until" in parts, "cp" in parts
    order.shooting = "shooting" in parts
    order.nonstop = order.shooting or "nonstop" in parts
    if "twice" in parts:
        order.targets = tuple(target for target in order.targets for _ in range(2))


def _suggest(words: list[str]) -> str:
    """The nearest valid order, or nothing if the line looks like prose."""
    if not words or len(words) > _MOST_WORDS:
        return ""
    if sum(map(_is_strange, words)) > _MOST_SLIPS:
        # Mending is slow, and this is a sentence. Only its opening can be an order.
        if not _ID.fullmatch(words[0]):
            return ""
        words = words[:6]
    for attempt in _repairs(words):
        try:
            if attempt != [RESIGN]:
                _read(attempt)
        except Unreadable:
            continue
        lettered = [
            _name(word)
            if _ID.fullmatch(word) or (len(word) == 1 and word not in _FACINGS)
            else word
            for word in attempt
        ]
        return " ".join(lettered)
    return ""


def _is_strange(word: str) -> bool:
    return len(word) > 2 and not (word in _KNOWN or _ID.fullmatch(word) or read_square(word))


def _mend(word: str, vocabulary: tuple[str, ...]) -> str:
    return (_is_strange(word) and nearest_word(word, vocabulary)) or word


def _repairs(words: list[str]) -> Iterator[list[str]]:
    """Lines that the sender may have meant, the closest first."""
    if len(words) <= 3 and words[-1] not in _NO_SLIPS:
        yield [_mend(word, _BARE_WORDS) for word in words]
    mended = _paired([_mend(word, _ORDER_WORDS) for word in words])
    named = [word for word in mended if _ID.fullmatch(word)]
    if named or len(words) > 2 or len(words[-1]) > 5:
        yield mended
    if mended[0] in _VERBS and mended[1:2] == named[:1] != []:
        yield [mended[1], mended[0], *mended[2:]]
    if len(plain := [word for word in mended if word not in _COURTESIES]) < len(mended):
        yield plain
    if len(words) == 2 and words[0] in _VERBS and words[1] in _GROUPS:
        yield words[::-1]
    if len(words) == 2 and words[0] == "blips" and mended[1] in _VERBS:
        yield ["blips", "goto", "nearest"]
    if words == ["overwatch"]:
        yield ["all", *words]
    if len(words) == 2 and words[0] == "reroll":
        yield ["reroll", "safe"]
    if len(words) > 2 and _ID.fullmatch(whole := words[0][0] + words[1]):
        yield [whole, *mended[2:]]
    if words[0] in _VERBS and (named or any(map(read_square, mended))):
        yield ["m1", *mended]
    if not _ID.fullmatch(words[0]) or any(map(_POSTCODE.fullmatch, words[1:2])):
        return
    verb = next((_VERBS[word] for word in mended if word in _VERBS), None)
    for end in range(min(len(mended) - 1, 12), 2, -1):
        if mended[end - 1] not in _FILLER:
            yield mended[:end]
    if verb:
        yield [words[0], verb, *VERBS[verb].example.lower().split()]
    yield [words[0], "goto", next(filter(read_square, mended), "3,4")]


def _paired(words: list[str]) -> list[str]:
    """Make a square of two numbers that lack their comma."""
    paired: list[str] = []
    for word in words:
        if paired and read_square(f"{paired[-1]},{word}"):
            paired[-1] += f",{word}"
        else:
            paired.append(word)
    return paired
