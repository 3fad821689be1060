"""What stands on the deck, in the board's own coordinates."""

from collections.abc import Iterator
from itertools import pairwise

from engine.core.grid import Facing, Square
from engine.core.scene import Feature, Grid, Mark
from pbem.render import colours as c
from pbem.render import figures
from pbem.render.features import DOORS, FEATURES, HATCHES, feature
from pbem.render.labels import Labeller
from pbem.render.shapes import Stamp
from pbem.render.survey import outward, passage
from pbem.render.wording import plain

_LAYERS = {kind: layer for layer, kind in enumerate(FEATURES)}


def contents(scene: Grid) -> Iterator[Stamp]:
    yield from (Stamp(figures.WATCHED, *square) for square in sorted(scene.watched & scene.floor))
    for trail in scene.trails:
        for (x, y), (to_x, to_y) in pairwise(trail.squares):
            if max(abs(to_x - x), abs(to_y - y)) == 1:
                yield Stamp(figures.stride(trail.figure, to_x - x, to_y - y), x, y)
    for mark in sorted(scene.marks, key=lambda mark: _LAYERS[mark.feature]):
        yield Stamp(feature(mark.feature, _bearing(mark, scene.floor)), *mark.square)
    yield from _fallen(scene)
    for piece in scene.pieces:
        yield Stamp(figures.figure(piece.figure, piece.facing, plain(piece.tag)), *piece.square)
    yield from _labels(scene)
    for piece in scene.pieces:
        if piece.facing is not None:
            yield Stamp(figures.pointer(piece.facing), *piece.square)


def _bearing(mark: Mark, floor: frozenset[Square]) -> Facing:
    if mark.feature in DOORS:
        return passage(mark.square, floor)
    return outward(mark, floor) if mark.feature in HATCHES else Facing.NORTH


def _fallen(scene: Grid) -> Iterator[Stamp]:
    """The dead shrink into a corner of a square that has something else to show."""
    busy = {piece.square for piece in scene.pieces} | {mark.square for mark in scene.marks}
    for piece in scene.fallen:
        x, y = piece.square
        art = figures.fallen(piece.figure)
        yield Stamp(art, x - 0.3, y + 0.3, 0.65) if piece.square in busy else Stamp(art, x, y)
        busy.add(piece.square)


def _labels(scene: Grid) -> Iterator[Stamp]:
    labeller = Labeller(scene)
    hatches = [mark for mark in scene.marks if mark.feature in HATCHES]
    for mark in hatches:
        if words := _caption(mark):
            fill = {Feature.ENTRY: c.HIDE_LIT, Feature.EXIT: c.CYAN}.get(mark.feature, c.STEEL)
            at = labeller.outside(mark.square, outward(mark, scene.floor), words)
            yield Stamp(figures.label(words, fill, c.INK), *at)
    for piece in scene.pieces:
        if words := plain(piece.id):
            at = labeller.near(piece.square, words)
            yield Stamp(figures.id_label(piece.figure, words), *at)
    for piece in scene.pieces:
        for badge in piece.badges:
            yield Stamp(figures.BADGES[badge], *labeller.corner(piece.square))
    for mark in scene.marks:
        if mark.feature in HATCHES:
            continue
        if mark.count > 1:
            art = figures.label(str(mark.count), c.INK, c.WHITE, c.AMBER)
            yield Stamp(art, *labeller.corner(mark.square))
        if words := plain(mark.label)[:16]:
            art = figures.label(words, c.INK, c.AMBER, c.BRASS)
            yield Stamp(art, *labeller.near(mark.square, words))


def _caption(hatch: Mark) -> str:
    return plain(hatch.label)[:16]
