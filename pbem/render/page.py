"""Lays a grid out as a picture: title, board, waiting pieces, legend."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from engine.core.grid import Square
from engine.core.scene import Edge, Grid, Sector
from pbem.render import colours as c
from pbem.render import panels
from pbem.render.board import contents
from pbem.render.deck import RULER, deck
from pbem.render.features import HATCHES
from pbem.render.labels import OVERHANG, hatch_depth
from pbem.render.plan import board as plan
from pbem.render.plan import key
from pbem.render.plan.floor import floor_plan
from pbem.render.plan.paints import PAINTS
from pbem.render.shapes import Picture, Portrait, Stamp, Text, box
from pbem.render.survey import extent, outward
from pbem.render.wording import brief, plain

_NARROWEST = 12
_TITLE = 1.3
_PLAN_DETAIL = 5 / 6
"""A plan is all floor, and so a heavy file. This leaves two pixels to each of a phone's."""


def lay_out(scene: Grid) -> Picture:
    columns, rows = extent(scene)
    north, east, south, west = margins = _margins(scene, columns, rows)
    board_width = len(columns) + west + east + 2 * RULER
    width = max(board_width, _NARROWEST)
    # The panels keep their size on the screen, until a map is so wide that it must be zoomed.
    unit = min(width / panels.WIDTH, 2)
    top = _TITLE * unit if scene.title else 0
    x = (width - board_width) / 2 + RULER + west + 0.5 - columns[0]
    y = top + 0.1 + RULER + north + 0.5 - rows[0]
    foot = y + rows[-1] + 0.5 + south + RULER + 0.1

    queues: Callable[[float], tuple[list[Stamp], float, list[Portrait]]]
    if scene.partitioned:
        backdrop = _plan(scene.floor, scene.rooms, scene.walls, scene.sectors, columns, rows, x, y)
        things, symbols = plan.contents(scene), key.symbols(scene)
        queues = partial(panels.queues, scene, heading=key.heading, portrait=key.portrait)
    else:
        backdrop = _backdrop(scene.floor, columns, rows, margins, x, y)
        things, symbols = contents(scene), panels.symbols(scene)
        queues = partial(panels.queues, scene)

    rule = (box(0, 0, width / unit, 0.05, c.DECK),)
    below, end = [], foot / unit
    waiting, bottom, portraits = queues(end + 0.25)
    if waiting:
        below += [Stamp(rule, 0, end), *waiting]
        end = bottom + 0.15
    legend, bottom = panels.legend(list(symbols), end + 0.25)
    if legend:
        below += [Stamp(rule, 0, end), *legend]
        end = bottom + 0.15
    if scene.title:
        title = Text(
            (0.4, _TITLE / 2), plain(scene.title)[:70], 0.8, c.WHITE, panels.WIDTH - 0.8, "left"
        )
        below += [Stamp((box(0, 0, width / unit, _TITLE, c.PANEL),), 0, 0), Stamp((title,), 0, 0)]
    return Picture(
        width,
        end * unit,
        backdrop,
        _placed(things, x, y) + _placed(below, 0, 0, unit),
        PAINTS if scene.partitioned else (),
        _PLAN_DETAIL if scene.partitioned else 1,
        (x, y),
        tuple(
            Portrait(piece, (left * unit, head * unit), (wide * unit, high * unit))
            for piece, (left, head), (wide, high) in portraits
        ),
    )


@lru_cache(maxsize=4)
def _backdrop(
    floor: frozenset[Square],
    columns: range,
    rows: range,
    margins: tuple[float, ...],
    x: float,
    y: float,
) -> tuple[Stamp, ...]:
    return _placed(deck(floor, columns, rows, margins), x, y)


@lru_cache(maxsize=4)
def _plan(
    floor: frozenset[Square],
    rooms: frozenset[Square],
    walls: frozenset[Edge],
    sectors: tuple[Sector, ...],
    columns: range,
    rows: range,
    x: float,
    y: float,
) -> tuple[Stamp, ...]:
    return _placed(floor_plan(floor, rooms, walls, sectors, columns, rows), x, y)


def _placed(stamps: Iterable[Stamp], x: float, y: float, scale: float = 1) -> tuple[Stamp, ...]:
    return tuple(Stamp(s.art, x + s.x * scale, y + s.y * scale, s.scale * scale) for s in stamps)


def _margins(scene: Grid, columns: range, rows: range) -> tuple[float, ...]:
    """The room between floor and ruler on each side, which a hatch's label widens."""
    margins = [OVERHANG] * 4
    for mark in scene.marks:
        if mark.feature in HATCHES and not scene.partitioned:
            side = outward(mark, scene.floor)
            x, y = mark.square
            inside = (y - rows[0], columns[-1] - x, rows[-1] - y, x - columns[0])[side]
            margins[side] = max(margins[side], hatch_depth(side, brief(mark.label)) - inside)
    return tuple(margins)
