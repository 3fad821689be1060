"""The straight line between the centres of two squares, in exact integer arithmetic."""

from collections.abc import Iterator

from engine.core.grid import Square


def squares_along(origin: Square, target: Square) -> Iterator[Square]:
    """Each square whose inside the line enters, in order, `target` last.

    Where two in a row are diagonal neighbours, the line passes exactly through their corner.
    The line from `target` to `origin` is the same one.
    """
    x, y = origin
    width, height = abs(target[0] - x), abs(target[1] - y)
    across, down = (1 if target[0] > x else -1), (1 if target[1] > y else -1)
    columns = rows = 0
    while columns < width or rows < height:
        # Which comes first: the next edge between columns, or the next between rows?
        lead = (2 * columns + 1) * height - (2 * rows + 1) * width
        if lead <= 0:
            columns += 1
            x += across
        if lead >= 0:
            rows += 1
            y += down
        yield x, y


def flanks(a: Square, b: Square) -> tuple[Square, ...]:
    """The two squares beside a diagonal step. A straight step has none."""
    return ((a[0], b[1]), (b[0], a[1])) if a[0] != b[0] and a[1] != b[1] else ()
