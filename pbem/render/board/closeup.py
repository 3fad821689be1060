"""Lays out a window on a grid, as wide as a phone's screen."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.core.scene import Grid, Piece
from pbem.render.art import colours as c
from pbem.render.art.figures import label
from pbem.render.art.shapes import Art, Colour, Stamp, box, placed
from pbem.render.board.corridors import contents as corridors
from pbem.render.board.corridors.floor import deck
from pbem.render.board.floorplan import contents as plan
from pbem.render.board.floorplan.floor import floor_plan
from pbem.render.board.geometry import Window, extent, footprint
from pbem.render.board.page import Picture, margins_of
from pbem.render.board.rulers import RULER, numeral, stripes

_RIM = 0.6
"""So much of the squares round the window shows, so that one sees which ways lead on."""
_LARGEST_SHARED = 32
"""The ground of a map with sides up to this is painted whole and once, for all its close-ups."""
_TINTS = (c.WHITE, c.CYAN, c.FIRE, c.AMBER)


class Tab(NamedTuple):
    """What marks a close-up, and its outline on the overview."""

    tint: Colour
    art: Art


def tab(number: int) -> Tab:
    tint = _TINTS[(number - 1) % len(_TINTS)]
    return Tab(tint, label(str(number), tint, c.INK))


def _margins(scene: Grid) -> list[float]:
    return [max(_RIM, margin) for margin in margins_of(scene, *extent(scene))]


def border(scene: Grid) -> float:
    """How much of a close-up's width is not its squares."""
    _, east, _, west = _margins(scene)
    return RULER - 0.1 + west + east


def close_up(scene: Grid, window: Window, width: float, mark: Tab | None) -> Picture:
    north, east, south, west = margins = _margins(scene)
    left = (width - len(window.columns) - border(scene)) / 2 + RULER - 0.1
    top = RULER + 0.05
    x, y = left + west + 0.5 - window.left, top + north + 0.5 - window.top
    height = top + north + len(window.rows) + south

    wider = window.left - math.ceil(west + 0.3), window.right + math.ceil(east + 0.3)
    rim = window.grown(1)._replace(left=wider[0], right=wider[1])
    seen = _seen(scene, window, rim)
    if scene.partitioned:
        floor, contents = floor_plan(scene), plan.contents(seen)
    else:
        floor, contents = deck(scene.floor), corridors.contents(seen, window)

    def cut(stamps: Iterable[Stamp]) -> list[Stamp]:
        return [s for s in stamps if rim.holds((round(s.x), round(s.y)))]

    if max(map(len, extent(scene))) <= _LARGEST_SHARED:
        ground = (*stripes(*extent(scene), tuple(margins)), *floor)
    else:
        ground = (*stripes(window.columns, window.rows, tuple(margins)), *cut(floor))
    # The rulers lie on top, and so cut off whatever runs under them.
    stamps = [
        *placed(cut(contents), x, y),
        Stamp((box(0, 0, left, height, c.PANEL),), 0, 0),
        Stamp((box(0, 0, width, top, c.PANEL),), 0, 0),
        *(Stamp(numeral(column), x + column, top / 2 + 0.03) for column in window.columns),
        *(Stamp(numeral(row), left - RULER / 2 + 0.05, y + row) for row in window.rows),
    ]
    if mark:
        stamps += (
            Stamp((box(0, 0, width, 0.06, mark.tint),), 0, 0),
            Stamp(mark.art, 0.36, 0.4, 1.5),
        )
    return Picture(width, height, height, ground, stamps, (x, y), [])


def _seen(scene: Grid, window: Window, rim: Window) -> Grid:
    """What lies in the window. What lies on its rim is cut off, and so has no words."""

    def cropped(pieces: Sequence[Piece]) -> tuple[Piece, ...]:
        return tuple(
            piece if window.holds(piece.square) else replace(piece, id="", badges=())
            for piece in pieces
            if any(map(rim.holds, footprint(piece)))
        )

    marks = (
        mark if window.holds(mark.square) else replace(mark, label="", count=1, waiting=())
        for mark in scene.marks
        if rim.holds(mark.square)
    )
    return replace(
        scene,
        pieces=cropped(scene.pieces),
        fallen=cropped(scene.fallen),
        marks=tuple(marks),
        trails=tuple(trail for trail in scene.trails if any(map(rim.holds, trail.squares))),
    )
