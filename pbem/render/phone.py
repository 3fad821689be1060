"""A scene as the pictures of a mail, for a screen 390 pixels wide."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.core.grid import Square, square_name
from engine.core.scene import Grid, Scene
from pbem.render.board import overview, page
from pbem.render.board.closeup import border, close_up, tab
from pbem.render.board.geometry import Window, extent
from pbem.render.board.windows import TALLEST, choose_windows
from pbem.render.png import draw_board, draw_png

WIDTH = 780
"""All lengths here are in the picture's pixels, which are two to each of the screen's."""
_SQUARE, _LARGEST_SQUARE = 52, 80
_OVERVIEW_HEIGHT, _LARGEST_OVERVIEW_SQUARE = 440, 24
_LINE = 20
_PANELS = 20
"""How many of their own units the panels under the board are across."""


class Picture(NamedTuple):
    png: bytes
    caption: str
    """What it shows, for a reader who cannot see it."""


class Sheet(NamedTuple):
    layout: page.Picture
    unit: int
    """Pixels to a square."""
    caption: str


def draw_for_phone(scene: Scene, actors: Collection[str | Square]) -> list[Picture]:
    """`actors` are the pieces that can act, as `Option.piece` names them, and where they may go."""
    if not isinstance(scene, Grid):
        return [Picture(draw_png(scene), "The board")]
    return [
        Picture(draw_board(layout, unit, scene.partitioned), caption)
        for layout, unit, caption in sheets(scene, actors)
    ]


def sheets(scene: Grid, actors: Collection[str | Square]) -> Iterator[Sheet]:
    """The whole map if it fits, or else an overview and close-ups. The last has the legend."""
    whole = Window.of(*extent(scene))
    most_columns = int(WIDTH / _SQUARE - border(scene))
    if len(whole.columns) <= most_columns and len(whole.rows) <= TALLEST:
        fitting = WIDTH / (len(whole.columns) + border(scene)), TALLEST * _SQUARE / len(whole.rows)
        unit = int(min(*fitting, _LARGEST_SQUARE))
        layout = close_up(scene, whole, WIDTH / unit, None)
        yield Sheet(page.with_panels(layout, scene, layout.width / _PANELS), unit, "The board")
        return
    windows = choose_windows(scene, actors, most_columns)
    yield _overview(scene, whole, windows)
    for number, window in enumerate(windows, 1):
        layout = close_up(scene, window, WIDTH / _SQUARE, tab(number))
        if number == len(windows):
            layout = page.with_panels(layout, _shown(scene, windows), layout.width / _PANELS)
        corners = f"{square_name(window[:2])} to {square_name(window[2:])}"
        yield Sheet(layout, _SQUARE, f"Close-up {number}: {corners}")


def _overview(scene: Grid, whole: Window, windows: Sequence[Window]) -> Sheet:
    across = (WIDTH - overview.SIDES * _LINE) // len(whole.columns)
    unit = max(1, int(min(across, _OVERVIEW_HEIGHT / len(whole.rows), _LARGEST_OVERVIEW_SQUARE)))
    layout = overview.overview(scene, windows, WIDTH / unit, _LINE / unit)
    return Sheet(layout, unit, "The whole map, with the close-ups outlined")


def _shown(scene: Grid, windows: Sequence[Window]) -> Grid:
    """For the legend: without what the overview leaves out, or has only as a dot."""

    def close(square: Square) -> bool:
        return any(window.holds(square) for window in windows)

    pieces = tuple(piece for piece in scene.pieces if close(piece.square))
    return replace(scene, pieces=pieces, watched=frozenset(filter(close, scene.watched)))
