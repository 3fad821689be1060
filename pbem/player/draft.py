"""A move for the mail, put together a few lines at a time, and then signed."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple
from urllib.parse import quote

from engine.core import bots
from engine.core.game import View
from engine.core.notes import Fate, Refused
from engine.core.syntax import Line, order_lines
from pbem.errors import Problem
from pbem.player.forecast import forecast
from pbem.player.saves import open_prompt, read_orders, sign_move
from pbem.record.signing.keys import read_private_key
from pbem.record.subject import mailto, write_tag
from pbem.record.verify import Verified

_PLAIN = (
    "This is a plain reply, with no signature: send it from the address that your reports go to."
)
_OPEN = "These orders leave your turn open: the referee will answer them, and wait for more."
_LONG = "Some mail programs cut a link this long. If yours does, attach the file instead."
_LONGEST_LINK = 2000


class Sending(NamedTuple):
    """What a player needs to send a move."""

    key: Path
    key_named: bool
    """Whether they asked for that key, or it is only the usual one."""
    address: str
    """The referee's, if it is known."""


class Outgoing(NamedTuple):
    text: str
    advice: list[str]
    filename: str
    subject: str
    mailto: str


class Draft:
    def __init__(
        self, checked: Verified, data: bytes, sending: Sending, remarks: Sequence[str] = ()
    ) -> None:
        self.remarks = remarks
        """What this machine's memory has to say of the save."""
        self.checked = checked
        self.data = data
        """The save, as its file holds it."""
        self.match = checked.match
        self.sending = sending
        self.prompt = open_prompt(checked)
        self.seat = self.prompt.seat
        self._versions: list[list[str]] = [[]]
        """The lines after each change, so that any change can be taken back."""
        self.finished: list[Line] = []
        """The lines as they were when last made ready to send."""
        self.ahead = forecast(self.match.table, self.seat, [])
        self._sealed = any(option.part for option in self.match.game.options(self._view_before()))

    @property
    def lines(self) -> list[Line]:
        return _numbered(self._versions[-1])

    def is_unsure(self, line: Line) -> bool:
        return self.ahead.unsure_from is not None and line.number >= self.ahead.unsure_from

    def _view_before(self) -> View[Any]:
        return self.match.table.trial(self.seat).view(self.seat)

    def view(self) -> View[Any]:
        """The lines of a sealed choice move nothing, and each is chosen from the same position."""
        return self._view_before() if self._sealed else self.ahead.table.view(self.seat)

    def events(self) -> list[Any]:
        """What the draft would do, or before there is one, what the seat has to answer."""
        if self.lines and not self._sealed:
            return self.ahead.events
        return self.match.events_after(max(self.match.batches[self.seat], default=1) - 1)

    def add(self, text: str) -> list[str]:
        """Returns the notes on the new lines. May raise `Refused`, with nothing added."""
        if not (added := self._read(text)):
            raise Refused([])
        before, lines = len(self.lines), _numbered([*self._versions[-1], *added])
        ahead = forecast(self.match.table, self.seat, lines)
        notes = [note for note in ahead.notes if note.line.number > before]
        if ahead.unsure_from is None:
            if any(note.fate is Fate.DROPPED for note in notes):
                raise Refused([n for n in ahead.notes if n.fate in (Fate.HALTED, Fate.DROPPED)])
            if len(notes) == len(added) and ahead.events == self.ahead.events:
                raise Refused(notes)
        self._versions.append([line.text for line in lines])
        self.ahead = ahead
        guess = " It is in the draft all the same, since the dice may change that."
        return [f"{note}{guess}" if self.is_unsure(note.line) else str(note) for note in notes]

    def rewrite(self, text: str) -> None:
        """Put these lines in place of all. May raise `Refused`, with nothing changed."""
        lines = self._read(text) if text.strip() else []
        self.ahead = forecast(self.match.table, self.seat, _numbered(lines))
        self._versions.append(lines)

    def _read(self, text: str) -> list[str]:
        typed = read_orders(self.checked, text.encode(errors="replace"))
        return [line.text for line in self.match.table.understood(self.seat, typed)]

    @property
    def can_undo(self) -> bool:
        return len(self._versions) > 1

    def undo(self) -> None:
        """Take back the last change, however many lines that was."""
        if not self.can_undo:
            raise Problem("there is nothing to undo")
        self._versions.pop()
        self.ahead = forecast(self.match.table, self.seat, self.lines)

    def clear(self) -> None:
        self.rewrite("")

    def hint(self) -> str:
        """Orders that could follow those that are there."""
        if self.ahead.closed or self.seat not in self.ahead.table.to_act:
            raise Problem("the turn is complete" if self.lines else "it is not your turn")
        lines = bots.hint(self.ahead.table, self.seat, Random(self.prompt.prompt))
        return "\n".join(line.text for line in lines)

    def finish(self, ask: Callable[[], str]) -> Outgoing:
        """Sign the move, if the seat can. `ask` is called for the key's passphrase."""
        lines, prompt, sending = self.lines, self.prompt, self.sending
        if not lines:
            raise Problem("there are no orders to send yet")
        seating = self.match.seatings[self.seat]
        has_key = sending.key_named or sending.key.exists()
        if seating.policy == "signed" and not has_key:
            raise Problem(
                f"your seat takes signed moves only, and there is no key at {sending.key}; put "
                "yours there, or name it with --key"
            )
        signs = bool(seating.key) and has_key
        if signs:
            data, _ = sign_move(self.checked, lines, read_private_key(sending.key, ask))
        else:
            data = prompt.answer(lines)
        subject = f"Orders {write_tag(prompt.game, prompt.prompt)}"
        body = quote(data.replace(b"\n", b"\r\n"), safe="")
        name = f"{prompt.game}-{prompt.seat}-{self.match.prompted_at[self.seat]}-move.txt"
        link = f"{mailto(sending.address, subject)}&body={body}"
        ahead = self.ahead
        still_open = self.seat in ahead.table.to_act and not (ahead.closed or ahead.guessed)
        warnings = {_OPEN: still_open, _PLAIN: not signs, _LONG: len(link) > _LONGEST_LINK}
        advice = [text for text, applies in warnings.items() if applies]
        self.finished = lines
        return Outgoing(data.decode(), advice, name, subject, link)


def _numbered(lines: list[str]) -> list[Line]:
    return order_lines("\n".join(lines))
