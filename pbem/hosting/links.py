"""A player at the board in a browser: his link, his moves, and the mail that waits meanwhile."""

import hmac
import secrets
from collections.abc import Sequence
from dataclasses import replace

from engine.core.chance import Seat
from engine.core.syntax import order_lines
from pbem.hosting.clocks import owed_for_answer
from pbem.hosting.games import load_game
from pbem.hosting.moves import BrokeInPlay, play_from_page
from pbem.hosting.notices import Desk, seat_mark
from pbem.processor.accept import park
from pbem.processor.senders import Submission
from pbem.record.movefile import MoveFile
from pbem.record.writer import LogWriter
from pbem.reports.report import Receipt
from pbem.store.database import Store
from pbem.store.seats import StoredSeat

_LINGERS = 90
"""Seconds for which a page that has fallen silent still counts as open."""
_NOTED_EVERY = 30
_BROKE = (
    "The referee failed while playing this move. The move is kept, and the game and its clock "
    "wait for the operator, so that nobody gets a second roll."
)


def by_link(store: Store, game_id: str, link: str, devices: Sequence[str]) -> StoredSeat | None:
    """The seat of a live link, or else one that this browser has been signed in to."""

    def same(kept: str | None, given: str) -> bool:
        return bool(kept) and hmac.compare_digest(
            str(kept).encode(), given.encode(errors="replace")
        )

    seats, known = store.seats.of(game_id).values(), store.seats.devices(game_id)
    linked = [held for held in seats if same(held.link, link)]
    signed_in = [held for held in seats if any(same(known.get(held.seat), d) for d in devices)]
    signed_in.sort(key=lambda held: not link.startswith(seat_mark(held.seat)))
    return next(iter(linked + signed_in), None)


def sign_in(store: Store, held: StoredSeat) -> str:
    """The secret that keeps a browser at this seat. No mail holds it."""
    if held.seat not in store.seats.devices(held.game):
        store.seats.sign_in(held.game, held.seat, secrets.token_hex(16))
    return store.seats.devices(held.game)[held.seat]


def note_presence(desk: Desk, held: StoredSeat) -> None:
    """A page asks every second, which is too often to write down."""
    if held.present_until <= desk.time + _LINGERS - _NOTED_EVERY:
        desk.store.seats.change(held.game, held.seat, present_until=desk.time + _LINGERS)


def play_click(desk: Desk, log: LogWriter, seat: Seat, text: str) -> Receipt:
    """Within a transaction. If that pauses the game, `log` is spoilt."""
    # Comments are left out, as from a plain reply: the file becomes public at the end.
    file = MoveFile(log.prompt(seat), order_lines(text))
    data = file.prompt.answer_as_typed(file.orders)
    try:
        with desk.store.attempt():
            return play_from_page(desk, Submission(log, data, file, None, by_page=True))
    except BrokeInPlay as error:
        park(desk, data, error, by_page=True)
        return Receipt(_BROKE, False)


def play_again(desk: Desk, data: bytes) -> None:
    """A click that was parked."""
    file = MoveFile.parse(data)
    log = load_game(desk.home, file.prompt.game)
    play_from_page(desk, Submission(log, data, file, None, by_page=True))


def send_held_report(desk: Desk, held: StoredSeat) -> None:
    """One report for all that were held back, if the player who has left needs it."""
    if desk.store.seats.of(held.game).get(held.seat) != held:
        return  # He has come back since the list was made.
    log = load_game(desk.home, held.game)
    if held.missed or held.seat in log.to_act:
        owed = owed_for_answer(replace(desk, arrival=held.held_at), log.opening, held.seat)
        desk.report(log, held.seat, owed_since=owed)
    else:
        desk.store.seats.change(held.game, held.seat, held_at=None)
