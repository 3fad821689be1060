"""The orders of the standard game, and the actions that a mail of them comes to."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from engine.core.errors import Illegal, Skipped, Unreadable
from engine.core.game import END, Action, Batch, View
from engine.core.names import plain
from engine.kit.words import nearest_word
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

_SHORT = (("ws", "weapon", "skill"), ("str",), ("spd", "sp"), ("br", "brave"), ("int",), ("tough",))
_WORDS = {
    **{plain(call): call for call in CALLS},
    **{short: call for call, shorts in zip(CALLS, _SHORT, strict=True) for short in shorts},
    BEST: BEST,
    "mybest": BEST,
    ASK: ASK,
    "askme": ASK,
}
_CHOICES = f"{', '.join(CALLS)} or best"


class Call(NamedTuple):
    call: str


class Always(NamedTuple):
    call: str
    card: str = ""
    """As it was typed. Empty, it means every card that has no standing call of its own."""


class End(NamedTuple):
    """Makes the call, if the mail has not."""


Order: TypeAlias = Call | Always | End


def parse(line: str) -> Order:
    if plain(line) in (END, f"{END}turn"):
        return End()
    if _WORDS.get(plain(line)) in CALLS and plain(line) in map(plain, CALLS):
        return Call(_WORDS[plain(line)])
    verb, rest = [*re.split(r"[ :]+", line.rstrip(".!"), maxsplit=1), ""][:2]
    if order := _after(verb, rest):
        return order
    if (found := re.fullmatch(r"([^:=]+)[:=] ?([a-z ]+)", line)) and found[2] in CALLS:
        return Always(found[2], found[1].strip())
    raise _unreadable(verb, rest)


def _after(verb: str, rest: str) -> Order | None:
    # Players copy the value along with the statistic.
    call = _WORDS.get(plain(rest).rstrip("0123456789"))
    if verb == "call":
        return Call(call) if call and call != ASK else None
    if verb != "always":
        return None
    said, _, card = _standing(rest)
    call = _WORDS.get(plain(said))
    return Always(call, card) if call else None


def _standing(rest: str) -> tuple[str, str, str]:
    """The call, the word that follows it, and the card."""
    found = re.fullmatch(r"(?:call )?(.*?)(?:( for | with | about )(.+))?", rest)
    return (found[1], found[2] or "", found[3] or "") if found else (rest, "", "")


def _unreadable(verb: str, rest: str) -> Unreadable:
    """Only what is close to an order gets a suggestion, so that prose is known for prose."""
    meant = nearest_word(verb, ("call", "always"))
    # "All best" ends a letter, and is one slip from a call.
    if meant and verb not in (meant, "all") and _after(meant, rest):
        return Unreadable(f"there is no order '{verb}'", f"{meant} {rest}")
    if verb in ("call", "always"):
        said, link, card = _standing(rest) if verb == "always" else (rest, "", "")
        cause = f"'{verb}' must be followed by {_CHOICES}"
        if (near := nearest_word(plain(said), _WORDS)) and _WORDS[near] != ASK:
            return Unreadable(cause, f"{verb} {_WORDS[near]}{link}{card}")
        if verb == "always":
            for call in (*CALLS, BEST, ASK):
                if rest.endswith(f" {call}"):
                    name = rest.removesuffix(call).strip(" :,")
                    return Unreadable("the call comes first", f"always {call} for {name}")
        if " " not in said and said not in ("me", "you", "soon", "later", "tomorrow", "tonight"):
            return Unreadable(cause, f"{verb} best{link}{card}")
    if not rest and len(verb) > 6 and (near := nearest_word(plain(verb), map(plain, CALLS))):
        return Unreadable(f"a call is one of {_CHOICES}", f"call {_WORDS[near]}")
    return Unreadable("the orders are 'call' and 'always'")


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
            raise Skipped("those are your standing calls already")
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
