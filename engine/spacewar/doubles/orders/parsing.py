"""The table of orders of Deadly Doubles."""

from typing import NamedTuple, TypeAlias

from engine.core.game import END
from engine.core.grid import Square
from engine.kit.grammar import Form, Grammar
from engine.kit.patterns import SQUARE, Slot

NEW = "new"
"""The first unseen card, in reading order."""
OLD = "old"
"""A card that has been seen, which tells the others nothing."""
Choice: TypeAlias = Square | str


class Flip(NamedTuple):
    first: Choice
    second: Choice | None = None
    """What to turn if the first card's double has not been seen."""


class Take(NamedTuple):
    card: str = ""
    """As it was typed. Empty, it means every pair that has been seen."""


class PlayOut(NamedTuple):
    """The whole of a turn."""

    second: str


Order: TypeAlias = Flip | Take | PlayOut

GRAMMAR: Grammar[Order] = Grammar(
    Form("play <style>", "play bold", make=lambda parts: PlayOut(parts.one("style"))),
    Form(
        "take (all [pairs]|pairs)",
        "take all",
        "Take every pair that has been seen.",
        lambda parts: Take(),
    ),
    Form(
        "take <card>",
        "take Boglob",
        make=lambda parts: Take(parts.line.partition("take")[2].strip(" :")),
    ),
    Form(
        "(flip|take) <else>* <choice> [<choice>]",
        "flip 3,4 else 5,1",
        "Turn 3,4. Take its double if that has been seen, or else turn 5,1. "
        "Send several such lines: they are used for as long as you find pairs.",
        lambda parts: Flip(*parts.all("square", "age")),
    ),
    Form("end [turn]", END, "Finish the turn as 'play bold' would.", lambda parts: PlayOut(NEW)),
    slots={
        "style": {"bold": NEW, "safe": OLD},
        "card": Slot(rf"(?!{SQUARE.pattern}(?!\d)).+", "a card's name, or 'all'", is_name=True),
        "choice": "(<square>|<age>) <else>*",
        "age": {NEW: NEW, OLD: OLD},
        "else": "else|or|and|then|otherwise",
    },
    loose={"^(?:(?:turn|flip) over|turn|reveal)": "flip", "&": "and", "(bold|safe)ly": r"\1"},
    phrases={
        "": [
            (
                "flip new else old",
                "'new' is the next unseen card, and 'old' is one that has been seen.",
            )
        ]
    },
)
