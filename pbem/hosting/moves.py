"""A move that is known to come from its seat: whether it may be played, and what it then does."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from engine.core.chance import Seat
from engine.core.game import RESIGN
from engine.core.syntax import Line
from engine.core.table import Played, Refused
from pbem.record.signing.movefile import CHECK, MoveFile, Prompt
from pbem.record.writer import LogWriter
from pbem.reports.report import Receipt

_NOT_PLAYED = "Your orders were not played, and nothing has changed."
_SPENT = "These orders answer an older report, or have been played already. Answer this one."
_LATE = "These orders are too late: the turn that their report showed is over. Answer this one."
_ONLY_A_CHECK = "This was only a check. To play these orders, send them again without that line."


@dataclass(frozen=True)
class Submission:
    player: int
    data: bytes
    """The move file."""
    signature: str | None = None
    commands: list[str] = field(default_factory=list)
    """Those in the same mail. They are never part of the file."""
    ignored: list[str] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)
    by_page: bool = False
    """It came by the seat's link, and is answered there."""
    kind: Literal["move"] = "move"

    @cached_property
    def file(self) -> MoveFile:
        return MoveFile.parse(self.data)

    @property
    def game(self) -> str:
        return self.file.prompt.game

    @property
    def seat(self) -> Seat:
        return self.file.prompt.seat

    @property
    def checking(self) -> bool:
        return bool(self.file.orders) and self.file.orders[0].words == CHECK

    @property
    def orders(self) -> list[Line]:
        return self.file.orders[self.checking :]

    def receipt(self, verdict: str, accepted: bool, notes: Sequence[str]) -> Receipt:
        read = [] if self.signature else [line.text for line in self.file.orders]
        return Receipt(verdict, accepted, notes, read, self.ignored)

    def refusal(self, *causes: str) -> Receipt:
        return self.receipt("" if self.by_page else _NOT_PLAYED, False, causes)


def is_unspent(log: LogWriter, prompt: Prompt) -> bool:
    """Whether it is from a report since its seat's last move."""
    fits = not log.closing and prompt.after == log.after(prompt.seat)
    return fits and log.issued(prompt.prompt) == prompt


def examine(
    log: LogWriter, move: Submission, second_copy: bool, paused: bool, upgraded_at: int
) -> Receipt | Played:
    """Why a move may not be played, or else its preview. Nothing changes."""
    unspent = is_unspent(log, move.file.prompt)
    resigns = [line.words for line in move.file.orders] == [RESIGN]
    late = unspent and not resigns and not log.shows_this_turn(move.file.prompt, upgraded_at)
    unsigned = not (move.signature or move.checking) and log.seatings[move.seat].policy == "signed"
    bars = {
        "The game is over.": log.closing is not None,
        # Even a refused move must not run later, when a second copy finds the time ripe.
        "This mail has arrived twice, and the first copy was answered.": second_copy,
        _SPENT: not unspent,
        _LATE: late,
        "Your seat takes signed moves only, and this mail has no signature.": unsigned,
        "The game is paused. A report will come when it goes on.": paused,
    }
    if barred := next(filter(bars.get, bars), None):
        return move.refusal(barred)
    if move.mistakes:
        return move.refusal(*move.mistakes)
    if bulky := log.too_bulky(move.seat, move.data):
        return move.refusal(bulky)
    try:
        return log.table.preview(move.seat, move.orders)
    except Refused as refusal:
        return move.refusal(*map(str, refusal.notes or [refusal]))


def answer_check(log: LogWriter, move: Submission, preview: Played) -> Receipt:
    told = log.game.narrate(log.table.view(move.seat), preview.events)
    lines = [f"Would happen: {line.text}" for line in told] + list(map(str, preview.notes))
    return move.receipt(_ONLY_A_CHECK, False, lines or ["They are legal."])


def play(log: LogWriter, move: Submission) -> tuple[Receipt, bool]:
    """Add an examined move to the log, but not yet to the store. Also says if a turn ended."""
    was_to_act = log.to_act
    played = log.play_previewed(move.data, move.file, move.signature)
    turn_ended = log.to_act != was_to_act or played.ended
    verdict = "Your orders were played" + (", but not all in full." if played.notes else ".")
    if log.handed_over(move.seat):
        verdict += " The computer finished your turn."
    elif not turn_ended and move.seat in was_to_act:
        verdict += " Your turn is still open."
    return move.receipt(verdict, True, list(map(str, played.notes))), turn_ended
