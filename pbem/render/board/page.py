"""Lays a grid out as a picture: title, board, waiting pieces, legend."""

from typing import NamedTuple

from engine.core.scene import Grid
from pbem.render.art import colours as c
from pbem.render.art.features import HATCHES
from pbem.render.art.shapes import Point, Stamp, Text, box, placed
from pbem.render.board import panels
from pbem.render.board.corridors import contents as corridors
from pbem.render.board.corridors import key as corridor_key
from pbem.render.board.corridors.floor import deck
from pbem.render.board.corridors.labels import hatch_depth
from pbem.render.board.floorplan import contents as plan
from pbem.render.board.floorplan import key as plan_key
from pbem.render.board.floorplan.floor import floor_plan, sector_names
from pbem.render.board.geometry import Window, extent, outward
from pbem.render.board.panels import Portrait
from pbem.render.board.rulers import OVERHANG, RULER, rulers
from pbem.render.wording import brief, plain

_NARROWEST = 12
_PANELS = 23
"""How many of their own units the title and the panels are across."""
_TITLE = 1.3
_GAP, _PADDING = 0.25, 0.15
"""Above and below a panel."""


class Picture(NamedTuple):
    width: float
    height: float
    foot: float
    """Where the board ends, and the panels begin."""
    ground: tuple[Stamp, ...]
    """The rulers and the floor, under `stamps`. They are measured from `origin`."""
    stamps: list[Stamp]
    origin: Point
    """Where the middle of the square 0,0 would be."""
    portraits: list[Portrait]


def lay_out(scene: Grid) -> Picture:
    columns, rows = extent(scene)
    north, east, south, west = margins = margins_of(scene, columns, rows)
    board_width = len(columns) + west + east + 2 * RULER
    width = max(board_width, _NARROWEST)
    # The panels keep their size on the screen, until a map is so wide that it must be zoomed.
    unit = min(width / _PANELS, 2)
    top = _TITLE * unit if scene.title else 0
    x = (width - board_width) / 2 + RULER + west + 0.5 - columns[0]
    y = top + 0.1 + RULER + north + 0.5 - rows[0]
    foot = y + rows[-1] + 0.5 + south + RULER + 0.1

    if scene.partitioned:
        corner = OVERHANG + RULER / 2 - 0.2
        names = sector_names(scene.sectors, columns, rows, (corner, corner), 1.3)
        floor, contents = [*names, *floor_plan(scene)], plan.contents(scene)
    else:
        floor, contents = deck(scene.floor), corridors.contents(scene, Window.of(columns, rows))
    ground, stamps = (*rulers(columns, rows, margins), *floor), [*placed(contents, x, y)]
    stamps += _title(scene.title, width, unit) if scene.title else ()
    return with_panels(Picture(width, foot, foot, ground, stamps, (x, y), []), scene, unit)


def with_panels(board: Picture, scene: Grid, unit: float) -> Picture:
    """With the waiting pieces and the legend under it. `unit` is the panels' own, in squares."""
    key = plan_key if scene.partitioned else corridor_key
    width, end = board.width / unit, board.height / unit
    stamps: list[Stamp] = []
    rule = (box(0, 0, width, 0.05, c.DECK),)
    queues, bottom, places = panels.queues(scene, end + _GAP, width, key.heading, key.portrait)
    if queues:
        stamps += (Stamp(rule, 0, end), *queues)
        end = bottom + _PADDING
    legend, bottom = panels.legend(list(key.symbols(scene)), end + _GAP, width)
    if legend:
        stamps += (Stamp(rule, 0, end), *legend)
        end = bottom + _PADDING
    # A close-up's squares run on past its foot.
    backdrop = Stamp((box(0, 0, board.width, 1.5, c.VOID),), 0, board.height)
    return board._replace(
        height=end * unit,
        stamps=[*board.stamps, backdrop, *placed(stamps, 0, 0, unit)] if stamps else board.stamps,
        portraits=[Portrait(piece, tuple(length * unit for length in at)) for piece, at in places],
    )


def _title(words: str, width: float, unit: float) -> tuple[Stamp, ...]:
    text = Text((0.4, _TITLE / 2), plain(words)[:70], 0.8, c.WHITE, _PANELS - 0.8, "left")
    return Stamp((box(0, 0, width, _TITLE * unit, c.PANEL),), 0, 0), Stamp((text,), 0, 0, unit)


def margins_of(scene: Grid, columns: range, rows: range) -> tuple[float, ...]:
    """The room between floor and ruler on each side, which a hatch's label widens."""
    margins = [OVERHANG] * 4
    for mark in scene.marks:
        if mark.feature in HATCHES and not scene.partitioned:
            side = outward(mark, scene.floor)
            x, y = mark.square
            inside = (y - rows[0], columns[-1] - x, rows[-1] - y, x - columns[0])[side]
            margins[side] = max(margins[side], hatch_depth(side, brief(mark.label)) - inside)
    return tuple(margins)
