"""The position that a seat's orders would lead to, as far as can be told without dice."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.core.chance import Seat
from engine.core.game import AUTO, END, RESIGN
from engine.core.notes import Fate, Note, Played, Refused
from engine.core.syntax import Line
from engine.core.table import Table
from engine.core.work import ORDER_WORK, Meter

_GUESS_WORK = 100 * ORDER_WORK
"""For trying one line on a table of its own, and drawing the result."""


@dataclass(slots=True)
class Forecast:
    table: Table
    """A trial table, on which no die has fallen."""
    events: list[Any] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    unsure_from: int | None = None
    """The number of the first line that dice or secrets decide."""
    guessed: bool = False
    """Whether the table has gone past that line."""
    closed: bool = False
    """Whether nothing more may follow."""


def forecast(table: Table, seat: Seat, lines: Sequence[Line]) -> Forecast:
    """Raises `Refused` exactly where the referee would.

    Up to the first roll this is the referee's own check. The later lines are then tried one by
    one, as if the dice had changed nothing: a guess, and so never a reason to refuse them.
    """
    ahead = Forecast(table.trial(seat))
    if not lines:
        return ahead
    checked = table.preview(seat, lines)
    ahead.notes = [note for note in checked.notes if note.fate is not Fate.UNCHECKED]
    ahead.unsure_from = _first_unsure(checked)
    ahead.closed = lines[-1].words.partition(" ")[0] in (END, AUTO, RESIGN)
    # The board stays in this turn: what follows its end is not the player's doing.
    shown = lines[: len(lines) - ahead.closed]
    sure = [line for line in shown if line.number <= (ahead.unsure_from or line.number)]
    meter = Meter()
    _advance(ahead, seat, sure, meter)
    for line in shown[len(sure) :]:
        meter.spent += _GUESS_WORK
        if meter.exhausted:
            break
        ahead.notes += _advance(ahead, seat, [line], meter)
    return ahead


def _first_unsure(played: Played) -> int | None:
    return next((note.line.number for note in played.notes if note.fate is Fate.UNCHECKED), None)


def _advance(ahead: Forecast, seat: Seat, lines: Sequence[Line], meter: Meter) -> list[Note]:
    trial = ahead.table.trial(seat)
    try:
        played = trial.play_unchecked(seat, lines, meter)
    except Refused as refusal:
        return list(refusal.notes)
    # An action that stops at its roll has taken its step and paid its cost, which the next
    # options should allow for. But it may also have stopped where no game is meant to be seen.
    if _first_unsure(played) and not _can_be_shown(trial, seat, ahead.table.to_act):
        trial = ahead.table.trial(seat)
        for action in played.actions:
            trial.apply(seat, action)
    ahead.table = trial
    ahead.guessed |= bool(_first_unsure(played))
    ahead.events += played.events
    return [note for note in played.notes if note.fate is not Fate.UNCHECKED]


def _can_be_shown(trial: Table, seat: Seat, to_act: tuple[Seat, ...]) -> bool:
    game, view = trial.game, trial.view(seat)
    try:
        game.scene(view, []), game.status(view), game.options(view), game.phrasebook(view)
        return trial.to_act == to_act
    except Exception:  # Such as for a card that has been drawn and not yet seen.
        return False
