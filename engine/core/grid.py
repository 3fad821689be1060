"""Square-grid geometry. A square is (column, row), counted from 1 at the top left."""

from enum import IntEnum
from typing import TypeAlias

Square: TypeAlias = tuple[int, int]


class Facing(IntEnum):
    """Clockwise from the top of the board."""

    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3

    @property
    def step(self) -> Square:
        """The change in column and row of one step this way."""
        return _STEPS[self]

    @property
    def word(self) -> str:
        return self.name.lower()


_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def square_name(square: Square) -> str:
    return f"{square[0]},{square[1]}"
