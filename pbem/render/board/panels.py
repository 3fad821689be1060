"""The panels under a board. Their lengths are in a unit of their own."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from engine.core.grid import square_name
from engine.core.scene import Badge, Grid, Mark, Piece
from pbem.render.art import colours as c
from pbem.render.art import figures
from pbem.render.art.shapes import Art, Stamp, Text, moved, placed
from pbem.render.board.geometry import hidden_dead
from pbem.render.lettering import measure
from pbem.render.wording import brief, name_of

_INSET = 0.4
_PITCH = 1.05
_QUEUE_PITCH = 1.45
_TYPE = 0.6
_MOST_HIDDEN = 6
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
    width: float,
    heading: Callable[[Mark], Art],
    portrait: Callable[[Piece], Iterable[Stamp]],
) -> tuple[list[Stamp], float, list[Portrait]]:
    """The pieces that wait behind each entry, and the height at which they end."""
    stamps: list[Stamp] = []
    places: list[Portrait] = []
    marks = [mark for mark in scene.marks if mark.waiting]
    x, y = width, top - 1.8
    for mark in marks[:_MOST_QUEUES]:
        shown = mark.waiting[:_MOST_WAITING]
        if x + 3.2 + len(shown) * _QUEUE_PITCH > width - _INSET:
            x, y = _INSET, y + 1.8
        stamps.append(Stamp(heading(mark), x + 1.4, y + 0.45, 1.35))
        stamps.append(Stamp(_words(f"{len(mark.waiting)} waiting", 2.8), x + 0.1, y + 1.25))
        x = start = x + 3.2
        for piece in shown:
            if x + _QUEUE_PITCH > width - _INSET:
                x, y = start, y + 1.8
            stamps += placed(portrait(piece), x, y)
            places.append(Portrait(piece, (x + 0.6 - _QUEUE_PITCH / 2, y, _QUEUE_PITCH, 1.6)))
            x += _QUEUE_PITCH
        x += 0.7
    if unseen := sum(len(mark.waiting) for mark in marks) - len(places):
        stamps.append(Stamp(_words(f"and {unseen} more", 9), _INSET, y + 2.2))
        y += 1
    return stamps, y + 1.6, places


def legend(entries: list[tuple[Art, str]], top: float, width: float) -> tuple[list[Stamp], float]:
    """The symbols with their meanings, run on like words, and the height at which they end."""
    stamps: list[Stamp] = []
    x, bottom = width, top
    for art, words in entries:
        room = measure(words[:32], _TYPE)
        if x + 1.15 + room > width - _INSET / 2:
            x, bottom = _INSET, bottom + _PITCH
        y = bottom - _PITCH / 2
        stamps += Stamp(art, x + 0.5, y, 0.9), Stamp(_words(words[:32], room), x + 1.15, y)
        x += 1.15 + room + 0.45
    return stamps, bottom


def _words(words: str, room: float) -> Art:
    return (Text((0, 0), words, _TYPE, c.PALE, room, "left", bold=False),)


def badges(pieces: Iterable[Piece], scene: Grid) -> Iterator[tuple[Art, str]]:
    worn = {badge for piece in pieces for badge in piece.badges}
    for badge in Badge:
        if badge in worn:
            yield moved(figures.BADGES[badge], 0, 0, 1.5), name_of(badge, scene)


def aftermath(scene: Grid) -> Iterator[tuple[Art, str]]:
    """The symbols for what has lately happened."""
    if movers := [trail.figure for trail in scene.trails if len(set(trail.squares)) > 1]:
        art = figures.stride(movers[0], 1, 0) + figures.origin(movers[0])
        yield moved(art, -0.35, 0, 0.85), "came from"
    # The board has no room for the ids of these.
    named = [piece for piece in hidden_dead(scene) if brief(piece.id)][:_MOST_HIDDEN]
    dead: dict[Art, set[str]] = {}
    for piece in scene.fallen:
        if piece not in named:
            name = name_of(piece.livery or piece.figure, scene)
            dead.setdefault(figures.fallen(piece.figure), set()).add(name)
    for art, names in dead.items():
        yield art, f"fallen {names.pop()}" if len(names) == 1 else "fallen"
    for piece in named:
        yield figures.fallen(piece.figure), f"{brief(piece.id)} fell at {square_name(piece.square)}"
