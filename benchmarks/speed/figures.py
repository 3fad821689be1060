"""Taking a figure, and setting it against its target."""

import cProfile
import pstats
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from statistics import median


@dataclass
class Watch:
    """Times the work inside `with watch:`, and profiles it if asked to."""

    clock: Callable[[], float] = time.perf_counter
    profile: cProfile.Profile | None = None
    seconds: float = field(default=0, init=False)

    def __enter__(self) -> None:
        if self.profile:
            self.profile.enable()
        self._began = self.clock()

    def __exit__(self, *_: object) -> None:
        self.seconds = self.clock() - self._began
        if self.profile:
            self.profile.disable()

    def unprofiled(self) -> "Watch":
        return Watch(self.clock)

    @contextmanager
    def profiling(self, lines: int) -> Iterator[None]:
        self.profile = cProfile.Profile() if lines else None
        yield
        if self.profile and self.profile.getstats():
            for order in ("cumulative", "tottime"):
                pstats.Stats(self.profile).sort_stats(order).print_stats(lines)


@dataclass(frozen=True)
class Figure:
    work: str
    ours: float
    peer: float
    unit: str
    least: float = 0
    most: float = 0
    """With `least`, the target for `ours / peer`, if there is one."""

    def __str__(self) -> str:
        ratio, verdict = self.ours / self.peer, ""
        if self.least or self.most:
            met = ratio >= self.least if self.least else ratio <= self.most
            target = f"at least {self.least}" if self.least else f"at most {self.most}"
            verdict = f"{target}: {'met' if met else 'MISSED'}"
        ours, peer = (f"{x:,.0f}" if x >= 100 else f"{x:.3g}" for x in (self.ours, self.peer))
        return f"{self.work:<52} {ours:>7} / {peer:<7} {self.unit:<5} {ratio:5.2f}x  {verdict}"


def by_turns(rounds: int, *measures: Callable[[], float]) -> list[float]:
    """The median of each. They take turns, so that a busy spell slows them all alike."""
    taken = [[measure() for measure in measures] for _ in range(rounds)]
    return [median(column) for column in zip(*taken, strict=True)]
