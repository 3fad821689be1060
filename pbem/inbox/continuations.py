"""A line that can be read only after the one above it: `overwatch` under `M1 move 6,4`."""

import re
from dataclasses import replace

from pbem.inbox.grammar import Grammar, is_marked
from pbem.inbox.unwrapping import Typed

_GOES_ON = re.compile(r"(?:and|then) ", re.IGNORECASE)
_POINTS_BACK = re.compile(r"\b(?:it|him|too|same|as well)\b", re.IGNORECASE)


def with_continuations(lines: list[Typed], grammar: Grammar) -> list[Typed]:
    """Each such line is joined to the one above, unless it may be meant for several above."""
    found: list[Typed] = []
    habit = False
    for at, line in enumerate(lines):
        whole = _joined(found[-1], line, grammar) if found else ""
        if whole and (habit or not _may_sum_up(found[:-1], line, lines[at + 1 : at + 2], grammar)):
            found[-1], habit = replace(found[-1], written=whole), True
        else:
            found.append(line)
    return found


def _joined(above: Typed, line: Typed, grammar: Grammar) -> str:
    """Only a line that looks like an order is joined, so that no talk becomes one."""
    if not line.touches or line.signed_off or above.text[:4].lower() == "say ":
        return ""
    if is_marked(line.text) or grammar.reads(line.text) or not grammar.reads(above.text):
        return ""
    if _GOES_ON.match(line.text):
        whole = f"{above.text} {line.text}"
    elif grammar.closes(above.text):
        return ""
    elif grammar.may_be_order(line.text) or line.text.lower().endswith(" too"):
        whole = f"{above.text}, {line.text}"
    else:
        return ""
    # A line that begins with a name is no more of the list above: `W6 G2` under `W3 shoot G1`.
    first = line.text.partition(" ")[0]
    needed = 1 if grammar.names_a_figure(first) or grammar.is_card_word(first) else 0
    added = len(grammar.orders(whole)) - len(grammar.orders(above.text))
    return whole if added >= needed else ""


def _may_sum_up(earlier: list[Typed], line: Typed, below: list[Typed], grammar: Grammar) -> bool:
    """Under the moves of two marines, a last `overwatch` may be for both."""
    if _GOES_ON.match(line.text) or _POINTS_BACK.search(line.text):
        return False
    amid_orders = any(grammar.names_a_figure(each.text.partition(" ")[0]) for each in below)
    return not amid_orders and any(grammar.is_order(each.text) for each in earlier[-1:])
