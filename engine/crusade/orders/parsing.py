"""Reading a line of orders. A slip gets a suggestion, and a sentence of prose gets none."""

from engine.core.errors import Unreadable
from engine.core.game import END, Action
from engine.crusade.orders import vocabulary
from engine.crusade.orders.language import (
    BOARD,
    GROUPS,
    NEAREST,
    SCREEN,
    SELECTORS,
    TOKEN,
    Command,
    Order,
    Step,
    Target,
)
from engine.crusade.orders.request_parsing import REQUESTS
from engine.crusade.orders.vocabulary import BOARD_WORDS, ID, is_place
from engine.crusade.rules.actions import SIDES
from engine.crusade.rules.fields_of_fire import DIRECTIONS
from engine.crusade.rules.model.figures import EXARCH
from engine.kit.words import nearest_word, read_square

_EXAMPLES = {
    "goto": "goto 12,7",
    "move": "move 12,7",
    "shoot": "shoot nearest",
    "fight": "attack nearest",
    "charge": "charge nearest",
    "advance": "advance",
    "leave": "leave",
    "open": "open east",
    "hold": "hold",
    "ready": "ready",
    "explode": "explode",
    "telekinesis": "telekinesis 12,7 east",
    "wall": "wall north east",
}
_VERBS = {verb: verb for verb in _EXAMPLES} | {
    "attack": "fight",
    "fire": "shoot",
    "go": "goto",
    "exit": "leave",
}
_HULK_VERBS = {"step": "move", "walk": "move", "run": "goto", "rush": "charge", "escape": "leave"}
_HULK_VERBS |= {"assault": "fight", "hit": "fight"}
"""Read only straight after an id, since "all hit" may be prose and an assault cannon is a gun."""
_GROUP_WORDS = {form: name for name in GROUPS for form in (name, name + "s", name.rstrip("s"))} | {
    "rest": "all",
    "everyone": "all",
    "exarch": EXARCH,
}
_LANDMARKS = {"exit": SCREEN, "dock": SCREEN, "home": SCREEN, SCREEN: SCREEN, TOKEN: TOKEN}
_COMPASS = {"".join(part[0] for part in name.split("-")): name for name in DIRECTIONS} | {
    name.replace("-", ""): name for name in DIRECTIONS
}
_ALIASES = _LANDMARKS | _COMPASS | {"closest": NEAREST, "exarch": EXARCH}
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_FILLERS = ("then", "and", "to", "at", "the", "towards", "toward")
_QUALIFIERS = (*_VERBS, *SELECTORS, *_LANDMARKS, *SIDES, *_TIMES, "until", "dead", "nonstop")


def parse(line: str) -> Order:
    words = vocabulary.split(line)
    try:
        return _read(words)
    except Unreadable as error:
        raise Unreadable(str(error), _capitals(_mended(words) or error.suggestion)) from None


def _capitals(line: str) -> str:
    return " ".join(word.upper() if ID.fullmatch(word) else word for word in line.split())


def _mended(words: list[str]) -> str:
    """The line with its misspelt order words put right, if that makes it an order."""
    mended = []
    for place, word in enumerate(words[:40]):
        known = _QUALIFIERS if place else (*REQUESTS, *GROUPS, END)
        fine = word in known or word in _GROUP_WORDS or word in _FILLERS or not word.isalpha()
        mended.append(word if fine else nearest_word(word, known) or word)
    try:
        _read(mended)
    except Unreadable:
        return ""
    return " ".join(mended) if words != ["and"] else ""


def _read(words: list[str]) -> Order:
    if words in ([END], [END, "turn"]):
        return Action(END)
    if words == ["pass"]:
        raise Unreadable("a turn in which nothing is done is just ended", END)
    first, rest = "".join(words[:1]), words[1:]
    if first in REQUESTS and not (first in GROUPS and rest[:1] and rest[0] in _VERBS):
        return REQUESTS[first](first, rest)
    return _command(words[:])


def _command(words: list[str]) -> Command:
    if_able, condition = _conditions(words)
    who: list[str] = []
    while words and (
        ID.fullmatch(words[0]) or words[0] in _GROUP_WORDS or (who and words[0] == "and")
    ):
        if (word := words.pop(0)) != "and":
            who.append(_GROUP_WORDS.get(word, word.upper()))
    if who[1:] and who[0] == "all" and who[1] in GROUPS:
        del who[0]
    if not who:
        aimed = words[1:] and (is_place(words[1]) or words[1] in SELECTORS)
        if aimed and words[0] in _VERBS:
            raise Unreadable("an order begins with who is to obey it", f"all {' '.join(words)}")
        raise Unreadable("that is not an order")
    names = " ".join(who)
    if words and words[0] in _HULK_VERBS and who[0] not in GROUPS:
        words[0] = _HULK_VERBS[words[0]]
    if not words or words[0] not in _VERBS:
        meant = ""
        if words and is_place(words[0]):
            meant = f"{names} {'goto' if read_square(words[0]) else 'shoot'} {words[0]}"
        elif who[0] not in GROUPS and (len(words) < 2 or any(map(read_square, words))):
            meant = f"{names} advance"
        raise Unreadable(
            f"{names} must be told to goto, shoot, attack, charge, advance or leave", meant
        )
    steps = []
    while words:
        verb = _VERBS[words.pop(0)]
        length = next((n for n, word in enumerate(words) if word in _VERBS), len(words))
        if words[:2] == ["to", "exit"] or (verb in ("goto", "advance") and words[:1] == ["exit"]):
            words[words.index("exit")] = SCREEN
            length = next((n for n, word in enumerate(words) if word in _VERBS), len(words))
        try:
            steps.append(_step(verb, words[:length]))
        except Unreadable as error:
            raise Unreadable(str(error), f"{names} {_EXAMPLES[verb]}") from None
        del words[:length]
    return Command(tuple(dict.fromkeys(who)), tuple(steps), if_able, condition)


def _conditions(words: list[str]) -> tuple[bool, tuple[str, bool] | None]:
    """Remove `if able` and `if G2 alive`, which may come before or after an order."""
    if_able, condition = False, None
    for place in reversed(range(len(words))):
        match words[place:]:
            case ["if", "able" | "possible", *_]:
                if_able = True
                del words[place : place + 2]
            case ["if" | "unless" as sense, name, "alive" | "dead" as fate, *_] if (
                ID.fullmatch(name) and not condition
            ):
                condition = name.upper(), (sense == "if") == (fate == "alive")
                del words[place : place + 3]
    return if_able, condition


def _step(verb: str, typed: list[str]) -> Step:
    step, named = Step(verb), list[Target]()
    words = [word for word in typed if word not in _FILLERS]
    while words:
        word = words.pop(0)
        if word == "with" and verb in ("shoot", "fight", "charge"):
            using = vocabulary.ARMS.take(words)
            if not using or (using == "melta-bomb") == (verb == "shoot"):
                raise Unreadable("'with' names a weapon for a shot, or the Melta Bomb for a fight")
            step = step._replace(using=using)
        elif (
            word in ("until", "till")
            and words[:1] in (["dead"], ["destroyed"])
            and verb in ("shoot", "fight", "charge")
        ):
            step, words = step._replace(until_dead=True), words[1:]
        elif word in _TIMES and verb == "shoot":
            step = step._replace(times=_TIMES[word])
        elif word == "nonstop" and verb in ("goto", "leave", "charge", "advance"):
            step = step._replace(nonstop=True)
        elif word == "board" and words[:1] and words[0] in BOARD_WORDS:
            named.append(BOARD + words.pop(0))
        elif verb == "shoot" and words and word + words[0] in _COMPASS:
            named.append(_COMPASS[word + words.pop(0)])
        elif word != "door" or verb != "open":
            alias = word.upper() if ID.fullmatch(word) else _ALIASES.get(word, word)
            named.append(read_square(word) or alias)
    return _aimed(step, named)


def _aimed(step: Step, named: list[Target]) -> Step:
    """Check what a step names against what its verb takes."""
    shape = " ".join(map(_sort, named))
    places = ("square", "id", NEAREST, "landmark")
    allowed = {
        "move": places,
        "goto": places,
        "advance": ("", *places),
        "shoot": (
            "",
            "square",
            "side",
            "diagonal",
            *SELECTORS,
            " ".join(["id"] * len(named)),
        ),
        "fight": ("", "id", *SELECTORS),
        "charge": ("", "id", *SELECTORS),
        "open": ("", "side"),
        "telekinesis": ("square side",),
        "wall": ("side side",),
    }.get(step.verb, ("",))
    if shape not in allowed:
        odd = next((name for name in named if not _sort(name) or _sort(name) == "?"), None)
        raise Unreadable(
            f"'{str(odd)[:40]}' means nothing after '{step.verb}'"
            if odd
            else f"'{step.verb}' is written as in '{_EXAMPLES[step.verb]}'"
        )
    verb = "goto" if step.verb == "move" and shape != "square" else step.verb
    more = tuple(map(str, named[1:]))
    return step._replace(verb=verb, target=named[0] if named else "", more=more)


def _sort(name: Target) -> str:
    if not isinstance(name, str):
        return "square"
    if name in (SCREEN, TOKEN) or name.startswith(BOARD):
        return "landmark"
    if name in DIRECTIONS:
        return "side" if name in SIDES else "diagonal"
    return name if name in SELECTORS else "id" if ID.fullmatch(name.lower()) else "?"
