"""Admitting an authenticated move, playing it, and answering it."""

from collections.abc import Callable

from engine.core.game import END
from engine.core.table import Refused
from pbem.mail.report import Receipt
from pbem.referee.authenticate import Submission
from pbem.referee.desk import Desk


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
        lambda desk, move: move.file.prompt != move.scribe.prompt(move.seat),
        "These orders answer an older report, or have been played already. Answer this one.",
    ),
    (
        lambda desk, move: desk.home.store.inbound.pauses(move.file.prompt.game),
        "The game is paused while the operator looks into a fault. A report will come when it "
        "goes on.",
    ),
]


def refuse(desk: Desk, move: Submission, *causes: str) -> None:
    receipt = Receipt("Your orders were not played, and nothing has changed.", False, causes)
    desk.report(move.scribe, move.seat, receipt)


def play_move(desk: Desk, move: Submission) -> None:
    for bars, cause in _BARS:
        if bars(desk, move):
            return refuse(desk, move, cause)
    try:
        move.scribe.table.preview(move.seat, move.file.orders)
    except Refused as refusal:
        return refuse(desk, move, *([str(note) for note in refusal.notes] or [str(refusal)]))
    try:
        return _commit(desk, move)
    except Exception as error:
        raise BrokeInPlay(move.file.prompt.game, move.seat) from error


def _commit(desk: Desk, move: Submission) -> None:
    scribe, seat = move.scribe, move.seat
    was_to_act = scribe.table.to_act
    played = scribe.play(move.data, move.signature)
    turn_ended = scribe.table.to_act != was_to_act or played.actions[-1].text == END
    scribe.play_bots()
    desk.store(scribe, new_turn=turn_ended)
    verdict = "Your orders were played" + (", but not all in full." if played.notes else ".")
    if not turn_ended and seat in was_to_act:
        verdict += " Your turn is still open."
    receipt = Receipt(verdict, True, [str(note) for note in played.notes])
    if turn_ended:
        desk.report_to_all(scribe, {seat: receipt})
    else:
        desk.report(scribe, seat, receipt)
