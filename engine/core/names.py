"""The names of cards, as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from engine.core.errors import Illegal


def plain(name: str) -> str:
    """A name without case, accents, spacing or punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", name).casefold())


class Names:
    """Finds which of some names was meant."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_plain = {plain(name): name for name in names}

    def get(self, typed: str) -> str | None:
        """The name itself, its plural or its singular."""
        key = plain(typed)
        forms = (key, key.removesuffix("s"), key + "s")
        return next((self._by_plain[form] for form in forms if form in self._by_plain), None)

    def nearest(self, typed: str) -> str | None:
        key = plain(typed)
        near = get_close_matches(key, self._by_plain, n=1, cutoff=0.7) or [
            known for known in self._by_plain if len(key) > 2 and key in known
        ]
        return self._by_plain[near[0]] if near else None

    def find(self, typed: str, lacking: str = "there is no card called") -> str:
        """The name that was meant, or else `Illegal` with a suggestion."""
        if found := self.get(typed):
            return found
        near = self.nearest(typed)
        raise Illegal(f"{lacking} '{typed[:60]}'" + (f"; did you mean '{near}'?" if near else ""))
