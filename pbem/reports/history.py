"""The game so far, in brief and as an animation, as one seat saw it at the time."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from engine.core.chance import Seat
from engine.core.game import END, AnyGame, View
from pbem.record.entries import Batch, Entry, Start
from pbem.record.interventions import interventions
from pbem.record.views import view_of
from pbem.record.writer import LogWriter
from pbem.render.gif import Slide, draw_gif

MOST_CHAPTERS = 40
MOST_FRAMES = 20
MOST_BYTES = 1_500_000

T = TypeVar("T")


class Chapter(NamedTuple):
    """A seat's turn, or in a long game several turns."""

    heading: str
    lines: list[str]
    view: View[Any]
    events: list[Any]


def _spaced(items: Sequence[T], most: int) -> list[T]:
    """Evenly, and always with the last."""
    kept = min(most, len(items))
    return [items[place * len(items) // kept - 1] for place in range(1, kept + 1)]


def _seat(entry: Entry) -> Seat | None:
    return entry.seat if isinstance(entry, Batch) else None


def _ends(log: LogWriter) -> Iterator[int]:
    """The last entry of the set-up, of each turn, and of the log."""
    for this, following in pairwise(e for e in log.entries if isinstance(e, Start | Batch)):
        if isinstance(this, Start) or END in this.actions or this.seat != _seat(following):
            yield this.n
    yield len(log.entries) - 1


def chapters(log: LogWriter, seat: Seat | None) -> list[Chapter]:
    game, rows, rulings = log.game, log.rows(0), interventions(log)
    past, turn, told = LogWriter.resume(log.secret_keys, rows[:1]), "Set-up", []
    for after, last in pairwise([0, *_spaced([*_ends(log)], MOST_CHAPTERS)]):
        past.catch_up(rows[after + 1 : last + 1])
        now, events = view_of(past, seat), past.events_after(after)
        view = View(game.copy(now.state), seat, dict(now.known))
        movers = set(filter(None, map(_seat, past.entries[after + 1 :])))
        heading = turn[:1].upper() + turn[1:] + (f": {min(movers)}" if len(movers) == 1 else "")
        lines = [text for n, text in rulings.items() if after < n <= last and text != log.result]
        told.append(Chapter(heading, [*lines, *game.summary(view, events)[:3]], view, events))
        turn = game.status(view).turn
    return told


def animation(game: AnyGame, told: Sequence[Chapter]) -> bytes:
    """Empty if the game has no board. One that is too large for a mail loses frames."""
    slides = [
        Slide(scene, chapter.heading, " ".join(chapter.lines))
        for chapter in _spaced(told, MOST_FRAMES)
        if (scene := game.scene(chapter.view, chapter.events))
    ]
    while slides:
        if len(gif := draw_gif(slides)) <= MOST_BYTES:
            return gif
        slides = _spaced(slides, len(slides) // 2)
    return b""
