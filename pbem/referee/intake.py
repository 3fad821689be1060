"""One message, one transaction: it is marked handled, played and answered, or none of these."""

import logging
import sqlite3
import traceback
from datetime import datetime

from pbem.files import MB
from pbem.mail.compose import notice
from pbem.mail.letter import Letter, mail_digest
from pbem.mail.transport import MAX_MESSAGE, Arrival
from pbem.referee.authenticate import Misaddressed, Unproven, authenticate
from pbem.referee.caps import Cap
from pbem.referee.desk import Desk
from pbem.referee.home import Home
from pbem.referee.moves import BrokeInPlay, play_move
from pbem.store.outbox import Urgency

_log = logging.getLogger(__name__)


def take_in(home: Home, arrival: Arrival, now: datetime) -> int | None:
    """Handle a message. If that raises, set it aside and return its number among the parked."""
    inbound, digest = home.store.inbound, mail_digest(arrival.raw)
    places = inbound.places(digest)
    if arrival.place in places or (places and arrival.renumbered):
        return None
    _ = home.key  # A missing key is no fault of this message: stop, and leave it in the mailbox.
    try:
        with home.store.transaction():
            inbound.mark_handled(digest, arrival.place)
            answer(home, arrival.raw, now, whole=arrival.whole, again=bool(places))
        return None
    except Exception as error:
        cause = error.__cause__ if isinstance(error, BrokeInPlay) else error
        if isinstance(cause, sqlite3.OperationalError | OSError):
            raise cause from None  # Nor is a full disk.
        game, seat = (error.game, error.seat) if isinstance(error, BrokeInPlay) else (None, None)
        trace = "".join(traceback.format_exception(cause))
    with home.store.transaction():
        inbound.mark_handled(digest, arrival.place)
        number = inbound.park(now.timestamp(), arrival.raw, trace, game, seat)
        if game:
            _announce_pause(Desk(home, now), game)
    return number


def answer(
    home: Home, raw: bytes, now: datetime, *, whole: bool = True, again: bool = False
) -> None:
    letter = Letter.parse(raw)
    if letter.automatic or letter.sender == home.config.address:
        # It may well quote a prompt code, and an answer could start a loop.
        _log.info("ignored an automatic mail")
        for address in () if again else letter.bounced:
            home.store.players.count_bounce(address)
        return
    desk = Desk(home, now, letter.message_id, second_copy=again and bool(letter.message_id))
    try:
        if fault := letter.fault if whole else f"it is larger than {MAX_MESSAGE // MB} MB":
            raise Unproven(fault)
        play_move(desk, authenticate(desk, letter))
    except Misaddressed as stray:
        _log.info("game %s: a prompt code came from %s", stray.game, letter.sender or "nobody")
        desk.tell(
            stray.player,
            Cap.OPEN_PROMPT,
            "A reply came from another address",
            f"A reply to your report in the game '{stray.game}' came from "
            f"{letter.sender or 'an unreadable address'}, so it changed nothing.",
            f"If it was yours, send it again from {stray.player.address}. If not, somebody else "
            "has seen your report; your next move will replace its code.",
        )
    except Unproven as why:
        _log.info("a mail from %s proved nothing", letter.sender or "nobody")
        # A stranger gets no answer: the address may be forged, and its owner a bystander.
        if player := home.store.players.at(letter.sender):
            desk.tell(
                player,
                Cap.UNPROVEN,
                "Your mail was not played",
                f"A mail from your address changed nothing, because {why}.",
                "Your latest report still stands. If you did not send that mail, do nothing.",
            )


def _announce_pause(desk: Desk, game_id: str) -> None:
    text = (
        f"The referee failed while playing a move in the game '{game_id}'. The move is kept, and "
        "the game waits until the operator runs that same move again or rules it void, so that "
        "nobody gets a second roll. A report will come when the game goes on."
    )
    for seat in desk.home.store.games.seats(game_id).values():
        player = desk.home.store.players.numbered(seat.player)
        draft = notice(f"The game '{game_id}' is paused", [text])
        desk.write(player, draft, Urgency.NEWS, answer=False)
