"""What waits to be accepted: a challenge to a new game, or a seat in one that is under way."""

import json
from dataclasses import asdict, dataclass, field

from pbem.store.rows import Table
from pbem.store.series import Series

ANYONE = 0
"""In place of a player's number."""


@dataclass(slots=True)
class Challenge:
    """A new game, which starts once every side has accepted."""

    id: str
    by: int
    series: Series
    briefing: str
    secret: str
    opening: str
    """The log's first line. It is fixed now, so that an acceptance can quote its hash."""
    accepted: list[int]
    """The sides that have agreed."""
    signed: dict[str, list[str]] = field(default_factory=dict)
    """The text and signature of each signed acceptance, by seat."""
    follows: str = ""
    """The game whose rematch it is."""

    @property
    def parties(self) -> set[int]:
        return {side for side in self.series.sides if isinstance(side, int)}


@dataclass(slots=True)
class Vacancy:
    """A seat in a game that is under way."""

    id: str
    by: int
    seat: str
    to: int
    holder: int
    """Who had the seat when it was offered."""

    @property
    def parties(self) -> set[int]:
        return {self.by, self.to}


Offer = Challenge | Vacancy


def _read(body: str) -> Offer:
    fields = json.loads(body)
    if "series" in fields:
        return Challenge(**{**fields, "series": Series.read(fields["series"])})
    return Vacancy(**fields)


class Offers(Table):
    def put(self, offer: Offer, expires: float) -> None:
        row = (offer.id, expires, json.dumps(asdict(offer)))
        self.remove(offer.id)
        self._db.execute("INSERT INTO offers VALUES (?, ?, ?)", row)
        parties = [(player, offer.id) for player in offer.parties]
        self._db.executemany("INSERT INTO parties VALUES (?, ?)", parties)

    def get(self, offer_id: str) -> Offer | None:
        row = self._db.execute("SELECT body FROM offers WHERE id = ?", (offer_id,)).fetchone()
        return _read(row[0]) if row else None

    def expiring(self, before: float) -> list[Offer]:
        query = "SELECT body FROM offers WHERE expires <= ? ORDER BY expires"
        return [_read(body) for (body,) in self._db.execute(query, (before,))]

    def naming(self, player: int, most: int = -1) -> list[Offer]:
        """Oldest first. With `ANYONE`, those that are open to the club."""
        query = """SELECT body FROM offers WHERE id IN (
                SELECT id FROM parties JOIN offers ON id = offer
                WHERE player = ? ORDER BY expires LIMIT ?
            ) ORDER BY expires"""
        return [_read(body) for (body,) in self._db.execute(query, (player, most))]

    def remove(self, offer_id: str) -> None:
        self._db.execute("DELETE FROM offers WHERE id = ?", (offer_id,))
