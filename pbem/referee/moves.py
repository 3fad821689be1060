"""Admitting an authenticated move, playing it, and answering it."""

import logging
from collections.abc import Callable, Sequence

from engine.core.table import Refused
from pbem.mail.report import Receipt
from pbem.referee.authenticate import Submission
from pbem.referee.caps import Cap
from pbem.referee.desk import Desk
from pbem.referee.lifecycle import carry_on

_log = logging.getLogger(__name__)


class BrokeInPlay(Exception):
    """The code failed when dice may have been rolled. No other move may run in this one's place."""

    def __init__(self, game: str, seat: str) -> None:
        super().__init__(game, seat)
        self.game = game
        self.seat = seat


_BARS: list[tuple[Callable[[Desk, Submission], bool], str]] = [
    (
        lambda desk, move: move.scribe.closing is not None,
        "The game is over.",
    ),
    (
        # Even a refused move must not run later, when a second copy finds the time ripe.
        lambda desk, move: desk.second_copy,
        "This mail has arrived twice, and the first copy was answered.",
    ),
    (
        lambda desk, move: not move.current,
        "These orders answer an older report, or have been played already. Answer this one.",
    ),
    (
        lambda desk, move: (
            not move.signature and move.scribe.seatings[move.seat].policy == "signed"
        ),
        "Your seat takes signed moves only, and this mail has no signature.",
    ),
    (
        lambda desk, move: desk.home.store.inbound.pauses(move.file.prompt.game),
        "The game is paused while the operator looks into a fault. A report will come when it "
        "goes on.",
    ),
]


def play_move(desk: Desk, move: Submission) -> None:
    if causes := _objections(desk, move):
        return _refuse(desk, move, causes)
    try:
        return _commit(desk, move)
    except Exception as error:
        raise BrokeInPlay(move.file.prompt.game, move.seat) from error


def _objections(desk: Desk, move: Submission) -> list[str]:
    if barred := next((cause for bars, cause in _BARS if bars(desk, move)), None):
        return [barred]
    if move.mistakes:
        return move.mistakes
    try:
        move.scribe.table.preview(move.seat, move.file.orders)
    except Refused as refusal:
        return [str(note) for note in refusal.notes] or [str(refusal)]
    return []


def _receipt(move: Submission, verdict: str, accepted: bool, notes: Sequence[str]) -> Receipt:
    read = [] if move.signature else [line.text for line in move.file.orders]
    return Receipt(verdict, accepted, notes, read, move.ignored)


def _refuse(desk: Desk, move: Submission, causes: list[str]) -> None:
    game = move.file.prompt.game
    _log.info("game %s: refused a move of the seat %s", game, move.seat)
    player = desk.player(game, move.seat)
    assert player, "a computer player has neither key nor address"
    cap = Cap.OPEN_PROMPT if move.current and not desk.second_copy else Cap.OLD_PROMPT
    if notes := desk.within(cap, player, causes):
        verdict = "Your orders were not played, and nothing has changed."
        desk.report(move.scribe, move.seat, _receipt(move, verdict, False, notes))


def _commit(desk: Desk, move: Submission) -> None:
    scribe, seat = move.scribe, move.seat
    was_to_act, number = scribe.table.to_act, len(scribe.entries)
    played = scribe.play(move.data, move.signature)
    turn_ended = scribe.table.to_act != was_to_act or played.ended
    verdict = "Your orders were played" + (", but not all in full." if played.notes else ".")
    if scribe.handed_over(seat):
        verdict += " The computer finished your turn."
    elif not turn_ended and seat in was_to_act:
        verdict += " Your turn is still open."
    receipt = _receipt(move, verdict, True, [str(note) for note in played.notes])
    if turn_ended:
        carry_on(desk, scribe, {seat: receipt})
    else:
        desk.store(scribe, new_turn=False)
        desk.report(scribe, seat, receipt)
    if player := desk.player(scribe.opening.id, seat):
        desk.home.store.players.clear_bounces(player.address)
    _log.info("game %s: entry %d is a move of the seat %s", scribe.opening.id, number, seat)
