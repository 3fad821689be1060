"""Dice and secrets. Rules own neither: they ask a `Chance`, and their state holds only handles."""

from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, TypeAlias

Seat: TypeAlias = str
Handle: TypeAlias = int
"""A numbered token for a secret. The number says nothing of the value."""
Value: TypeAlias = Any
"""Anything that JSON can hold, except floats. Use lists, not tuples: it must survive a save."""
Question: TypeAlias = Callable[[Sequence[Value]], Value]
"""A pure function of the public state and the values of some handles."""


class Chance(ABC):
    """All that the rules may ask of luck and of secrets."""

    @abstractmethod
    def roll(self, sides: int) -> int:
        """Roll a public die, from 1 to `sides`."""

    @abstractmethod
    def shuffle(self, values: Sequence[Value] = (), handles: Sequence[Handle] = ()) -> list[Handle]:
        """Mix public `values` with `handles`, which are retired. Nobody knows the new handles."""

    @abstractmethod
    def seal(self, seats: Sequence[Seat]) -> Handle:
        """Seal the next secret payload of the action being applied, known to `seats` alone.

        The rules never see the payload, so they cannot leak it into the public state.
        """

    @abstractmethod
    def show(self, handle: Handle, seat: Seat) -> None:
        """Let one seat learn a value."""

    @abstractmethod
    def reveal(self, handle: Handle) -> Value:
        """Let everyone learn a value."""

    @abstractmethod
    def decide(self, question: Question, handles: Sequence[Handle]) -> Value:
        """Answer a question about secrets in public. Others can check it when the game ends."""


class Dealer(Chance):
    """A `Chance` as its owner holds it: with who knows what. Rules never get this side of it."""

    def __init__(self) -> None:
        self.issued = 0
        self.public: dict[Handle, Value] = {}
        self._known: defaultdict[Seat, dict[Handle, Value]] = defaultdict(dict)
        self._payloads: deque[Value] = deque()

    def known(self, seat: Seat | None) -> Mapping[Handle, Value]:
        """What a seat may know, or with `None` the public. The mapping stays up to date."""
        if seat is None:
            return self.public
        if seat not in self._known:
            self._known[seat].update(self.public)
        return self._known[seat]

    def offer(self, payloads: Sequence[Value]) -> None:
        """Hold the secret part of the action that is about to be applied."""
        if payloads or self._payloads:
            self._payloads = deque(payloads)

    def _issue(self) -> Handle:
        self.issued += 1
        return self.issued

    def _tell(self, handle: Handle, value: Value, seat: Seat) -> None:
        self.known(seat)
        self._known[seat][handle] = value

    def _publish(self, handle: Handle, value: Value) -> None:
        self.public[handle] = value
        for known in self._known.values():
            known[handle] = value


class OpenDealer(Dealer):
    """A dealer that holds every value. Subclasses say where dice and orderings come from."""

    def __init__(self) -> None:
        super().__init__()
        self.values: dict[Handle, Value] = {}

    @abstractmethod
    def _mix(self, values: list[Value]) -> None:
        """Put `values` in random order, in place."""

    def _hold(self, value: Value) -> Handle:
        handle = self._issue()
        self.values[handle] = value
        return handle

    def shuffle(self, values: Sequence[Value] = (), handles: Sequence[Handle] = ()) -> list[Handle]:
        pile = [*values, *(self.values[handle] for handle in handles)]
        self._mix(pile)
        return [self._hold(value) for value in pile]

    def seal(self, seats: Sequence[Seat]) -> Handle:
        handle = self._hold(self._payloads.popleft())
        for seat in seats:
            self.show(handle, seat)
        return handle

    def show(self, handle: Handle, seat: Seat) -> None:
        self._tell(handle, self.values[handle], seat)

    def reveal(self, handle: Handle) -> Value:
        self._publish(handle, self.values[handle])
        return self.values[handle]

    def decide(self, question: Question, handles: Sequence[Handle]) -> Value:
        return question([self.values[handle] for handle in handles])


class FastDealer(OpenDealer):
    """For simulation: a seeded generator, and no hashing."""

    def __init__(self, generator: Random) -> None:
        super().__init__()
        self._generator = generator

    def roll(self, sides: int) -> int:
        return int(self._generator.random() * sides) + 1

    def _mix(self, values: list[Value]) -> None:
        self._generator.shuffle(values)


class OutOfDice(Exception):
    """A scripted dealer was asked for more dice than its script holds."""


class ScriptedDealer(OpenDealer):
    """For tests: the dice fall as listed, and a shuffle keeps the order that it was given."""

    def __init__(self, dice: Iterable[int] = ()) -> None:
        super().__init__()
        self.dice = deque(dice)

    def roll(self, sides: int) -> int:
        if not self.dice:
            raise OutOfDice(f"a d{sides} was rolled that the script does not hold")
        return self.dice.popleft()

    def _mix(self, values: list[Value]) -> None:
        """Leave them as they are."""


class Unknowable(Exception):
    """A preview has reached a roll, or something else that its seat does not know yet."""


class PreviewDealer(Dealer):
    """Plays on from one seat's knowledge, and stops before anything that would be news to it."""

    def __init__(self, seat: Seat, known: Mapping[Handle, Value], issued: int) -> None:
        super().__init__()
        self.issued = issued
        self._seat = seat
        self._mine = self._known[seat] = dict(known)

    def roll(self, sides: int) -> int:
        raise Unknowable

    def shuffle(self, values: Sequence[Value] = (), handles: Sequence[Handle] = ()) -> list[Handle]:
        return [self._issue() for _ in range(len(values) + len(handles))]

    def seal(self, seats: Sequence[Seat]) -> Handle:
        handle = self._issue()
        self._mine[handle] = self._payloads.popleft()
        return handle

    def show(self, handle: Handle, seat: Seat) -> None:
        if seat == self._seat:
            self.reveal(handle)

    def reveal(self, handle: Handle) -> Value:
        if handle not in self._mine:
            raise Unknowable
        return self._mine[handle]

    def decide(self, question: Question, handles: Sequence[Handle]) -> Value:
        raise Unknowable
