"""Small talk among the orders: what can be passed over without changing what they mean."""

import re
from collections.abc import Iterator
from dataclasses import replace

from engine.core.game import END
from pbem.inbox.grammar import Grammar, bare, is_marked
from pbem.inbox.unwrapping import Typed

_STOCK = re.compile(
    r"(?:(?:the )?(?:rest|others)|every(?:thing|one) else|otherwise|defaults?|"
    r"(?:the |that |this )?(?:squad|deck|hand|fleet|set.?up|line.?up|list))"
    r"(?: is| are| looks?)? (?:fine|ok|okay|good)|looks (?:fine|ok|okay|good)|"
    r"your (?:go|move|turn)|over to you|"
    r"(?:right, )?(?:here|off) we go|take that|well played|"
    r"that(?:(?:'?s| is) (?:it|all)|(?: should| will|'ll) do(?: it)?)(?: for now)?|"
    r"no attacks?(?: this turn)?|i'?m done for|bring it on|"
    r"(?:nobody|no.?one) else(?: moves)?|skip reinforcements|"
    r"no(?:thing|t much| reinforcements| (?:card|unit|ship|planet)s?)(?: else| more)?"
    r"(?: to (?:do|play))?(?: here| this turn| again| yet)?"
)
"""They have words that `_QUALIFIES` or a game would claim."""
_CHATTY = re.compile(
    r"\b(?:your?|(?:ha)+h?|lol|gg|gl|good|nice|fine|great|well|luck|(?:un)?lucky|fun|thanks|thx|"
    r"cheers|sorry|ouch|ugh|argh|wow|phew|damn|oh|hi|hello|hey|ok|okay|hope|fingers|"
    r"yikes|boom|eek|time to|let'?s see|here (?:goes|they come)|that (?:was|hurts?))\b|"
    r"^(?:(?:this|that|it|things|he|they)(?:'s|'re| is| are| was| looks?)|i'?m|i am|what an?) "
)
"""A word of small talk, or the start of a statement, which no order has."""
_QUALIFIES = re.compile(
    r"[?\d\"]|n't\b|\b(?:do|ca|wo)nt\b|^(?:sorry|oh)\W*$|\b(?:w?h?oops|hmm+|"
    r"no(?! mercy)|nope|not|never|if|unless|when|until|after|before|first|then|next|"
    r"last|later|only|or|but|except|instead|rather|actually|maybe|too|also|same|again|others?|"
    r"rest|else|both|every\w+|him|wait|stay|stop|scratch|cancel|ignore|forget|skip|undo|kidding|"
    r"jok\w+|wrong|mistake|meant?|said|wrote|played|example|would|could|should|can|please|want|make)\b"
)
"""Such a sentence may add an order, limit one, or take one back."""
_UNFINISHED = re.compile(r"#|\b(?:the|an?|to|my|your|will|must|this|I|you)$")
_SENTENCE_BREAK = re.compile(r"(?<=[.!]) ")
_WHOLE_TURNS = ("advance", "pass")
"""In the card games."""
_LONGEST = 8
_MOST_SENTENCES = 12
_MAY_BE_WRAPPED = 50


def is_remark(text: str, grammar: Grammar, *, apart: bool = False) -> bool:
    """It must sound like talk, unless it stands `apart` from the orders."""
    said = bare(text).lower().replace("\u2019", "'").strip(" ,")
    if is_marked(said):
        return False
    if _STOCK.fullmatch(said):
        return not grammar.reads(said)
    return (
        len(said.split()) <= _LONGEST
        and (apart or bool(_CHATTY.search(said)))
        and not (_QUALIFIES.search(said) or grammar.has_game_word(said) or grammar.reads(said))
        # Whoever can be told to hold is a piece, as in "the flamer covers the corridor".
        and not any(grammar.reads(f"{word} hold") for word in said.split())
    )


def sounds_like_talk(text: str) -> bool:
    return text.endswith((".", "!", "?", ",", ":")) or bool(_CHATTY.search(text.lower()))


def is_whole_remark(text: str, grammar: Grammar) -> bool:
    """It is too short to have been wrapped, and runs on into nothing."""
    return len(text) < _MAY_BE_WRAPPED and not _UNFINISHED.search(text) and is_remark(text, grammar)


def without_remarks(lines: list[Typed], grammar: Grammar) -> Iterator[tuple[Typed, list[str]]]:
    """Each line, and the remarks taken off it, where all that they leave is orders."""
    playing = any(grammar.is_order(line.text) for line in lines)
    finished = False
    """Whether the line above was orders and a whole remark, and so runs on into nothing."""
    for above, typed in zip([None, *lines], lines, strict=False):
        line, finished = replace(typed, may_be_tail=False) if finished else typed, False
        barred = line.signed_off or is_marked(line.text) or _may_continue(above, line, grammar)
        if barred or grammar.reads(line.text):
            yield line, []
            continue
        parts = [*_parts(line.text, grammar, at_top=not above)]
        kept = bare(" ".join(part for part, remark in parts if not remark))
        orders, stock = grammar.orders(kept), all(_is_stock(p) for p, remark in parts if remark)
        # Alone beside other talk, "done" may be about anything.
        ends = (stock or orders[1:] or END in kept.lower()) and END in map(grammar.closes, orders)
        ends = ends or any(order.lower() in _WHOLE_TURNS for order in orders)
        # "Well played. Resign" and "Sorry. Away 3 days" are too little to go on.
        plain = " " in kept and (playing or grammar.names_a_figure(kept))
        if grammar.is_order(kept) and (ends or (plain and not grammar.closes(kept))):
            finished = not _UNFINISHED.search(line.written)
            yield replace(line, written=kept), [part for part, remark in parts if remark]
        else:
            yield line, []


def _may_continue(above: Typed | None, line: Typed, grammar: Grammar) -> bool:
    """The tail of a wrapped comment, message or sentence is no place for an order."""
    if not (above and line.touches and len(above.written) > _MAY_BE_WRAPPED):
        return False
    talk = "#" in above.written or above.text[:4].lower() == "say "
    return talk or not grammar.order_within(above.text)


def _parts(text: str, grammar: Grammar, at_top: bool) -> Iterator[tuple[str, bool]]:
    """A comma sets off a remark after an order. Before one it may make a condition."""
    sentences = _SENTENCE_BREAK.split(text, _MOST_SENTENCES)
    for before, sentence in zip(["", *sentences], sentences, strict=False):
        opens = not before and (at_top or sentence.endswith("!"))
        apart = opens or (bool(before) and grammar.closes(bare(before)) == END)
        head, _, tail = sentence.rpartition(", ")
        closes = _ends_turn(bare(tail), grammar)
        if is_remark(sentence, grammar, apart=apart) and not (closes and _is_stock(head)):
            yield sentence, True
        elif head and is_remark(tail, grammar):
            yield from ((f"{head}.", False), (tail, True))
        elif closes and is_remark(head, grammar):
            yield from ((head, True), (tail, False))
        else:
            yield sentence, False


def _is_stock(text: str) -> bool:
    return bool(_STOCK.fullmatch(bare(text).lower()))


def _ends_turn(text: str, grammar: Grammar) -> bool:
    return grammar.closes(text) == END or text.lower() in _WHOLE_TURNS
