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
        return _WORDS[self]

    def turned(self, quarters: int) -> "Facing":
        """The facing after so many quarter turns clockwise."""
        return FACINGS[(self + quarters) % 4]


FACINGS = tuple(Facing)
RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""The eight steps, clockwise from north. A facing's own step has twice its number."""
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
_WORDS = tuple(facing.name.lower() for facing in FACINGS)


def square_name(square: Square) -> str:
    return f"{square[0]},{square[1]}"


def reading_order(square: Square) -> tuple[int, int]:
    """A sort key: row by row, from the left."""
    return square[1], square[0]


def distance(a: Square, b: Square) -> int:
    """The larger of the column and row distances."""
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    return across if across > down else down


def ahead(square: Square, facing: Facing) -> Square:
    across, down = _STEPS[facing]
    return square[0] + across, square[1] + down


def in_front(origin: Square, facing: Facing, target: Square, wide: bool = False) -> bool:
    """Whether `target` is in the front 90 degrees, or if `wide` 180, edges included."""
    across, down = _STEPS[facing]
    x, y = target[0] - origin[0], target[1] - origin[1]
    forward = x * across + y * down
    if wide:
        return forward >= 0 and target != origin
    return forward > 0 and forward >= abs(x * down - y * across)


def facing_towards(origin: Square, target: Square) -> Facing:
    """The facing that points most nearly at `target`; of two, the first clockwise from north."""
    x, y = target[0] - origin[0], target[1] - origin[1]
    return max(FACINGS, key=lambda facing: x * _STEPS[facing][0] + y * _STEPS[facing][1])
