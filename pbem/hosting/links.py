"""How a browser comes to a seat: by the link in a report, and then by being signed in."""

import hmac
import secrets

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


def find_seat(store: Store, game_id: str, link: str, device: str) -> StoredSeat | None:
    """The seat of a live link, or else one that this browser is signed in to.

    A spent link, or a seat's mark alone, opens no seat but its own.
    """
    seats = store.seats.of(game_id)
    for held in seats.values():
        if held.link and hmac.compare_digest(held.link.encode(), link.encode(errors="replace")):
            return held
    meant = [seat for seat in seats if link.startswith(seat_mark(seat))] or seats
    return next((seats[s] for s in store.seats.signed_in(device, game_id) if s in meant), None)


def sign_in(store: Store, held: StoredSeat, link: str, device: str) -> str:
    """The browser's secret, which is new unless the referee has given it one that still holds."""
    if held.seat not in store.seats.signed_in(device, held.game):
        with store.transaction():
            if not store.seats.knows(device):
                device = secrets.token_hex(16)
            if find_seat(store, held.game, link, ""):  # It may just have been revoked.
                store.seats.sign_in(device, held.game, held.seat)
    return device


def note_presence(store: Store, now: float, held: StoredSeat) -> None:
    """A page asks every second, which is too often to write down."""
    if held.present_until <= now + _LINGERS - _NOTED_EVERY:
        store.seats.change(held.game, held.seat, present_until=now + _LINGERS)
