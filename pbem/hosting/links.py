"""How a browser comes to a seat: by the link in a report, and then by being signed in."""

import hmac
import secrets
from collections.abc import Sequence

from engine.core.chance import Seat
from pbem.record.secret import digest
from pbem.store.database import Store
from pbem.store.seats import StoredSeat

_LINGERS = 90
"""Seconds for which a page that has fallen silent still counts as open."""
_NOTED_EVERY = 30


def seat_mark(seat: Seat) -> str:
    """It begins the seat's links, so that even a spent one says which seat a browser means."""
    return digest("seat", seat)[:4]


def new_link(seat: Seat) -> str:
    """Its secret owes nothing to the game's, which everybody learns at the end."""
    return seat_mark(seat) + secrets.token_hex(16)


def find_seat(store: Store, game_id: str, link: str, devices: Sequence[str]) -> StoredSeat | None:
    """The seat of a live link, or else one that this browser has been signed in to."""

    def same(kept: str | None, given: str) -> bool:
        return bool(kept and hmac.compare_digest(kept.encode(), given.encode(errors="replace")))

    seats, known = store.seats.of(game_id).values(), store.seats.devices(game_id)
    linked = [held for held in seats if same(held.link, link)]
    signed_in = [held for held in seats if any(same(known.get(held.seat), d) for d in devices)]
    signed_in.sort(key=lambda held: not link.startswith(seat_mark(held.seat)))
    return next(iter(linked + signed_in), None)


def note_presence(store: Store, now: float, held: StoredSeat) -> None:
    """A page asks every second, which is too often to write down."""
    if held.present_until <= now + _LINGERS - _NOTED_EVERY:
        store.seats.change(held.game, held.seat, present_until=now + _LINGERS)
