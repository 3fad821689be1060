"""What people type for this game's orders. Nothing here is logged, so it may change freely."""

import re

from engine.core.errors import Unreadable
from engine.core.game import Reader, View
from engine.crusade.orders import targeting
from engine.crusade.orders.language import GROUPS
from engine.crusade.orders.routes import FAR
from engine.crusade.orders.slots import LETTERS
from engine.crusade.orders.vocabulary import callings, own_ids, weapon_callings
from engine.crusade.rules import sight
from engine.crusade.rules.model.state import Piece, State
from engine.kit.wording import listed
from engine.kit.words import STAYS, THE_REST, read_square, with_holds, with_verbs

_ID = rf"(?:{LETTERS})\d+"
_WHO = rf"{_ID}|ex|exarch"
_SEVERAL = "all|rest|heavies|lights|warriors|marines"
_SQUARE = r"\d+,\d+"
_GOES = (
    r"(?:(?:fall|pull|go|goe|come|move|run|step|head)s? )?(?:back|up|down|over)|"
    r"(?:retreat|withdraw|head|follow|flee)s?"
)
_ALIENS = r"(?:\d |an? |the )?(?:best|gretchin|ork|android|chaos|heavy|dreadnought)"
_WAY_OUT = "(?:the )?(?:exit|(?:psychic )?screen|dock)"
_PLACES = f"board|the token|{_WAY_OUT}"
_KILLS = rf"(?:kill|finish)(?:e?s)?(?: off)? ({_WHO})"
LOOSE = {
    # After a `~`, it is the text board's list of where the figures stand.
    rf"(?<!~ )({_WHO}) (?:to |towards? )?({_SQUARE})": r"\1 goto \2",
    rf"^({LETTERS})(\d+) (?:to|through|thru) (?:\1)?(\d+)(?!,)": r"\1\2-\1\3",
    r"(?:(w)arrior|(g)retchin|(o)rk|(a)ndroid|(b)lip) ?(\d+)(?!,)": r"\1\2\3\4\5\6",
    r"(shoot|fire|fight|attack|charge|kill|at) 0(\d)(?!,\d| \d)": r"\1 o\2",
    # A board is scanned by stepping onto it.
    r"(?<=\d )(?:to|and) scan(?: it| (?:the |that )?(?:next )?(?:board|room)(?: #?\d)?)?$": "",
    "(?:move|walk)s?(?= .*non.?stop)": "goto",
    rf"(?:{_GOES})(?: to| towards?)?(?= (?:\d+[ ,]\d+|{_WHO}|{_PLACES})\b)": "goto",
    rf"(?:blip|ork|gretchin|android|(?:gene)?stealer|(?:chaos )?marine) ({_ID})": r"\1",
    r"go(?:es)? (?:for|after|(?:and )?(?:kill|get))(?= (?:the )?(?:[a-z]+ )?[gocadsb]\d)": "charge",
    f"{STAYS}|holds? fire": "hold",
    rf"({_WHO}|{_SEVERAL}|and|then) (?:get|go|goe|run)s? out": r"\1 leave",
    r"^(?:all|every ?(?:one|body)) out": "all leave",
    r"^(?:all|every ?(?:one|body)) (?:go |come |move )?in(?:,| and)?(?: advance)?": "all advance",
    rf"^(?:retreat|withdraw|pull back) (all|everyone|everybody|{_WHO})(?= to)": r"\1 goto",
    "(?:keeps?|continues?) (?:on )?(?:shoot|fir)ing|opens? fire|(?:shoot|fire)s? again": "shoot",
    _KILLS: r"shoot \1 until dead",
    r"(?:fight|attack)s? (?:in )?(?:melee|hand to hand)|melees?": "fight",
    "(?:to|until) (?:the )?death|until killed": "until dead",
    f"{THE_REST}|every ?(?:one|body|thing)": "all",
    "(?:all )?(?:the )?(?:other|remaining|rest of the) (?=[a-z])(\\w+)": r"\1",
    "(nearest|closest|best) (?:enemy|alien|target)": r"\1",
    rf"(?<= )({_ID}) if (?:(?:he|it)(?:'s| is) )?(?:still )?alive": r"\1 if \1 alive",
    "(?:shoot|fire|attack|fight|charge|rush)s? to exit": "advance to exit",
    f"(?:run|head|make|go)s? for {_WAY_OUT}": "leave",
    rf"({_WHO}|{_SEVERAL}) to(?:wards?)?(?= {_WAY_OUT}| {_SQUARE}| board)": r"\1 goto",
    rf"({_SEVERAL}) run(?= to | for )": r"\1 go",
    f"(?:leave|escape|exit|flee|(?:get|go|goe|run)s? out)s? (?:through|thru|via|by) {_WAY_OUT}": (
        "leave"
    ),
    rf"(?:run|head|make)s? for(?= (?:the )?(?:{_SQUARE}|{_WHO}|token|board)\b)": "goto",
    "(?:shoot|fire)s? (?:at )?(?:will|(?:every|any)thing|all (?:his |its )?shots|"
    "what(?:ever)? (?:he|it|they) (?:can|sees?)|whatever(?: shows up| appears)?)": "shoot best",
    "(?:if|when|where) (?:(?:they|he|it|you) can|poss)": "if able",
    "(?:2|two) (?:times|shots)|x ?2|2x": "twice",
    "(?:3|three) (?:times|shots)|x ?3|3x": "thrice",
    "psychic screen": "screen",
    "^(?:take |use )?(.+) (?:instead|in place) of (.+)": r"swap \2 for \1",
    "without stopping": "nonstop",
    "(?:close|move)s? in|(?:move|push|press)(?:e?s)? (?:up|on|forward)(?=$|[,.])|keeps? going": (
        "advance"
    ),
    "(?:grab|get|fetch|take|pick up)s? (?:the )?token": "goto token",
    "^(?:use|activate)(?: my)?": "play",
    "^(?!play )(?:the |my )?([a-z !-]+?)!? (?:order )?card$": r"play \1",
    "^(?:order )?card:?": "play",
    "^(play .+) (?:order|card|event)": r"\1",
    rf"^(?:(?:bring|send|call) (?:in|on)|bring|reinforcements?:?)(?= {_ALIENS})": "reinforce",
}
"""Tried where a line cannot be read: each regular expression, with what it stands for."""
_MISREAD = {
    r"\b(\d+) x\b": r"\1x",
    r"^(dreadnought) (?=to \d+,\d)": r"\1 goto ",
    r"\b(advances?) (?:to the|towards?(?: the)?) exit\b": r"\1 to exit",
    r"\b(?:move|walk)s? to\b(?! (?:the )?exit)": "goto",
}
"""Lines that the table must read as it always has, which is not as a person means them."""
_AIMS = r"\b(?:shoot|fire|fight|attack|assault|hit|charge|rush|kill)(?:e?s)? (?:at |on )?"
_ACTS = rf"(?:{_AIMS}|(?:go|goto|move|advance|leave|hold)\b)"
_UNNUMBERED = r"(?!-| \d+\b(?! times| shots)| [gocadsb]\d)"
"""`ork 2` is O2, wherever he is."""
_PLACED = re.compile(rf"({_AIMS})(?:the )?([a-z ]{{1,25}}?) (?:at|on) ({_SQUARE})", re.IGNORECASE)
_ALL_HOLD = re.compile(r"^(?:the )?(?:all|rest|everyone):? hold\W*$", re.IGNORECASE)
"""The table's `all hold` would also stop the `heavies advance` above it."""
_EXCEPT = re.compile(
    rf",? (?:except(?: for)?|but|apart from|other than) (?:the )?"
    rf"((?:{_WHO})(?:,? (?:and )?(?:{_WHO}))*)\b",
    re.IGNORECASE,
)
_ARRIVALS = re.compile(
    rf"(reinforce|bring in|bring on) (?:(\d) )?([a-z -]+?) (?:at|on) "
    rf"({_SQUARE}(?:,? (?:and )?{_SQUARE})+)\.?"
)


def reader(view: View[State], read: Reader) -> Reader:
    """`read` knows the table. This adds what takes the position, or makes several orders of one."""
    foes = callings(p for p in view.state.pieces.values() if p.seat != view.seat and p.square)
    names = "|".join(sorted(foes, key=len, reverse=True))
    described = re.compile(
        rf"({_AIMS})(?:the |that )?(nearest |closest )?({names})s?\b{_UNNUMBERED}",
        re.IGNORECASE,
    )
    own = own_ids(view.seat or "")
    enemy = rf"(?!{own})(?:{_WHO})"
    # The table would take W2 in `W1 shoot G1 W2 shoot G2` for a second target.
    run_on = {rf"({_AIMS}(?:{enemy} )*{enemy}) (?=(?:{own}) {_ACTS})": r"\1, "}
    stray = re.compile(
        rf"{_AIMS}{enemy}(?:[ ,;.]+(?:and |then )?{enemy})*[ ,;.]+(?:and )?({own})\b"
    )

    def by_hand(found: re.Match[str]) -> str:
        """`kill` is a shot, but for one whose best attack is to fight that very enemy."""
        piece, foe = _named(view.state, found[1]), _named(view.state, found[2])
        ready = piece and piece.square and piece.seat == view.seat and not piece.is_blip
        fights = piece and foe and ready and targeting.attack_here(view.state, piece) is foe
        return f"{found[1]} fight {found[2]}" if fights else found[0]

    def placed(found: re.Match[str]) -> str:
        """`the ork at 19,5` is the one who stands there."""
        kind, square = foes.get(found[2].lower(), ()), read_square(found[3])
        return next((found[1] + foe.id for foe in kind if square in foe.squares), found[0])

    def understand(typed: str) -> list[str]:
        typed = with_verbs(typed, own, enemy)
        for pattern, meant in (_MISREAD | run_on).items():
            typed = re.sub(pattern, meant, typed, flags=re.IGNORECASE)
        typed = _without_own_weapon(view, with_holds(typed))
        if excepted := _excepted(read, typed):
            return excepted
        if arrivals := _arrivals(typed.lower()):
            return [order for line in arrivals for order in read(line)]
        doubts = []

        def by_id(found: re.Match[str]) -> str:
            ids = _meant(view, foes[found[3].lower()], found.string[: found.start()])
            if ids[1:] and not found[2]:
                doubts.append(f"'{found[3]}' may be any of {listed(ids)}")
            return found[1] + ids[0]

        typed = _PLACED.sub(placed, typed)
        typed = described.sub(by_id, typed) if foes else typed
        orders = read(re.sub(rf"\b({_WHO}) {_KILLS}\b", by_hand, typed, flags=re.IGNORECASE))
        if friend := next(filter(None, (stray.search(order.lower()) for order in orders)), None):
            cause = f"it would have {friend[1].upper()}, who is yours, for one more target"
            raise Unreadable(cause, f"{friend[1].upper()} shoot", a_guess=True)
        if doubts:
            raise Unreadable(doubts[0], "\n".join(orders))
        return [_ALL_HOLD.sub("others hold", order) for order in orders]

    return understand


def _without_own_weapon(view: View[State], typed: str) -> str:
    """In `W8 fire missile at A2` it is his own, and no enemy who has one."""
    for piece in view.state.side(view.seat or ""):
        if piece.weapons[1:] or piece.id.lower() not in typed.lower():
            continue
        for weapon in piece.weapons:
            names = "|".join(weapon_callings(weapon))
            gun = rf"(?:the |his |an? )?(?:{names})s?\b"
            deed = rf"(\b{piece.id}\b(?:(?!\b(?:{_WHO})\b).)*\b"
            aimed = rf"(?= (?:at |on )?(?:{_ID}|{_SQUARE}|the ))"
            for pattern in (rf"{deed}fires?) {gun}", rf"{deed}shoots?) {gun}{aimed}"):
                typed = re.sub(pattern, r"\1", typed, flags=re.IGNORECASE)
    return typed


def _excepted(read: Reader, typed: str) -> list[str]:
    """`all advance except W8` holds him back. In `all advance but W8 shoot` he has an order."""
    found = _EXCEPT.search(typed)
    if not found or (typed[found.end() :] and " " in typed[: found.start()]):
        return []
    try:
        first, *more = read(_EXCEPT.sub("", typed, 1))
    except Unreadable:
        return []
    if more or first.lower().split()[0] not in (*GROUPS, "rest", "everyone") or "hold" in first:
        return []
    return [*read(f"{found[1]} hold"), first]


def _arrivals(line: str) -> list[str]:
    """`reinforce 2 orks at 7,1 and 8,1` is an order for each square."""
    if not (found := _ARRIVALS.fullmatch(line)):
        return []
    squares = re.findall(_SQUARE, found[4])
    fits = int(found[2] or len(squares)) == len(squares)
    return [f"reinforce {found[3]} {square}" for square in squares] if fits else []


def _named(state: State, word: str) -> Piece | None:
    return state.pieces.get("EX" if word.lower() == "exarch" else word.upper())


def _meant(view: View[State], foes: list[Piece], before: str) -> list[str]:
    """Those in sight from where the line has put its attacker, or else all: the nearest first."""
    state, origin = view.state, None
    for word in re.findall(rf"\b(?:{_WHO}|\d+[ ,]\d+)\b", before.lower()):
        piece = _named(state, word)
        if piece and piece.seat == view.seat:
            origin = piece.square
        elif (square := read_square(word.replace(" ", ","))) in state.board.floor:
            origin = square
    if not origin:
        return [foe.id for foe in foes]
    seen, steps = sight.visible(state, origin), state.board.distances(origin)
    foes = [foe for foe in foes if not seen.isdisjoint(foe.squares)] or foes
    return [foe.id for foe in sorted(foes, key=lambda foe: steps.get(foe.squares[0], FAR))]
