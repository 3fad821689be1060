"""A deck list that is attached to a plain reply."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.catalog.decklists import DeckList, read_deck
from pbem.errors import Problem
from pbem.inbox.letter import Letter
from pbem.inbox.mime import Part
from pbem.text import one_line

_SHEETS = (".csv", ".tsv", ".xls", ".xlsx", ".ods", ".numbers")


def _is_deck(part: Part) -> bool:
    name = part.filename.lower()
    listed = name.endswith(_SHEETS) or ("deck" in name and name.endswith(".txt"))
    return listed and not part.enclosed


def take_deck(letter: Letter, cards: Sequence[str] = ()) -> tuple[DeckList, Letter]:
    """The deck list, which may be empty, and the letter without it. May raise `Problem`."""
    decks = list(filter(_is_deck, letter.parts))
    if not decks:
        return DeckList([], []), letter
    if len(decks) > 1:
        raise Problem("it has two deck lists attached, which is ambiguous; send just one")
    rest = tuple(part for part in letter.parts if not _is_deck(part))
    deck = read_deck(one_line(decks[0].filename, 60), decks[0].data, cards)
    return deck, replace(letter, parts=rest)
