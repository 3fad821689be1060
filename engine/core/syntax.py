"""The shape of a batch of orders, whatever the game: lines, comments, case and spacing."""

from typing import NamedTuple

MAX_LINES = 2000
MAX_LINE_LENGTH = 1000
MAX_BATCH_LENGTH = 100_000


class Line(NamedTuple):
    """One order as its sender wrote it, less any comment."""

    number: int
    text: str

    @property
    def words(self) -> str:
        """The form that games parse."""
        return self.text.lower()


def order_lines(text: str, first: int = 1) -> list[Line]:
    """Split on LF alone, so that no other character can smuggle a line out of a comment."""
    lines = (
        Line(number, " ".join(line.partition("#")[0].split()))
        for number, line in enumerate(text.split("\n"), first)
    )
    return [line for line in lines if line.text]
