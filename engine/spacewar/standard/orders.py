"""The orders of the standard game, and the actions that a mail of them comes to."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from engine.core.errors import Illegal, Moot, Unreadable
from engine.core.game import END, Action, Batch, Reader, View
from engine.kit.grammar import Form, Grammar
from engine.kit.patterns import Parts, Slot
from engine.kit.words import nearest_word
from engine.spacewar.spelling import card_vocabulary, one_of, writable
from engine.spacewar.standard.rules import rounds
from engine.spacewar.standard.rules.plans import (
    ASK,
    BEST,
    CALLS,
    OTHERS,
    amended,
    own_plan,
    read_plan,
    standing_call,
)
from engine.spacewar.standard.rules.state import State

_SHORT = (
    ("ws", "weapon", "skill"),
    ("str",),
    ("spd", "sp"),
    ("br", "brave"),
    ("int", "intel"),
    ("tough",),
)
_STATISTICS = {call: call for call in CALLS}
_CALLS = {
    **_STATISTICS,
    **{short: call for call, shorts in zip(CALLS, _SHORT, strict=True) for short in shorts},
    BEST: BEST,
    "my best": BEST,
}
_LONG_WORDS = [call.split()[0] for call in CALLS]
_CHOICES = f"{', '.join(CALLS)} or best"
_ALSO_TALK = ("skill", "sp", "br", "brave", "tough")
"""With a word of courtesy or an exclamation mark, each may be a remark or a signature."""
_NAMED = "|".join(call for call in _CALLS if BEST not in call)
_PLAIN = "|".join(call for call in _CALLS if BEST not in call and call not in _ALSO_TALK)
_OPENING = (
    r"(?:(?:ok|okay|yes|right|hm+|(?:ha)+|um+|definitely|obviously|(?:it )?(?:has to|must) be)"
    r"[,.!]* )?"
)
_CHOOSING = (
    r"(?:i'?ll |i'?m |i |let'?s )?"
    r"(?:call(?:ing)?|my call is|choose|pick|play|try|use|take|go(?:ing)?(?: with| for)?)"
)
_VALUE = r" \(?\d\d?\)?"
_CLOSING = (
    r"(?:,? (?:again|then|please|pls|thanks|this time|it is|i (?:guess|think|suppose|reckon)|"
    r"for me|what else|obviously|of course|definitely|for sure|surely|easy|lol|beat that|"
    r"fingers crossed))*[.!]*$"
)
_HIGHEST = rf"{_OPENING}(?:{_CHOOSING} )?(?:the |my )?highest(?: one| stat| statistic)?{_CLOSING}"
_REMARK = rf"(?:(?!\b(?:{_NAMED}|{BEST}|always|call|end|undo|resign|auto|or)\b)[a-z,.!' ])+[.!] "
"""Sentences that hold no order."""
_CHEER = (
    rf"[,.!]+(?: (?!(?:{_NAMED}|{BEST}|always|call|end|undo|resign|auto|or|no|not|nope|if|unless|"
    r"wait|maybe|next|later|last|was|is|but|never|every\w*|from|for)\b)[a-z']+){1,3}[.!]*"
)
"""A few words after a call that neither change it nor make it the subject of a sentence."""
_ONWARD = "from (?:now|here) on|for the rest(?: of the game)?"
_STANDING = re.compile(
    rf"(?:(?P<first>.+?)(?:[,.;!]| and| then) )??{_OPENING}(?:(?:and|then|just|please) )*"
    rf"(?:(?:always )?{_CHOOSING} |always |(?={_PLAIN}))(?:the |my )?(?P<call>{_NAMED}|{BEST})"
    rf"(?: one| stat| statistic)?{_CLOSING}"
)
"""A standing call, in a line that had `_ONWARD` at one end."""


class Call(NamedTuple):
    call: str


class Always(NamedTuple):
    call: str
    card: str = ""
    """As it was typed. Empty, it means every card that has no standing call of its own."""


class End(NamedTuple):
    """Makes the call, if the mail has not."""


Order: TypeAlias = Call | Always | End


def _call(parts: Parts) -> Call:
    return Call(parts.all("call", "whole", "statistic")[0])


def _always(parts: Parts) -> Always:
    return Always(
        parts.all("standing", "whole", "statistic")[0], "".join(parts.all("card", "label"))
    )


GRAMMAR: Grammar[Order] = Grammar(
    Form("<end>", END, make=lambda parts: End()),
    Form("call (<call> [<value>]|<whole>) | <statistic>", "call best", make=_call),
    Form(
        "always :* [call] (<standing>|<whole>) [(for|with|about) <card> (.|!)*]",
        "always best",
        make=_always,
    ),
    Form("<label> (:|=) <statistic>", "Boglob: speed", make=_always),
    slots={
        "end": one_of({END: END, "end turn": END}),
        "statistic": one_of(_STATISTICS, "a statistic"),
        "call": one_of(_CALLS, _CHOICES, r".+?(?=[\W\d_]*$)", abuts=True),
        "whole": {call: call for call in (*CALLS, BEST)},  # So that an error blames what follows.
        "value": Slot(r"[\W\d_]+"),  # Players copy it along with the statistic.
        "standing": one_of(
            _CALLS | {ASK: ASK, "ask me": ASK}, _CHOICES, ".+?(?= (?:for|with|about) |$)"
        ),
        "card": Slot(".+?(?=[.!]*$)", "a card's name", is_name=True),
        "label": Slot("[^:=]+?(?= ?[:=])", is_name=True),
    },
    gap=" ",
    loose={
        rf"^{_OPENING}{_CHOOSING} ({_NAMED})(?:{_VALUE})?{_CLOSING}": r"call \1",
        rf"^{_OPENING}({_PLAIN}){_CLOSING}": r"call \1",
        rf"(?<=^always )(.+) (?:{_ONWARD})": r"\1",
        r"^(?:i )?(?:call|choose|pick|play)(?= \w)": "call",
        rf"(?<=^always )(.+?)[:,]? ({'|'.join((*CALLS, BEST, ASK))})$": r"\2 for \1",
        r"(?<=\w )on": "for",
        "^weapons$": "call weapon skill",
    },
)


def understand(reader: Reader, view: View[State], typed: str) -> list[str]:
    try:
        return _read(reader, view, typed)
    except Unreadable as error:
        line = typed.lower()
        named = re.search(rf"(?<!all the )\b(?:{_PLAIN}|{BEST})\b", line)
        if named and "from now on" in line:
            cause = "a standing call is written with 'always'"
            raise Unreadable(cause, f"always {named[0]}", a_guess=True) from None
        if named and named.start() == 0 and named[0] != BEST and len(line.split()) <= 4:
            cause = "a call stands on a line of its own"
            raise Unreadable(cause, f"call {named[0]}", a_guess=True) from None
        mended = re.sub("[a-z]{4,}", lambda w: nearest_word(w[0], _LONG_WORDS) or w[0], line)
        if error.correction or mended == line:
            raise
        try:
            meant = _read(reader, view, mended)
        except Unreadable:
            raise error from None
        raise Unreadable("a statistic looks misspelt", "\n".join(meant)) from None


def _read(reader: Reader, view: View[State], typed: str) -> list[str]:
    line = typed.lower()
    rest, onward = re.subn(rf"^(?:and )?(?:{_ONWARD}),? |,? (?:{_ONWARD})(?={_CLOSING})", "", line)
    if onward and (standing := _STANDING.fullmatch(rest)):
        first = _read(reader, view, standing["first"]) if standing["first"] else []
        return [*first, f"always {standing['call']}"]
    call = _whole_call(view, line)
    return reader(f"call {call}" if call else typed)


def _whole_call(view: View[State], line: str) -> str:
    """These are calls only as whole lines: a report lists a card's values as `speed 8` too."""
    calls = [
        f"{_OPENING}({_NAMED}){_VALUE}{_CLOSING}",
        "(tough|brave|skill)",
        f"{_OPENING}{_CHOOSING} the ({BEST})(?: one| stat| statistic)?{_CLOSING}",
        rf"{_REMARK}({_PLAIN})(?:{_VALUE})?\.?",
        f"{_OPENING}(?:{_CHOOSING} )?({_PLAIN})(?:{_VALUE})?{_CHEER}",
        f"{_REMARK}{_CHOOSING} ({_NAMED})(?:{_VALUE})?{_CLOSING}",
    ]
    if (card := rounds.own_card(view)) is not None:
        units = view.state.scenario.units
        values = units[card].values
        if values.count(max(values)) == 1 and re.fullmatch(_HIGHEST, line):
            return CALLS[values.index(max(values))]
        nicknames, top = card_vocabulary(units).nicknames, writable(units[card].name)
        if name := "|".join(re.escape(short) for short in nicknames if nicknames[short] == top):
            calls += [
                f"(?:{name})(?:'s|,| calls?)? ({_NAMED})(?:{_VALUE})?{_CLOSING}",
                f"(?:{_CHOOSING} )?({_NAMED})(?:{_VALUE})? with (?:{name}){_CLOSING}",
            ]
    found = next(filter(None, (re.fullmatch(call, line) for call in calls)), None)
    return found[1] if found else ""


def expand(view: View[State], order: Order, batch: Batch[State, Order]) -> Iterator[Action]:
    """A mail is played as a whole, at its last line, so that no round runs on half a plan."""
    state, seat = view.state, view.seat or ""
    rounds.check_playing(state, seat)
    if isinstance(order, Always) and order.card:
        state.scenario.find(order.card)
    elif isinstance(order, Call):
        rounds.check_caller(state, seat)
        if any(isinstance(earlier, Call) for earlier in batch.orders[: batch.index]):
            raise Illegal("a mail may hold one call; for later rounds, use 'always'")
    elif isinstance(order, End) and batch.index == 0:
        rounds.check_caller(state, seat)
    if batch.index == len(batch.orders) - 1:
        yield from _whole_mail(view, batch)


def _whole_mail(view: View[State], batch: Batch[State, Order]) -> Iterator[Action]:
    state, seat = view.state, view.seat or ""
    plan = before = own_plan(view)
    call, ends = None, False
    for order in batch.orders:
        if isinstance(order, Always):
            pack = state.scenario
            name = pack.units[pack.find(order.card)].name if order.card else OTHERS
            plan = amended(plan, name, order.call)
        elif isinstance(order, Call):
            call = order.call
        else:
            ends = seat == state.caller
    if not (call or ends):
        if plan == before:
            raise Moot("those are your standing calls already")
        yield Action(rounds.STAND, (plan,))
        return
    card = view.known[state.stacks[seat][0]]
    wanted = call or standing_call(state, seat, plan, card) or BEST
    if plan != before:
        yield Action(rounds.PREPARE, (plan,))
    yield Action(rounds.CALL, (standing_call(state, seat, {OTHERS: wanted}, card),))


def spell(action: Action) -> str:
    """For the actions that `legal_actions` lists."""
    if action.text == rounds.CALL and action.sealed:
        return f"call {action.sealed[0]}"
    if action.text == rounds.STAND:
        return f"always {read_plan(action.sealed[0]).get(OTHERS, ASK)}"
    return action.text
