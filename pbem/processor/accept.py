"""One message, one transaction: it is marked handled, played and answered, or none of these."""

import logging
import sqlite3
import traceback
from dataclasses import replace
from datetime import datetime

from pbem.club.caps import Cap
from pbem.errors import Problem
from pbem.files import MB
from pbem.home.paths import Home
from pbem.hosting.damage import Damaged
from pbem.hosting.games import stop_damaged
from pbem.hosting.moves import BrokeInPlay, play_move
from pbem.hosting.notices import Desk
from pbem.inbox.letter import Letter, mail_digest
from pbem.inbox.signed import signed_files
from pbem.processor.commands import plain_commands, signed_commands, unsubscribes
from pbem.processor.senders import FromRobot, Misaddressed, Unproven, Unseated, by_code, by_key
from pbem.record.sshsig import COMMANDS
from pbem.transport.base import MAX_MESSAGE, Arrival

_log = logging.getLogger(__name__)


def take_in(
    home: Home, arrival: Arrival, now: datetime, *, before_restore: bool = False
) -> int | None:
    """Handle a message. If that raises, set it aside and return its number among the parked."""
    inbound, digest = home.store.inbound, mail_digest(arrival.raw)
    places = inbound.places(digest)
    if arrival.place in places or (places and arrival.renumbered):
        return None
    _ = home.key  # A missing key is no fault of this message: stop, and leave it in the mailbox.
    desk = Desk(
        home, now, second_copy=bool(places), arrival=arrival.arrived, before_restore=before_restore
    )
    with home.store.transaction():
        inbound.mark_handled(digest, arrival.place)
        try:
            with home.store.attempt():
                answer(desk, arrival.raw, whole=arrival.whole)
        except Exception as error:
            return park(desk, arrival.raw, error)
    return None


def park(desk: Desk, raw: bytes, error: Exception, *, by_page: bool = False) -> int:
    """In the transaction that failed, so that no other process can slip a move in first."""
    cause = error.__cause__ if isinstance(error, BrokeInPlay) else error
    if isinstance(cause, sqlite3.OperationalError | OSError):
        raise cause from None  # A full disk is no fault of this move.
    game, seat = (error.game, error.seat) if isinstance(error, BrokeInPlay) else (None, None)
    trace = "".join(traceback.format_exception(cause))
    number = desk.store.inbound.park(desk.arrived, raw, trace, game, seat, by_page)
    if isinstance(cause, Damaged):
        desk.store.games.change(cause.game, saved=False)  # So that this run names the damage.
        if stop_damaged(desk.store, cause.game, desk.arrived):
            why = "The referee's copy of this game is damaged. Moves are kept until it is mended."
            desk.announce_pause(cause.game, why)
    if game:
        desk.announce_pause(
            game,
            f"The referee failed while playing a move in the game '{game}'. The move is kept, "
            "and the game and its clock wait until the operator runs that same move again or "
            "rules it void, so that nobody gets a second roll.",
        )
    return number


def answer(desk: Desk, raw: bytes, *, whole: bool = True) -> None:
    letter = Letter.parse(raw)
    if unsubscribes(desk, letter):
        return
    for address in () if desk.second_copy else letter.bounced:
        desk.store.players.count_bounce(address)
        desk.store.strangers.note_undelivered(address, desk.time)
    if letter.bounced or letter.sender == desk.home.config.address:
        return
    # Without an id, two mails with the same words may well be two mails.
    again = desk.second_copy and bool(letter.message_id)
    desk = replace(desk, answering=letter.message_id, second_copy=again)
    try:
        try:
            _route(desk, letter, whole)
        except (Misaddressed, Unproven) as why:
            raise FromRobot if letter.automatic or letter.bulk else why from None
    except FromRobot:
        _log.info("ignored an automatic mail")
    except Misaddressed as stray:
        _log.info("game %s: a prompt code came from %s", stray.game, letter.sender or "nobody")
        desk.tell(
            stray.player,
            Cap.OLD_PROMPT,
            "A reply came from another address",
            f"A reply to your report in the game '{stray.game}' came from "
            f"{letter.sender or 'an unreadable address'}, so it changed nothing.",
            f"If it was yours, send it again from {stray.player.address}. If not, somebody else "
            "has seen your report; your next move will replace its code.",
        )
    except Unproven as why:
        _log.info("a mail from %s proved nothing", letter.sender or "nobody")
        # A stranger gets no answer: the address may be forged, and its owner a bystander.
        if (player := desk.store.players.at(letter.sender)) and not desk.before_restore:
            desk.tell(
                player,
                Cap.UNPROVEN,
                "Your mail was not played",
                f"A mail from your address changed nothing, because {why}.",
                "Reply 'games' for those that you still play in."
                if isinstance(why, Unseated)
                else "Your latest report still stands. If you did not send that mail, do nothing.",
            )


def _route(desk: Desk, letter: Letter, whole: bool) -> None:
    if fault := letter.fault if whole else f"it is larger than {MAX_MESSAGE // MB} MB":
        raise Unproven(fault)
    try:
        # A signature that fails raises here, and so never falls back to a plain reply.
        signed = signed_files(letter)
    except Problem as problem:
        raise Unproven(str(problem)) from None
    if len(signed) > 1:
        raise Unproven("it holds two different move files, which is ambiguous; send just one")
    if signed and signed[0].signature.namespace == COMMANDS.encode():
        signed_commands(desk, signed[0])
    elif desk.before_restore:
        _log.info("passed over a mail that came before the restore")
    elif move := by_key(desk, letter, signed[0]) if signed else by_code(desk, letter):
        stored = desk.store.games.get(move.file.prompt.game)
        play_move(desk, replace(move, upgraded_at=stored.upgraded_at if stored else 0))
    else:
        plain_commands(desk, letter)
