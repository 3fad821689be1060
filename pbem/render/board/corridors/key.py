"""What the panels under a board of corridors show: the waiting pieces, and the legend."""

from collections.abc import Iterator

from engine.core.grid import Facing, square_name
from engine.core.scene import Figure, Grid, Mark, Piece
from pbem.render.art import colours as c
from pbem.render.art import figures
from pbem.render.art.features import FEATURES, HATCHES
from pbem.render.art.shapes import Art, Stamp, moved
from pbem.render.board.geometry import everyone
from pbem.render.board.panels import aftermath, badges
from pbem.render.wording import brief, name_of


def heading(mark: Mark) -> Art:
    return figures.label(brief(mark.label) or square_name(mark.square), c.HIDE_LIT, c.INK)


def portrait(piece: Piece) -> Iterator[Stamp]:
    yield Stamp(figures.figure(piece.figure, None, brief(piece.tag)), 0.6, 0.5)
    yield Stamp(figures.id_label(piece.figure, brief(piece.id)), 0.6, 1.25, 1.2)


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
    for thing, art in FEATURES.items():
        if thing in present:
            fitted = moved(art, 0, 0.2, 0.8) if thing in HATCHES else moved(art, 0, 0, 0.85)
            yield fitted, name_of(thing, scene)
    yield from aftermath(scene)
