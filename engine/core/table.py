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
from engine.core.errors import Futile, Halted, Illegal, Moot, OrderError, Skipped, Unreadable
from engine.core.game import (
    AUTO,
    END,
    END_ANYWAY,
    RESIGN,
    Action,
    AnyGame,
    Batch,
    Outcome,
    Setup,
    View,
)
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
    NEEDLESS = "needless"
    FUTILE = "futile"
    PUT_OFF = "put off"
    WITHHELD = "withheld"


@dataclass(frozen=True, slots=True)
class Note:
    line: Line
    fate: Fate
    cause: str
    suggestion: str = ""

    def __str__(self) -> str:
        meant = '", then "'.join(self.suggestion.split("\n"))
        advice = f' Did you mean "{meant}"?' if meant else ""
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
    Fate.NEEDLESS: "was skipped",
    Fate.FUTILE: "achieved nothing",
    Fate.PUT_OFF: "waited",
    Fate.WITHHELD: "did not end your turn",
}
_GOING_ON = (Fate.SKIPPED, Fate.NEEDLESS, Fate.FUTILE, Fate.PUT_OFF)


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
    def stopped(self) -> bool:
        """Whether some line was not reached."""
        return any(note.fate not in _GOING_ON for note in self.notes)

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
        return game.parse(END if words == END_ANYWAY else words, rules)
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

    def preview(self, seat: Seat, lines: Sequence[Line], careful: bool = False) -> Played:
        """Try a batch on a copy, as far as its seat's view can tell. May raise `Refused`.

        `careful` is for orders that nobody has seen previewed: a plain reply, or a click. A piece
        then waits for a friend who is in its way, and an order that achieves nothing keeps the
        turn open.
        """
        if sum(len(line.text) for line in lines) > MAX_BATCH_LENGTH:
            cause = f"the orders of one mail may have {MAX_BATCH_LENGTH:,} characters in all"
            raise TooMuch([Note(lines[-1], Fate.UNREADABLE, cause)])
        played = self._try(seat, lines, Meter(), careful)
        if any(note.fate is Fate.UNCHECKED for note in played.notes):
            self._vet(seat, lines)
        return played

    def _try(
        self, seat: Seat, lines: Sequence[Line], meter: Meter | None, careful: bool = False
    ) -> Played:
        played = _Run(self.trial(seat), seat, self._parse(lines), self.state, meter, careful).run()
        if halts := [note for note in played.notes if note.cause == _TOO_MUCH_WORK]:
            raise TooMuch(halts)
        return played

    def _vet(self, seat: Seat, lines: Sequence[Line]) -> None:
        own = [(line, order) for line, order in self._parse(lines) if order is not None]
        view, orders, faults = self.view(seat), [order for _, order in own], []
        for index, (line, order) in enumerate(own):
            try:
                self.game.vet(view, order, Batch(self.state, orders, index))
            except Illegal as error:
                faults.append(Note(line, Fate.ILLEGAL, str(error)))
        if faults:
            raise Refused(faults[:_MOST_FAULTS])

    def trial(self, seat: Seat) -> "Table":
        """A copy that holds nothing but one seat's view, and stops at the first roll."""
        dealer = PreviewDealer(seat, self.dealer.known(seat), self.dealer.issued)
        return Table(self.game, self.setup, self.game.copy(self.state), dealer)

    def play(self, seat: Seat, lines: Sequence[Line], careful: bool = False) -> Played:
        """Carry out a batch, or raise `Refused` with nothing changed.

        Only the preview can refuse, so a refusal follows from the sender's view alone, and the
        real dealer is never asked for anything that would have to be taken back.
        """
        self.preview(seat, lines, careful)
        return self.play_unchecked(seat, lines, Meter(), careful)

    def play_unchecked(
        self, seat: Seat, lines: Sequence[Line], meter: Meter | None = None, careful: bool = False
    ) -> Played:
        """For a computer player or a replay, where a refusal is fatal: it may leave a change."""
        start = self.game.copy(self.state)
        return _Run(self, seat, self._parse(lines), start, meter, careful).run()

    def _parse(self, lines: Sequence[Line]) -> list[tuple[Line, Any]]:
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
                closer = words if words in (END, END_ANYWAY, *_COMMON) else ""
                orders.append(
                    None if words in _COMMON else read_order(self.game, words, self.setup.rules)
                )
            except Unreadable as error:
                faults.append(Note(line, Fate.UNREADABLE, str(error), error.suggestion))
                if len(faults) == _MOST_FAULTS:
                    break
        if faults or not lines:
            raise Refused(faults)
        return list(zip(lines, orders, strict=True))


class _Run:
    """One batch, line by line. A replay runs it again, so what it does is part of the rules."""

    def __init__(
        self,
        table: Table,
        seat: Seat,
        orders: list[tuple[Line, Any]],
        start: Any,
        meter: Meter | None,
        careful: bool,
    ) -> None:
        self.table, self.seat, self.start, self.meter = table, seat, start, meter
        self.careful, self.waiting = careful, table.to_act
        self.played, self.witness = Played(), _Witness(table.dealer, seat)
        self._arrange(orders)
        self.put_off: set[Line] = set()

    def _arrange(self, orders: list[tuple[Line, Any]]) -> None:
        self.orders, self.own = orders, [order for _, order in orders if order is not None]

    def run(self) -> Played:
        index = 0
        while index < len(self.orders):
            line, done = self.orders[index][0], len(self.played.actions)
            try:
                if self.careful and self._waits(index):
                    continue
                self._carry_out(index)
            except Skipped as error:
                futile = len(self.played.actions) == done or isinstance(error, Futile)
                idle = Fate.NEEDLESS if isinstance(error, Moot) else Fate.FUTILE
                fate = idle if futile else Fate.SKIPPED
                self.played.notes.append(Note(line, fate, str(error)))
            except Illegal as error:
                if not self.witness.learned:
                    raise Refused([Note(line, Fate.ILLEGAL, str(error))]) from None
                return self._stop(index, Fate.ILLEGAL, str(error))
            except Unknowable:
                cause = "dice or secrets decide the rest"
                self.played.notes.append(Note(line, Fate.UNCHECKED, cause))
                return self.played
            except _Withheld:
                return self._stop(index, Fate.WITHHELD, _WITHHELD)
            except Halted as error:
                return self._stop(index, Fate.HALTED, str(error))
            except Overworked:
                if not self.played.actions:
                    raise TooMuch([Note(line, Fate.HALTED, _TOO_MUCH_WORK)]) from None
                return self._stop(index, Fate.HALTED, _TOO_MUCH_WORK)
            index += 1
        return self._result()

    def _carry_out(self, index: int) -> None:
        table, (line, order) = self.table, self.orders[index]
        if table.outcome:
            raise Halted("the game is over")
        if line.words == AUTO and table.to_act != self.waiting:
            raise Moot("the orders before it were the whole turn")
        self._check_ending(line.words)
        view = table.view(self.seat)
        for action in _counted(self._expand(view, line, order, index), self.meter):
            self._check_ending(action.text)
            table.game.check_secrets(view, action)
            self.played.events += table.apply_in_public(self.seat, action, self.witness)
            self.played.actions.append(action)

    def _expand(self, view: View[Any], line: Line, order: Any, index: int) -> Iterator[Action]:
        if order is None:
            yield Action(line.words)
        else:
            yield from self.table.game.expand(view, order, Batch(self.start, self.own, index))

    def _check_ending(self, text: str) -> None:
        closes = text in (END, AUTO, *self.table.game.closing)
        guarded = self.careful and closes and self.orders[-1][0].words != END_ANYWAY
        if guarded and any(note.fate is Fate.FUTILE for note in self.played.notes):
            raise _Withheld

    def _waits(self, index: int) -> bool:
        """Move a blocked line, and its piece's later lines, to after the friend's last line."""
        game, rest = self.table.game, self.orders[index:]
        line, order = rest[0]
        if order is None or line in self.put_off or len(self.orders) > _MOST_REARRANGED:
            return False
        with metered(self.meter):
            batch = Batch(self.start, self.own, index)
            friend = game.in_the_way(self.table.view(self.seat), order, batch)
        movers = [set(game.movers(each)) for each in self.own[index:]] if friend else []
        frees = [at for at, each in enumerate(movers) if friend in each and not each & movers[0]]
        if not frees:
            return False
        places = sorted(range(frees[-1] + 1), key=lambda at: bool(movers[at] & movers[0]))
        self._arrange(self.orders[:index] + [rest[at] for at in places] + rest[frees[-1] + 1 :])
        self.put_off.add(line)
        cause = f"{friend} was in the way, and so went first"
        self.played.notes.append(Note(line, Fate.PUT_OFF, cause))
        return True

    def _stop(self, index: int, fate: Fate, cause: str) -> Played:
        line, *rest = (line for line, _ in self.orders[index:])
        self.played.notes.append(Note(line, fate, cause))
        cause = f"the orders stopped at line {line.number}"
        self.played.notes += [Note(each, Fate.DROPPED, cause) for each in rest]
        return self._result()

    def _result(self) -> Played:
        if not self.played.actions:
            raise Refused(self.played.notes)
        return self.played


class _Withheld(Exception):
    """A careful batch was about to end the turn."""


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
_WITHHELD = (
    f"an order before it achieved nothing; send other orders, or '{END_ANYWAY}' to end the turn "
    "as it stands"
)
_COMMON = (RESIGN, AUTO)
"""Orders that are the same in every game, each its own action."""
_MOST_REARRANGED = 200
_MOST_FAULTS = 10
"""More would not help the sender, and finding each suggestion takes time."""
