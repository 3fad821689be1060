"""The panels under a board. They are `WIDTH` of their own units across."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from engine.core.scene import Badge, Figure, Grid, Mark, Piece
from pbem.render.art import colours as c
from pbem.render.art import figures
from pbem.render.art.shapes import Art, Stamp, Text, moved, placed
from pbem.render.wording import name_of

WIDTH = 23
_INSET = 0.4
_PITCH = 1.15
_QUEUE_PITCH = 1.35
_COLUMNS = 4
_MOST_WAITING = 36
_MOST_QUEUES = 12


class Portrait(NamedTuple):
    """Where a piece that waits off the board is shown."""

    piece: Piece
    box: tuple[float, ...]
    """Left, top, width and height."""


def queues(
    scene: Grid,
    top: float,
    heading: Callable[[Mark], Art],
    portrait: Callable[[Piece], Iterable[Stamp]],
) -> tuple[list[Stamp], float, list[Portrait]]:
    """The pieces that wait behind each entry, and the height at which they end."""
    stamps: list[Stamp] = []
    places: list[Portrait] = []
    marks = [mark for mark in scene.marks if mark.waiting]
    x, y = float(WIDTH), top - 1.8
    for mark in marks[:_MOST_QUEUES]:
        shown = mark.waiting[:_MOST_WAITING]
        if x + 3.2 + len(shown) * _QUEUE_PITCH > WIDTH - _INSET:
            x, y = _INSET, y + 1.8
        stamps.append(Stamp(heading(mark), x + 1.4, y + 0.45, 1.35))
        stamps.append(Stamp(_words(f"{len(mark.waiting)} waiting", 2.8), x + 0.1, y + 1.25))
        x = start = x + 3.2
        for piece in shown:
            if x + _QUEUE_PITCH > WIDTH - _INSET:
                x, y = start, y + 1.8
            stamps += placed(portrait(piece), x, y)
            places.append(Portrait(piece, (x + 0.6 - _QUEUE_PITCH / 2, y, _QUEUE_PITCH, 1.6)))
            x += _QUEUE_PITCH
        x += 0.7
    if unseen := sum(len(mark.waiting) for mark in marks) - len(places):
        stamps.append(Stamp(_words(f"and {unseen} more", 9), _INSET, y + 2.2))
        y += 1
    return stamps, y + 1.6, places


def legend(entries: list[tuple[Art, str]], top: float) -> tuple[list[Stamp], float]:
    """The symbols with their meanings, and the height at which they end."""
    width = (WIDTH - 2 * _INSET) / _COLUMNS
    stamps = []
    for place, (art, words) in enumerate(entries):
        x, y = _INSET + place % _COLUMNS * width, top + (place // _COLUMNS + 0.5) * _PITCH
        stamps += [
            Stamp(art, x + 0.52, y),
            Stamp(_words(words[:32], width - 1.4), x + 1.25, y),
        ]
    return stamps, top + math.ceil(len(entries) / _COLUMNS) * _PITCH


def _words(words: str, room: float) -> Art:
    return (Text((0, 0), words, 0.6, c.PALE, room, "left", bold=False),)


def badges(pieces: Iterable[Piece], scene: Grid) -> Iterator[tuple[Art, str]]:
    worn = {badge for piece in pieces for badge in piece.badges}
    for badge in Badge:
        if badge in worn:
            yield moved(figures.BADGES[badge], 0, 0, 1.5), name_of(badge, scene)


def aftermath(scene: Grid) -> Iterator[tuple[Art, str]]:
    """The symbols for what has lately happened."""
    if movers := [trail.figure for trail in scene.trails if len(set(trail.squares)) > 1]:
        yield moved(figures.stride(movers[0], 1, 0), -0.45, 0, 0.9), "last moves"
    dead: dict[Art, list[str]] = {}
    kinds = {piece.figure for piece in scene.fallen}
    for kind in Figure:
        if kind in kinds:
            dead.setdefault(figures.fallen(kind), []).append(name_of(kind, scene))
    for art, names in dead.items():
        yield art, f"fallen {names[0]}" if len(names) == 1 else "fallen"
