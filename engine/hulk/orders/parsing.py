"""The table of orders."""

from functools import partial

from engine.core.errors import Unreadable
from engine.core.game import END
from engine.core.grid import FACINGS, distance
from engine.hulk.orders.language import (
    ABLE,
    ALL,
    BLIPS,
    DOOR,
    HOLD,
    NEAREST,
    PHRASEBOOK,
    REST,
    Guard,
    Order,
)
from engine.hulk.rules.actions import PLACE_AUTO
from engine.hulk.rules.heuristics import STANDING_ORDERS
from engine.hulk.rules.model.board import REACH
from engine.hulk.rules.model.state import Target
from engine.kit.grammar import Form, Grammar
from engine.kit.patterns import SQUARE, Parts, Slot, Slots
from engine.kit.sight import squares_along
from engine.kit.words import STAYS, THE_REST

# fmt: off
_VERBS = (
    # The verb and its synonyms       What may follow, in any order                 Example
    ("move|step|walk",                "<target>|<facing>|<turn>|<steps>|<nonstop>", "3,4"),
    ("goto|go|run|advance",           "<target>|<way>|<nonstop>|<shooting>",        "3,4"),
    ("face|turn|rotate",              "<facing>|<turn>",                            "north"),
    ("shoot|fire",                    "<target>|<until>",                           "nearest"),
    ("attack|assault|fight|hit",      "<target>|<until>",                           "nearest"),
    ("charge|rush",                   "<target>|<until>|<zone>",                    "nearest"),
    ("overwatch|ow|watch|guard",      "",                                           ""),
    ("unjam|clear jam",               "",                                           ""),
    ("flame|burn",                    "<line>|<target>|<twice>",                    "3,4"),
    ("spread",                        "<line>|<target>|<twice>",                    "3,4"),
    ("reload",                        "",                                           ""),
    ("open",                          "<square>",                                   "3,4"),
    ("close|shut",                    "<square>",                                   "3,4"),
    ("seal|weld",                     "<square>",                                   "3,4"),
    ("take|grab|pickup|pick up",      "<square>",                                   "3,4"),
    ("exit|leave|escape",             "",                                           ""),
    ("zone|assign",                   "<zone>",                                     "A"),
    ("enter",                         "<zone>",                                     ""),
    ("reveal|convert",                "<line>|<square>|<way>",                      ""),
    ("place",                         "<line>|<square>|<facing>",                   "3,4 north"),
    ("deploy",                        "<line>|<square>|<facing>",                   "3,4"),
    ("reroll",                        "",                                           ""),
    ("accept|keep",                   "",                                           ""),
)
# fmt: on
VERBS = "|".join(words for words, _, _ in _VERBS)
_AIM = ("square", "to_square", "id", "nearest")
_NEEDS = {
    "move": ((*_AIM, "facing", "turn"), "a square, written column,row, or a direction"),
    "goto": (_AIM, "a square, written column,row, or a piece"),
    "face": (("facing", "turn"), "north, east, south or west"),
    "flame": (_AIM, SQUARE.label),
    "spread": (_AIM, SQUARE.label),
    "zone": (("zone",), "the letter of an entry zone"),
    "place": ((*_AIM, "facing"), SQUARE.label),
    "deploy": (_AIM, SQUARE.label),
}

_GAP = r"[\s,.:;()!]"
_ID = "[mb][1-9][0-9]{0,4}|g[1-9][0-9]{0,4}[a-f]?"
_GROUPS = {"everyone": ALL, ALL: ALL, BLIPS: BLIPS, REST: REST}
_SLOTS: Slots = {
    "piece": Slot(
        f"{_ID}|(?:all{_GAP}+)?blips|all|everyone|rest",
        read=lambda text: BLIPS if BLIPS in text else _GROUPS.get(text, text.capitalize()),
        words=tuple(_GROUPS),
    ),
    "who": "<piece> (<piece>|and|&|-)* [<except>]",
    "except": "(except|but) [for] <spared> ([and] <spared>)*",
    "spared": Slot(_ID, "a piece", str.capitalize),
    "id": Slot(_ID, "a piece", str.capitalize),
    "nearest": dict.fromkeys((NEAREST, "closest", "enemy", "any"), NEAREST),
    "target": "<square>|<id>|<nearest>",
    "to_square": SQUARE,
    "line": "to <to_square>",
    "facing": {word: facing for facing in FACINGS for word in (facing.word, facing.word[0])},
    "turn": {"forward": 0, "forwards": 0, "ahead": 0, "right": 1, "left": 3}
    | dict.fromkeys(("back", "backward", "backwards", "around", "round", "about"), 2),
    "steps": Slot("[1-9][0-9]?", "a number of steps", int),
    "zone": Slot("[a-z]", "the letter of an entry zone", str.upper),
    "way": "(from|via|zone|entry) <zone>|<facing>|<zone>",
    "until": dict.fromkeys(("until dead", "until destroyed", "till dead"), True),
    "nonstop": dict.fromkeys(("nonstop", "without stopping", "no stop"), True),
    "shooting": {"shooting": True, "firing": True},
    "twice": {"twice": True},
    "cp": dict.fromkeys(("with cp", "with cps", "using cp"), True),
    "door": {DOOR: DOOR, "machine": DOOR},
    "filler": Slot(
        "towards|to|at|the|on|and|&|facing|face|then|is|-|into|in|squares?|object|bulkhead|flamer|"
        "bolter|from|via|zone|entry",
        words=("facing", "from", "towards"),
    ),
    "able": {"if able": True, "if possible": True},
    "if": {"if": True, "unless": False},
    "not": {"not": True, "no": True},
    "subject": Slot(_ID, read=str.capitalize),
    "any_enemy": dict.fromkeys((NEAREST, "closest", "enemy", "any"), NEAREST),
    "test": {"alive": ("alive", True), "dead": ("alive", False), "visible": ("visible", True)}
    | {"seen": ("visible", True), "hidden": ("visible", False)},
    "standing": {order: order for order in (PLACE_AUTO, *STANDING_ORDERS)},
}
_CONDITION = "(<able>|<if> (<not>|<subject>|<any_enemy>|is|still|it)* <test>) [then]"
_SPENDING = r"(?:using|use|with|w|spend(?:ing)?) (?:an? |the |my )?|\+ ?"
_POINTS = "(?:command points?|c ?ps?)"
_AT_NEED = "(?: (?:if|as|when) (?:needed|necessary|required|need be))?"
_LOOSE = {
    r"^([mbg]\d+[a-f]?) (\d+,\d+)": r"\1 goto \2",
    r"^((?:(?:[mbg]\d+[a-f]?|all|everyone|rest|and),? )+)(?:in )?(from [a-z] )?to(?= \d+,\d)": (
        r"\1goto \2"
    ),
    r"(?:head|make|run|go|goe)s? for(?! m\d)|(?:head|retreat|proceed|follow)s?": "goto",
    r"(?:run|go|goe)s? for(?= m\d)": "charge",
    "apart from|other than": "except",
    r"^(?:pull|send|bring|get) (\w+) (?:back |up |down |over )?to(?= \d+[ ,]\d)": r"\1 goto",
    rf"uses? (?:an? )?{_POINTS} to (.+)": r"\1 with cp",
    "^(overwatch|ow) with (?:all|every ?(?:one|body))": r"all \1",
    **{
        f"{word}(?=$|[,.]| (?:and|then|squares?|steps?|forward|back))": str(number)
        for number, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)
    },
    "(?:look|point|aim)s?(?= (?:north|east|south|west|up|down|left|right))": "face",
    "(?:look|point|aim)ing": "facing",
    "fwd|advances?(?= \\d$)": "forward",
    r"(?<=[\da-f] )(\d)(?: squares?| steps?)? (fwd|forwards?|back|north|east|south|west)": r"\2 \1",
    r"^([mbg]\d+[a-f]?) ((?:north|east|south|west) \d)(?!,)": r"\1 move \2",
    "(?:sets?|go(?:es)?|stays?)(?: on)? (?:overwatch|ow)": "overwatch",
    "fix(?:es)?(?: the| his)? jam": "unjam",
    "torch(?:es)?": "flame",
    "(?:shoot|fire)s? at will": "shoot nearest until dead",
    r"backs? up(?= one| two| \d$| \d and)": "back",
    r"keeps? (?:shooting|firing)(.*)": r"shoot\1 until dead",
    r"(g\d+[a-f]?) kills? (m\d+)": r"\1 charge \2 until dead",
    r"(m\d+) (?:kill|finish)(?:e?s)?(?: off)?(?= (?:the )?(?:g\d|nearest|closest))": (
        r"\1 shoot until dead"
    ),
    "waits?(?= (?:at|in) (?:zone )?[a-z]$)": "zone",
    r"(?:(m)arine|(b)lip|(g)enestealer) ?(\d+[a-f]?)": r"\1\2\3\4",
    r"stealer ?(\d+[a-f]?)": r"g\1",
    f"(?:{_SPENDING})?{_POINTS}{_AT_NEED}": "with cp",
    # The report prices these so. On a journey a number would be a limit, which no order can set.
    rf"(overwatch|ow|unjam|exit|take(?: \d+,\d+)?) (?:\(|for |with |using )?\d ?{_POINTS}": r"\1",
    "(?:to|until) (?:the )?death|until (?:killed|(?:it |he )?dies)": "until dead",
    "(?:move|walk)s?(?= .*(?:shooting|firing| from ))": "goto",
    # On the way to a square these are no facing, and `move up` alone may mean forward.
    r"(?<!facing )(?:up|down|back|forwards?|over)(?= to | towards? | \d+[ ,]\d)": "",
    r"(fac(?:e|es|ing) |turns? )up|up(?= \d\d?(?: squares?)?$)": r"\1north",
    r"(fac(?:e|es|ing) |turns? )down|down(?= \d\d?(?: squares?)?$)": r"\1south",
    "every ?(?:one|body|thing)|all marines|all (?:gene)?stealers|squad": "all",
    THE_REST: REST,
    STAYS: HOLD,
    r"enters? (?:at|by|from|via) ([a-z]) (?=to )(\w+)": r"goto from \1 \2",
    r"(?:comes? )?in(?= (?:at|by|from|via) [a-z]\b)|comes? in": "enter",
    "(?:nearest|closest) (?:genestealer|stealer|marine|one)": "nearest",
    r"(shoot|fire|attack|charge|kill)s? (?:at )?(?:the|that) (?:(?:gene)?stealer|marine)s?"
    r"(?! [mg]?\d| (?:at|on|in|by|behind)\b)": r"\1 nearest",
    r"(?:blip|(?:gene)?stealer|marine) (?=[mbg]\d)(\w+)": r"\1",
    r"(?:(?:move|go|goe|walk|get|close|come|fall)s? )?(?:up |in )?behind(?= m\d)": "goto",
    r"(?<=\d )covers?(?: him| us)?$": "overwatch",
    "o/w": "overwatch",
    r"^(flame|burn)(?= .*\d)": r"flamer \1",
}


def _order(verb: str, parts: Parts) -> Order:
    slots, wanted = _NEEDS.get(verb, ((), ""))
    if wanted and not parts.all(*slots):
        raise Unreadable(f"'{verb}' needs {wanted}")
    targets = _targets(verb, parts)
    order = Order(
        verb,
        pieces=tuple(dict.fromkeys(parts.all("piece"))),
        targets=tuple(t for t in targets for _ in range(2 if "twice" in parts else 1)),
        facing=parts.one("facing"),
        quarters=parts.one("turn"),
        steps=parts.one("steps", 1),
        zone=parts.one("zone", ""),
        until_dead="until" in parts,
        with_cp="cp" in parts,
        nonstop="nonstop" in parts or "shooting" in parts,
        shooting="shooting" in parts,
        guard=_guard(parts, targets),
        spared=tuple(parts.all("spared")),
    )
    if order.spared and (verb == "deploy" or _GROUPS.keys().isdisjoint(order.pieces)):
        raise Unreadable("'except' goes with an order to 'all', 'blips' or 'rest'")
    if order.quarters is not None and (order.facing is not None or targets):
        raise Unreadable(f"'{verb}' takes one direction")
    if targets and "steps" in parts:
        raise Unreadable("'move' takes a square, or a direction and a number of steps")
    if verb == "deploy" and len(targets) != len(order.pieces) and ALL not in order.pieces:
        raise Unreadable("'deploy' takes one square for each marine")
    if not order.pieces and not targets:
        raise Unreadable(f"'{verb}' needs {SQUARE.label}")
    return order


def _targets(verb: str, parts: Parts) -> list[Target]:
    targets: list[Target] = []
    for slot, value in parts:
        last = targets[-1] if targets else ""
        if slot == "to_square" and isinstance(last, tuple) and distance(last, value) <= REACH:
            targets += squares_along(last, value)
        elif slot == "door" and "square" not in parts:
            if verb in ("shoot", "attack"):
                targets.append(DOOR)
            elif verb == "charge" and len(parts.found) == len(parts.all("piece")) + 1:
                raise Unreadable("'charge' needs the square of the door or machine")
        elif slot in _AIM and (last, value) != (NEAREST, NEAREST):
            targets.append(value)
    if targets[1:] and verb not in ("flame", "spread", "reveal", "place", "deploy"):
        raise Unreadable(f"'{verb}' takes one target; give each order its own line")
    return targets


def _guard(parts: Parts, targets: list[Target]) -> Guard | None:
    subjects = set(parts.all("subject", "any_enemy"))
    if len(parts.all("able", "if")) > 1 or len(subjects) > 1:
        raise Unreadable("an order may have one condition, on one piece")
    if not parts.all("able", "if"):
        return None
    test, sense = parts.one("test", (ABLE, True))
    expected = parts.one("if", True) != (len(parts.all("not")) % 2 == 1)
    named = [target for target in targets if isinstance(target, str) and target != DOOR]
    return Guard([*subjects, *named, NEAREST][0], test, expected == sense)


def _form(words: str, parts: str, example: str) -> Form:
    verb = words.split("|")[0]
    who = "[<who>]" if verb == "place" else "<who>"
    said = f"{words}|{verb}s|<turn>" if verb == "move" else f"{words}|{verb}s"
    anything = "|".join(filter(None, (parts, "<cp>|<door>|<filler>")))
    return Form(
        f"{who} ({said}) ({anything})* [<except>]",
        f"M1 {verb} {example}".strip(),
        make=partial(_order, verb),
        conditional=True,
    )


GRAMMAR: Grammar[Order] = Grammar(
    Form("end [[of|my] turn]", END, make=lambda parts: Order(END)),
    Form("<standing>", PLACE_AUTO, make=lambda parts: Order(parts.one("standing"))),
    *(_form(*row) for row in _VERBS),
    Form("<piece> (<piece>|and|&)* hold", "M1 hold", make=partial(_order, HOLD)),
    slots=_SLOTS,
    gap=_GAP,
    condition=_CONDITION,
    loose=_LOOSE,
    phrases=PHRASEBOOK,
)
