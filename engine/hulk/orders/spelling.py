"""Typed orders that take the position to read, or that the grammar has no single word for."""

import re

from engine.core.errors import Unreadable
from engine.core.game import Reader
from engine.core.grid import ahead, square_name
from engine.hulk.orders.naming import number
from engine.hulk.orders.parsing import VERBS
from engine.hulk.rules.model.board import STARTS
from engine.hulk.rules.model.state import DEPLOYMENT, MARINE, State
from engine.kit.wording import listed
from engine.kit.words import THE_REST, with_holds, with_verbs

_MARINE, _BEAST = r"m\d+", r"g\d+[a-f]?"
_FOLLOW = re.compile(
    rf"(?:((?:m\d+[ ,&]+(?:and )?)+)|(?:rest|{THE_REST}) )(?:follows?|close up|keep up|move up)"
    r"(?: up| on| behind| him)?[.! ]*",
    re.IGNORECASE,
)
_RUN_ON = re.compile(
    rf"(\d[, ]\d+|\b(?:g\d+[a-f]?|north|east|south|west|[nesw]|left|right|door|dead|unjam|cp|"
    r"(?<=enter )[a-z]|"
    rf"(?:forward|fwd|back)(?: \d)?)) (?=(?:{VERBS}|on overwatch)s?\b)"
    r"(?!fac|zone|keep|close (?:to|by)|(?:open|shut|hit)\W*$)",
    re.IGNORECASE,
)
"""The end of one order, with only a space before the next one's verb."""
_RANGE = re.compile(r"(?<![\w-])([mbg]\d+[a-f]?)-([mbg]\d+[a-f]?)(?![\w-])", re.IGNORECASE)
_ROLE = re.compile(
    r"\b((?:charge|rush|attack|assault|fight|hit)s? )(?:the )?(flamer|sergeant)\b(?! m\d)",
    re.IGNORECASE,
)
_TWO_TARGETS = (
    r"\b((?:shoot|fire|attack|charge)s? (?:at )?)(([gm])\d+[a-f]?)((?: '?(?:un)?till? dead)?),? "
    r"(?:and then|then|and) (\3\d+[a-f]?)(?=$|[,.;]| with| till?| until)"
)
_MISREAD = {
    r"\b((?:shoot|fire)s?(?:(?: at)? (?:g\d+[a-f]?|nearest))?) (?:twice|x ?2)\b": r"\1, \1",
    _TWO_TARGETS: r"\1\2\4, \1\5\4",
    r"\b(?:overwatch|ow) (?:facing |looking )?(north|east|south|west)\b": r"face \1, overwatch",
    r"\bopens? fire\b": "shoot",
    r"\babout[ -](?:face|turn)\b": "turn around",
    r"(?<=\d )(?:fire|shoot)s? (?:the |his )?flamer(?= (?:at )?(?:\d+,|g\d))": "flame",
}
"""The table has no second shot or target, and no facing for overwatch. It takes the others for a
door, a step back, and a bolter."""
_CONDITION = re.compile(r"\b(?:if|unless)\b(?! able| possible)", re.IGNORECASE)


def reader(state: State, read: Reader) -> Reader:
    """A marine cannot step sideways. Told to `move to` the square at his side, he turns first."""
    sideways = "|".join(
        f"{marine.id} (?:move|walk)s? to {square_name(ahead(marine.square, side))}"
        for marine in state.on_board(MARINE)
        for side in (marine.facing.turned(1), marine.facing.turned(3))
    )

    def mended(order: str) -> str:
        found = sideways and re.fullmatch(sideways, order, re.IGNORECASE)
        return f"{order.split()[0].upper()} goto {order.split()[-1]}" if found else order

    def understand(typed: str) -> list[str]:
        for pattern, meant in _MISREAD.items():
            typed = re.sub(pattern, meant, typed, flags=re.IGNORECASE)
        typed = with_verbs(with_verbs(typed, _MARINE, _BEAST), _BEAST, _MARINE)
        typed = _by_id(state, with_holds(typed))
        orders = [mended(order) for order in _parted(read, _with_leader(state, typed))]
        return _deployed(state, typed, orders) if state.turn == DEPLOYMENT else orders

    return understand


def _by_id(state: State, typed: str) -> str:
    """The table takes `M1-M3` for two marines, and `charge the flamer` for `charge nearest`."""

    def run(found: re.Match[str]) -> str:
        first, last = found[1].capitalize(), found[2].capitalize()
        ids = [name for name in state.pieces if name[0] == first[0]]
        ids.sort(key=lambda name: (int(number(name)), name))
        between = ids[ids.index(first) : ids.index(last) + 1] if {first, last} <= {*ids} else []
        return " ".join(between) or found[0]

    def bearer(found: re.Match[str]) -> str:
        ids = [marine.id for marine in state.on_board(MARINE) if marine.role == found[2].lower()]
        if len(ids) != 1:
            cause = f"may be any of {listed(ids)}" if ids else "is no marine on the board"
            raise Unreadable(f"'{found[2]}' {cause}")
        return found[1] + ids[0]

    return _ROLE.sub(bearer, _RANGE.sub(run, typed))


def _parted(read: Reader, typed: str) -> list[str]:
    """`M4 5,5 east overwatch` is two orders, since it cannot be one."""
    try:
        return read(typed)
    except Unreadable as error:
        if _CONDITION.search(typed):
            raise  # It may belong to either order.
        try:
            return read(_RUN_ON.sub(r"\1, ", typed))
        except Unreadable:
            raise error from None


def _deployed(state: State, typed: str, orders: list[str]) -> list[str]:
    """`M2 4,3` puts him on that start square. A spelt-out `goto` may be meant for after `end`."""
    starts = "|".join(square_name(at) for squad in STARTS for at in state.board.marked(squad))
    verbs = "place" if re.search(r"\bgo", typed, re.IGNORECASE) else "place|goto"
    placed = re.compile(rf"^(m\d+) (?:{verbs}) (?=(?:at |on )?(?:{starts})\b)", re.IGNORECASE)
    return [placed.sub(r"\1 deploy ", order) for order in orders]


def _with_leader(state: State, typed: str) -> str:
    """`M3 M4 follow` and `rest follow` mean the man at the head of their file."""
    if not (found := _FOLLOW.fullmatch(typed)):
        return typed
    front = {
        marine.id: state.occupied.get(ahead(marine.square, marine.facing), "")
        for marine in state.on_board(MARINE)
    }
    names = re.findall(r"M\d+", (found[1] or "").upper())
    file = names or [name for name in front if front[name] in front]
    leaders = {front[name] for name in file if name in front}.difference(file)
    who = " ".join(names) or "rest"
    if len(leaders) != 1 or not leaders <= front.keys():
        first = next((name for name in front if name not in names), "M1")
        raise Unreadable("it does not say whom to follow", f"{who} goto {first}", a_guess=True)
    return f"{who} goto {leaders.pop()}"
