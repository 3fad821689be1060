"""What the three tables of orders share."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from engine.core.game import Vocabulary
from engine.core.names import plain
from engine.kit.patterns import Slot
from engine.kit.words import short_names
from engine.spacewar.pack import Unit


def one_of(
    phrases: Mapping[str, Any], label: str = "", pattern: str = ".+", abuts: bool = False
) -> Slot:
    """One of some phrases, whatever its spacing and punctuation. By default it ends the line."""
    values = {plain(phrase): value for phrase, value in phrases.items()}
    words = tuple(word for phrase in phrases for word in phrase.split() if len(word) > 3)
    return Slot(pattern, label, lambda text: values.get(plain(text)), words, abuts=abuts)


def writable(name: str) -> str:
    """A comma would make a list, and a hash a comment."""
    return " ".join(re.sub('[#,"]', " ", name).split())


def card_vocabulary(units: Iterable[Unit]) -> Vocabulary:
    names = [writable(unit.name) for unit in units]
    return Vocabulary(names=names, nicknames=short_names(names))
