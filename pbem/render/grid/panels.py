"""The panels under a board. They are `WIDTH` of their own units across."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from engine.core.grid import Facing, square_name
from engine.core.scene import Badge, Figure, Grid, Mark, Piece
from pbem.render.art import colours as c
from pbem.render.art import figures
from pbem.render.art.features import FEATURES, HATCHES, feature
from pbem.render.art.shapes import Art, Portrait, Stamp, Text, moved
from pbem.render.grid.geometry import everyone
from pbem.render.wording import brief, name_of

WIDTH = 23
_INSET = 0.4
_PITCH = 1.15
_QUEUE_PITCH = 1.35
_COLUMNS = 4
_MOST_WAITING = 36
_MOST_QUEUES = 12


class Queues(NamedTuple):
    stamps: list[Stamp]
    bottom: float
    portraits: list[Portrait]


def _heading(mark: Mark) -> Art:
    return figures.label(brief(mark.label) or square_name(mark.square), c.HIDE_LIT, c.INK)


def _portrait(piece: Piece) -> Iterable[Stamp]:
    yield Stamp(figures.figure(piece.figure, None, brief(piece.tag)), 0.6, 0.5)
    yield Stamp(figures.id_label(piece.figure, brief(piece.id)), 0.6, 1.25, 1.2)


def queues(
    scene: Grid,
    top: float,
    heading: Callable[[Mark], Art] = _heading,
    portrait: Callable[[Piece], Iterable[Stamp]] = _portrait,
) -> Queues:
    """The pieces that wait behind each entry."""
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
            stamps += (Stamp(s.art, x + s.x, y + s.y, s.scale) for s in portrait(piece))
            places.append(Portrait(piece, (x + 0.6 - _QUEUE_PITCH / 2, y), (_QUEUE_PITCH, 1.6)))
            x += _QUEUE_PITCH
        x += 0.7
    unseen = sum(len(mark.waiting) for mark in marks) - sum(
        len(mark.waiting[:_MOST_WAITING]) for mark in marks[:_MOST_QUEUES]
    )
    if unseen:
        stamps.append(Stamp(_words(f"and {unseen} more", 9), _INSET, y + 2.2))
        y += 1
    return Queues(stamps, y + 1.6, places)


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


def symbols(scene: Grid) -> Iterator[tuple[Art, str]]:
    kinds = {piece.figure for piece in everyone(scene)}
    for kind in Figure:
        if kind in kinds:
            facing = None if kind is Figure.CONTACT else Facing.NORTH
            yield moved(figures.figure(kind, facing), 0, 0, 0.95), name_of(kind, scene)
    if any(piece.facing is not None for piece in scene.pieces):
        yield moved(figures.FACING, 0, 0.06, 0.85), "facing"
    yield from badges(scene.pieces, scene)
    if scene.watched:
        yield figures.WATCHED, "covered"
    present = {mark.feature for mark in scene.marks}
    for thing in FEATURES:
        if thing in present:
            art = feature(thing, Facing.NORTH)
            fitted = moved(art, 0, 0.2, 0.8) if thing in HATCHES else moved(art, 0, 0, 0.85)
            yield fitted, name_of(thing, scene)
    yield from aftermath(scene)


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
