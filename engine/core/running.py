"""Running a batch of orders that has been read, line by line."""

from collections.abc import Iterator, Sequence
from typing import Any, Protocol

from engine.core.chance import Chance, Dealer, Handle, Question, Seat, Unknowable, Value
from engine.core.errors import Futile, Halted, Illegal, Moot, Skipped
from engine.core.game import AUTO, END, END_ANYWAY, Action, AnyGame, Batch, View
from engine.core.notes import Fate, Note, Played, Refused, TooMuch
from engine.core.syntax import Line
from engine.core.work import ORDER_WORK, Meter, Overworked, metered, spend


class Playable(Protocol):
    """What a run needs of `Table`."""

    game: AnyGame
    state: Any
    dealer: Dealer

    def view(self, seat: Seat | None) -> View[Any]: ...

    def apply(self, seat: Seat, action: Action, chance: Chance | None = None) -> list[Any]: ...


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


class Run:
    """One batch, line by line. A replay runs it again, so what it does is part of the rules."""

    def __init__(
        self,
        table: Playable,
        seat: Seat,
        orders: list[tuple[Line, Any]],
        start: Any,
        meter: Meter | None,
        careful: bool,
    ) -> None:
        self.table, self.seat, self.start, self.meter = table, seat, start, meter
        self.careful, self.waiting = careful, table.game.to_act(table.state)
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
                self.played.notes.append(Note(line, fate, str(error), moot=isinstance(error, Moot)))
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
                    raise TooMuch([Note(line, Fate.HALTED, TOO_MUCH_WORK)]) from None
                return self._stop(index, Fate.HALTED, TOO_MUCH_WORK)
            index += 1
        return self._result()

    def _carry_out(self, index: int) -> None:
        table, (line, order) = self.table, self.orders[index]
        if table.game.outcome(table.state):
            raise Halted("the game is over")
        if line.words == AUTO and table.game.to_act(table.state) != self.waiting:
            raise Moot("the orders before it were the whole turn")
        self._check_ending(line.words)
        view = table.view(self.seat)
        for action in _counted(self._expand(view, line, order, index), self.meter):
            self._check_ending(action.text)
            self.played.events += table.apply(self.seat, action, self.witness)
            self.played.actions.append(action)

    def _expand(self, view: View[Any], line: Line, order: Any, index: int) -> Iterator[Action]:
        if order is None:
            yield Action(line.words)
        else:
            first = self.table.game.goes_first(view, order) if self.careful else ""
            self.played.reordered |= bool(first)
            yield from self.table.game.expand(
                view, order, Batch(self.start, self.own, index, first)
            )

    def _check_ending(self, text: str) -> None:
        closes = text in (END, AUTO, *self.table.game.closing, *self.table.game.last_steps)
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


TOO_MUCH_WORK = (
    "this is more work than one mail may ask of the referee; send fewer orders at a time, and "
    "give a long journey to one piece, or a nearer goal"
)
_WITHHELD = (
    f"an order before it achieved nothing; send other orders, or '{END_ANYWAY}' to end the turn "
    "as it stands"
)
_MOST_REARRANGED = 200
