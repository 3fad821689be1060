"""What follows from each line of a log, worked out only when it is asked for."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar, overload

ItemT = TypeVar("ItemT")


class Derived(Sequence[ItemT], Generic[ItemT]):
    """It grows with `lines`. A move in a long game looks at only the last few."""

    def __init__(self, lines: list[str], derive: Callable[[str], ItemT]) -> None:
        self._lines = lines
        self._derive = derive
        self.known: dict[int, ItemT] = {}

    def __len__(self) -> int:
        return len(self._lines)

    @overload
    def __getitem__(self, index: int) -> ItemT: ...
    @overload
    def __getitem__(self, index: slice) -> list[ItemT]: ...
    def __getitem__(self, index: int | slice) -> ItemT | list[ItemT]:
        numbers = range(len(self._lines))
        if isinstance(index, slice):
            return [self[number] for number in numbers[index]]
        number = numbers[index]
        if number not in self.known:
            self.known[number] = self._derive(self._lines[number])
        return self.known[number]
