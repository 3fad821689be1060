"""A game in progress. Checking, previewing and committing orders all take this one path."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any, Self

from engine.core.chance import (
    Chance,
    Dealer,
    Handle,
    PreviewDealer,
    Question,
    Seat,
    Unknowable,
    Value,
)
from engine.core.errors import Halted, Illegal, OrderError, Skipped, Unreadable
from engine.core.game import AUTO, END, RESIGN, Action, AnyGame, Batch, Outcome, Setup, View
from engine.core.settings import settle
from engine.core.syntax import MAX_BATCH_LENGTH, MAX_LINE_LENGTH, MAX_LINES, Line
from engine.core.work import ORDER_WORK, Meter, Overworked, metered, spend


class Fate(StrEnum):
    """What became of a line that was not simply carried out."""

    UNREADABLE = "unreadable"
    ILLEGAL = "illegal"
    SKIPPED = "skipped"
    HALTED = "halted"
    DROPPED = "dropped"
    UNCHECKED = "unchecked"


@dataclass(frozen=True, slots=True)
class Note:
    line: Line
    fate: Fate
    cause: str
    suggestion: str = ""

    def __str__(self) -> str:
        advice = f' Did you mean "{self.suggestion}"?' if self.suggestion else ""
        text = self.line.text if len(self.line.text) <= 80 else self.line.text[:77] + "..."
        stop = "" if self.cause.endswith((".", "?")) else "."
        return f'Line {self.line.number}, "{text}", {_FATES[self.fate]}: {self.cause}{stop}{advice}'


_FATES = {
    Fate.UNREADABLE: "cannot be read",
    Fate.ILLEGAL: "is not legal",
    Fate.SKIPPED: "went no further",
    Fate.HALTED: "halted the orders",
    Fate.DROPPED: "was not run",
    Fate.UNCHECKED: "is as far as a check can go",
}


class Refused(OrderError):
    """A whole batch was turned down, and nothing has changed."""

    def __init__(self, notes: Sequence[Note]) -> None:
        super().__init__(" ".join(map(str, notes)) or "There are no orders.")
        self.notes = tuple(notes)


class TooMuch(Refused):
    """It is beyond a limit on one mail. No replay asks this, so a logged batch stands."""


@dataclass(slots=True)
class Played:
    """What a batch did."""

    actions: list[Action] = field(default_factory=list)
    events: list[Any] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    @property
    def ended(self) -> bool:
        """Whether it closed a turn, even if the next is the same seat's."""
        return bool(self.actions) and self.actions[-1].text in (END, AUTO)


def read_order(game: AnyGame, words: str, rules: int) -> Any:
    """`Game.parse`, once for each line, though a mail's reader, a preview and play all ask."""
    if isinstance(order := _parsed(game, words, rules), Unreadable):
        raise order.with_traceback(None)
    return order


@lru_cache(maxsize=2 * MAX_LINES)
def _parsed(game: AnyGame, words: str, rules: int) -> Any:
    try:
        return game.parse(words, rules)
    except Unreadable as error:
        return error


class _Witness(Chance):
    """Passes calls on to a dealer, and notices the first that tells one seat something new."""

    def __init__(self, dealer: Dealer, seat: Seat) -> None:
        self._dealer = dealer
        self._seat = seat
        self._known = dealer.known(seat)
        self.learned = False

    def roll(self, sides: int) -> int:
        self.learned = True
        return self._dealer.roll(sides)

    def shuffle(self, values: Sequence[Value] = (), handles: Sequence[Handle] = ()) -> list[Handle]:
        return self._dealer.shuffle(values, handles)

    def seal(self, seats: Sequence[Seat]) -> Handle:
        return self._dealer.seal(seats)

    def show(self, handle: Handle, seat: Seat) -> None:
        self.learned |= seat == self._seat and handle not in self._known
        self._dealer.show(handle, seat)

    def reveal(self, handle: Handle) -> Value:
        self.learned |= handle not in self._known
        return self._dealer.reveal(handle)

    def decide(self, question: Question, handles: Sequence[Handle]) -> Value:
        self.learned = True
        return self._dealer.decide(question, handles)


@dataclass
class Table:
    """A game's rules, its state and its dealer."""

    game: AnyGame
    setup: Setup[Any]
    state: Any
    dealer: Dealer

    @classmethod
    def start(cls, game: AnyGame, setup: Setup[Any], dealer: Dealer) -> tuple[Self, list[Any]]:
        setup = replace(setup, options=settle(game.settings(setup.scenario), setup.options))
        state, events = game.start(setup, dealer)
        return cls(game, setup, state, dealer), events

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.game.seats(self.setup.scenario)

    @property
    def to_act(self) -> tuple[Seat, ...]:
        return self.game.to_act(self.state)

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.state)

    def view(self, seat: Seat | None) -> View[Any]:
        return View(self.state, seat, self.dealer.known(seat))

    def apply(self, seat: Seat, action: Action) -> list[Any]:
        """Carry out one action, or raise `Illegal` with nothing changed."""
        self.game.check_secrets(self.view(seat), action)
        return self.apply_in_public(seat, action, self.dealer)

    def apply_in_public(self, seat: Seat, action: Action, chance: Chance) -> list[Any]:
        """The same for one who cannot check the action against its seat's secrets."""
        if action.text == AUTO:
            if seat not in self.to_act:
                raise Illegal("it is not your turn")
            return []
        self.dealer.offer(action.sealed)
        return self.game.apply(self.state, seat, action.text, chance)

    def preview(self, seat: Seat, lines: Sequence[Line]) -> Played:
        """Try a batch on a copy, as far as its seat's view can tell. May raise `Refused`."""
        if sum(len(line.text) for line in lines) > MAX_BATCH_LENGTH:
            cause = f"the orders of one mail may have {MAX_BATCH_LENGTH:,} characters in all"
            raise TooMuch([Note(lines[-1], Fate.UNREADABLE, cause)])
        return self._try(seat, lines, Meter())

    def _try(self, seat: Seat, lines: Sequence[Line], meter: Meter | None) -> Played:
        played = self.trial(seat)._run(seat, lines, self._parse(lines), self.state, meter)
        if halts := [note for note in played.notes if note.cause == _TOO_MUCH_WORK]:
            raise TooMuch(halts)
        return played

    def trial(self, seat: Seat) -> "Table":
        """A copy that holds nothing but one seat's view, and stops at the first roll."""
        dealer = PreviewDealer(seat, self.dealer.known(seat), self.dealer.issued)
        return Table(self.game, self.setup, self.game.copy(self.state), dealer)

    def play(self, seat: Seat, lines: Sequence[Line]) -> Played:
        """Carry out a batch, or raise `Refused` with nothing changed.

        Only the preview can refuse, so a refusal follows from the sender's view alone, and the
        real dealer is never asked for anything that would have to be taken back.
        """
        self.preview(seat, lines)
        return self.play_unchecked(seat, lines, Meter())

    def play_unchecked(
        self, seat: Seat, lines: Sequence[Line], meter: Meter | None = None
    ) -> Played:
        """For a computer player or a replay, where a refusal is fatal: it may leave a change."""
        return self._run(seat, lines, self._parse(lines), self.game.copy(self.state), meter)

    def _parse(self, lines: Sequence[Line]) -> list[Any]:
        if len(lines) > MAX_LINES:
            cause = f"a batch may hold at most {MAX_LINES:,} orders"
            raise Refused([Note(lines[MAX_LINES], Fate.UNREADABLE, cause)])
        orders, faults, closer = [], [], ""
        for line in lines:
            try:
                if closer:
                    raise Unreadable(f"nothing may follow '{closer}'")
                if len(line.text) > MAX_LINE_LENGTH:
                    raise Unreadable(f"an order may be at most {MAX_LINE_LENGTH:,} characters long")
                words = line.words
                closer = words if words in (END, *_COMMON) else ""
                orders.append(
                    None if words in _COMMON else read_order(self.game, words, self.setup.rules)
                )
            except Unreadable as error:
                faults.append(Note(line, Fate.UNREADABLE, str(error), error.suggestion))
                if len(faults) == _MOST_FAULTS:
                    break
        if faults or not lines:
            raise Refused(faults)
        return orders

    def _run(
        self, seat: Seat, lines: Sequence[Line], orders: list[Any], start: Any, meter: Meter | None
    ) -> Played:
        played, witness, view = Played(), _Witness(self.dealer, seat), self.view(seat)
        own = [order for order in orders if order is not None]
        waiting = self.to_act
        for index, (line, order) in enumerate(zip(lines, orders, strict=True)):
            try:
                if self.outcome:
                    raise Halted("the game is over")
                if line.words == AUTO and self.to_act != waiting:
                    raise Skipped("the orders before it were the whole turn")
                steps = self._expand(view, line, order, Batch(start, own, index))
                for action in _counted(steps, meter):
                    self.game.check_secrets(view, action)
                    played.events += self.apply_in_public(seat, action, witness)
                    played.actions.append(action)
                continue
            except Skipped as error:
                played.notes.append(Note(line, Fate.SKIPPED, str(error)))
                continue
            except Unknowable:
                played.notes.append(Note(line, Fate.UNCHECKED, "dice or secrets decide the rest"))
                return played
            except Halted as error:
                played.notes.append(Note(line, Fate.HALTED, str(error)))
            except Overworked:
                played.notes.append(Note(line, Fate.HALTED, _TOO_MUCH_WORK))
                if not played.actions:
                    raise TooMuch(played.notes[-1:]) from None
            except Illegal as error:
                if not witness.learned:
                    raise Refused([Note(line, Fate.ILLEGAL, str(error))]) from None
                played.notes.append(Note(line, Fate.ILLEGAL, str(error)))
            cause = f"the orders stopped at line {line.number}"
            played.notes += [Note(rest, Fate.DROPPED, cause) for rest in lines[index + 1 :]]
            break
        if not played.actions:
            raise Refused(played.notes)
        return played

    def _expand(
        self, view: View[Any], line: Line, order: Any, batch: Batch[Any, Any]
    ) -> Iterator[Action]:
        yield from [Action(line.words)] if order is None else self.game.expand(view, order, batch)


def _counted(steps: Iterator[Action], meter: Meter | None) -> Iterator[Action]:
    """The meter runs while an action is sought, and never while one is applied."""
    while True:
        with metered(meter):
            spend(ORDER_WORK)
            action = next(steps, None)
        if action is None:
            return
        yield action
        if meter:
            meter.owed -= 1


_TOO_MUCH_WORK = (
    "this is more work than one mail may ask of the referee; send fewer orders at a time, and "
    "give a long journey to one piece, or a nearer goal"
)
_COMMON = (RESIGN, AUTO)
"""Orders that are the same in every game, each its own action."""
_MOST_FAULTS = 10
"""More would not help the sender, and finding each suggestion takes time."""
