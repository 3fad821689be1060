"""Every straight line that fits on a map, gathered by how they begin."""

from dataclasses import dataclass, field
from functools import cache

from engine.core.grid import Square
from engine.kit.sight import squares_along


@dataclass(slots=True)
class Fan:
    """Lines from 0,0 that have run through the same squares so far, so one wall stops them all."""

    ends: bool = False
    """One of them goes no further."""
    onward: dict[Square, "Fan"] = field(default_factory=dict)


@cache
def every_line(size: int) -> Fan:
    root, offsets = Fan(), range(1 - size, size)
    for target in ((x, y) for x in offsets for y in offsets):
        fan = root
        for square in squares_along((0, 0), target):
            if square not in fan.onward:
                fan.onward[square] = Fan()
            fan = fan.onward[square]
        fan.ends = True
    return root
