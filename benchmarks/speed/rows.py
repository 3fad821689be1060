"""The games that are measured, and a row of the printed tables."""

from collections.abc import Callable, Sequence
from statistics import median
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Game(NamedTuple):
    title: str
    scenario: str
    seats: tuple[str, ...]


GAMES = {
    "hulk": Game("Space Hulk", "hulk/first-contact", ("marines", "genestealers")),
    "crusade": Game("Eldar Attack", "crusade/retrieval", ("eldar", "alien")),
    "squads": Game("Squads", "squads/skirmish", ("north", "south")),
    "spacewar": Game("Spacewar", "spacewar/standard", ("red", "blue")),
    "armada": Game("Armada", "armada/sector", ("red", "blue")),
}


class Row(NamedTuple):
    work: str
    unit: str
    ours: float
    theirs: float

    def __str__(self) -> str:
        ours, theirs = (
            f"{round(figure) if figure >= 10 else round(figure, 1):,} {self.unit}".strip()
            for figure in (self.ours, self.theirs)
        )
        return f"| {self.work} | {ours} | {theirs} | {self.ours / self.theirs:.2f} |"


def by_turns(rounds: int, measure: Callable[[T], float], subjects: Sequence[T]) -> list[float]:
    """The median for each subject. They take turns, so that a busy spell slows them all alike."""
    taken = [[measure(subject) for subject in subjects] for _ in range(rounds)]
    return [median(column) for column in zip(*taken, strict=True)]
