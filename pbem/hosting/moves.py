"""A move that is known to come from its seat: whether it may be played, and what it then does."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import Literal

from engine.core.chance import Seat
from engine.core.game import AUTO, END, END_ANYWAY, RESIGN, UNDO
from engine.core.notes import Fate, Played, Refused, TooMuch
from engine.core.syntax import Line
from pbem.record.signing.movefile import CHECK, MoveFile, Prompt
from pbem.record.typed import rewritten
from pbem.record.writer import LogWriter
from pbem.reports.receipt import Receipt

_NOT_PLAYED = "Your orders were not played, and nothing has changed."
_SPENT = "These orders answer an older report, or have been played already. Answer this one."
_LATE = "These orders are too late: the turn that their report showed is over. Answer this one."
_AWAITS_CUT = (
    "The game waits for a cut, and nothing else may be played first. Send these orders again once "
    "it has come. Only the cutter's clock is running."
)
_PENDING = "Your orders are logged, and will be played as soon as the cut comes."
_ONLY_A_CHECK = "This was only a check. To play these orders, send them again without that line."
_CLOSING = {END, END_ANYWAY, AUTO}
_MOST_CORRECTED = 60
_MOST_MENDINGS = 4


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
    typed: list[Line] = field(default_factory=list)
    """For each order of an unsigned file: the line that it came from, as that was typed."""
    corrected: list[str] = field(default_factory=list)
    """With `mistakes`: the whole batch as it may have been meant."""
    by_page: bool = False
    """It came by the seat's link, and is answered there."""
    faulty: list[str] = field(default_factory=list)
    """With `mistakes`: the lines that could not be read."""
    kind: Literal["move"] = "move"

    @cached_property
    def file(self) -> MoveFile:
        file = MoveFile.parse(self.data)
        if len(self.typed) != len(file.orders):
            return file
        pairs = zip(self.typed, file.orders, strict=True)
        return replace(file, orders=[Line(typed.number, order.text) for typed, order in pairs])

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
        if self.by_page:
            notes = [*rewritten(sorted(set(self.typed)), self.file.orders), *notes]
        pairs = zip(self.file.orders, self.typed, strict=False)
        read = []
        for typed, orders in groupby(pairs, key=lambda pair: pair[1]):
            lines = [line for line, _ in orders]
            text = "; ".join(line.text for line in lines)
            quoted = "" if text.lower() == typed.words else f' (from "{typed.text}")'
            read.append((lines[0].number, text + quoted))
        return Receipt(verdict, accepted, notes, read, self.ignored, faulty=self.faulty)

    def refusal(self, *causes: str) -> Receipt:
        return self.receipt("" if self.by_page else _NOT_PLAYED, False, causes)


def is_unspent(log: LogWriter, prompt: Prompt) -> bool:
    """Whether it is from a report since its seat's last move."""
    fits = log.started and not log.closing and prompt.after == log.after(prompt.seat)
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
        _AWAITS_CUT: log.must_wait(move.seat, move.file.orders),
        _SPENT: not unspent,
        _LATE: late,
        "Your seat takes signed moves only, and this mail has no signature.": unsigned,
        "The game is paused. A report will come when it goes on.": paused,
    }
    if barred := next(filter(bars.get, bars), None):
        return move.refusal(barred)
    if move.mistakes:
        return _with_correction(move.refusal(*move.mistakes), log, move, move.corrected)
    if bulky := log.too_bulky(move.seat, move.data):
        return move.refusal(bulky)
    try:
        return log.table.preview(move.seat, move.orders, careful=not move.signature)
    except Refused as refusal:
        receipt = move.refusal(*map(str, refusal.notes or [refusal]))
        if isinstance(refusal, TooMuch):
            return receipt
        lines = [*_mended(move.file.orders, refusal), *move.commands]
        return _with_correction(receipt, log, move, lines)


def _mended(lines: Sequence[Line], refusal: Refused) -> list[str]:
    """Each line at fault gives way to its correction, or else becomes a comment."""
    faults = {note.line: note.correction or f"# {note.line.text}" for note in refusal.notes}
    return "\n".join(faults.get(line, line.text) for line in lines).split("\n")


def _with_correction(
    receipt: Receipt, log: LogWriter, move: Submission, lines: list[str]
) -> Receipt:
    """Only a batch that would be accepted is offered, with the reason for each change in it.

    Nobody is ever offered `resign`, or a batch that lacks a line and yet spends the turn.
    """
    enders = {*_CLOSING, *log.game.closing}
    reasons = [*receipt.notes]
    for _ in range(_MOST_MENDINGS if len(lines) <= _MOST_CORRECTED and not move.by_page else 0):
        closing = [line for line in lines if line.lower() in enders]
        lacking = any(line.startswith("#") for line in lines)
        if lacking and any(option.part for option in log.game.options(log.table.view(move.seat))):
            break  # One mail seals the whole turn, and the other seat's may be in already.
        if closing and lacking:
            lines = [f"# {line}" if line in closing else line for line in lines]
            reasons.append(f'"{closing[0]}" is left out below, so that your turn stays open.')
        numbered = [Line(number, text) for number, text in enumerate(lines)]
        aside = {CHECK, *map(str.lower, move.commands)}
        orders = [line for line in numbered if line.text[:1] != "#" and line.words not in aside]
        words = {order.words for order in orders}
        # Beside nothing but commands, to end the turn would throw it away.
        if RESIGN in words or not (words - enders if len(orders) < len(lines) else words):
            break
        try:
            log.table.preview(move.seat, orders, careful=not move.signature)
            return replace(receipt, notes=reasons, corrected=lines)
        except TooMuch:
            break
        except Refused as refusal:
            lines = _mended(numbered, refusal)
            reasons += (
                f'Then "{note.line.text}" would be refused too: {note.cause.removesuffix(".")}.'
                for note in refusal.notes
            )
    return receipt


def answer_check(log: LogWriter, move: Submission, preview: Played) -> Receipt:
    told = log.game.narrate(log.table.view(move.seat), preview.events)
    lines = [f"Would happen: {line.text}" for line in told] + list(map(str, preview.notes))
    return move.receipt(_ONLY_A_CHECK, False, lines or ["They are legal."])


def play(log: LogWriter, move: Submission) -> tuple[Receipt, bool]:
    """Add an examined move to the log, but not yet to the store. Also says if a turn ended."""
    was_to_act = log.to_act
    played = log.play_previewed(move.data, move.file, move.signature)
    if log.pending:
        return move.receipt("", True, [_PENDING]), False
    return outcome(log, move, played, was_to_act)


def outcome(
    log: LogWriter, move: Submission, played: Played, was_to_act: tuple[Seat, ...]
) -> tuple[Receipt, bool]:
    """The receipt of a move that has just been played, and whether a turn ended."""
    turn_ended = log.to_act != was_to_act or played.ended or bool(log.closing)
    # The lines after the one that ended the game were not wanted any more.
    unreached = (Fate.HALTED, Fate.DROPPED) if log.closing else ()
    notes = [note for note in played.notes if note.fate not in unreached]
    wanting = [note for note in notes if not note.moot and note.fate is not Fate.PUT_OFF]
    # A halt on the last line may have come when that was done. Its note says what it was.
    short = any(note.fate is not Fate.HALTED for note in wanting)
    verdict = "Your orders were played" + (", but not all in full." if short else ".")
    if played.actions[0].text == UNDO:
        verdict = "Your last orders were taken back."
    left_open = not turn_ended and move.seat in was_to_act and not log.handed_over(move.seat)
    if left_open:  # Unless a new turn has begun, as it may for whoever chooses a deck last.
        story = log.game.narrate(log.table.view(move.seat), played.events)
        left_open = not any(line.heading for line in story)
    if log.handed_over(move.seat):
        verdict += " The computer finished your turn."
    elif left_open:
        verdict += " Your turn is still open."
    told = [str(note) for note in sorted(notes, key=lambda note: note not in wanting)]
    # To go only part of the way is usual, and no cause for a warning above the board.
    warns = any(note.fate is not Fate.SKIPPED for note in wanting)
    unrun = [note.line.text for note in notes if left_open and note.fate is Fate.DROPPED]
    offered = unrun if len(unrun) <= _MOST_CORRECTED and RESIGN not in map(str.lower, unrun) else []
    receipt = move.receipt(verdict, True, told)
    return replace(receipt, warns=warns, left_open=left_open, unrun=offered), turn_ended
