"""What stands on the deck, in the board's own coordinates."""

from collections.abc import Iterator

from engine.core.grid import Facing
from engine.core.scene import Feature, Grid, Mark
from pbem.render.art import colours as c
from pbem.render.art import figures
from pbem.render.art.features import FEATURES, HATCHES, token
from pbem.render.art.shapes import Stamp, turned
from pbem.render.board.corridors.floor import UNNUMBERED
from pbem.render.board.corridors.labels import HATCH_SCALE, Labeller
from pbem.render.board.geometry import Window, bearing, hidden_dead, outward
from pbem.render.board.traces import traces
from pbem.render.wording import brief

_LAYERS = {kind: layer for layer, kind in enumerate(FEATURES)}
_FILLING = {Feature.FLAME, Feature.OBJECT, Feature.TARGET, Feature.CONSOLE, Feature.MACHINE}


def contents(scene: Grid, window: Window) -> Iterator[Stamp]:
    """Its labels stay near the `window`."""
    written_over = {square for trail in scene.trails for square in trail.squares}
    written_over |= {mark.square for mark in scene.marks if mark.feature is not Feature.START}
    written_over |= {piece.square for piece in scene.fallen}
    yield from (Stamp(UNNUMBERED, *square) for square in sorted(written_over & scene.floor))
    yield from traces(scene)
    for mark in sorted(scene.marks, key=lambda mark: _LAYERS[mark.feature]):
        yield Stamp(turned(FEATURES[mark.feature], bearing(mark, scene.floor)), *mark.square)
    buried = hidden_dead(scene)
    for piece in scene.fallen:
        if piece not in buried:
            yield Stamp(figures.epitaph(piece.figure, brief(piece.id)), *piece.square)
    for piece in scene.pieces:
        yield Stamp(figures.figure(piece.figure, piece.facing, brief(piece.tag)), *piece.square)
    labeller = Labeller(scene, window)
    yield from _labels(scene, labeller)
    # Whatever lies under something else shows again in small.
    for mark in _hidden(scene):
        yield Stamp(token(mark.feature), *labeller.badge(mark.square))
    for piece in {piece.square: piece for piece in buried}.values():
        yield Stamp(figures.fallen(piece.figure), *labeller.corner(piece.square), 0.5)


def _hidden(scene: Grid) -> Iterator[Mark]:
    covered = {piece.square for piece in scene.pieces}
    for mark in sorted(scene.marks, key=lambda mark: -_LAYERS[mark.feature]):
        if mark.feature in _FILLING:
            if mark.square in covered:
                yield mark
            covered.add(mark.square)


def _labels(scene: Grid, labeller: Labeller) -> Iterator[Stamp]:
    for mark in scene.marks:
        if mark.feature in HATCHES:
            yield from _hatch_labels(mark, outward(mark, scene.floor), labeller)
    for piece in scene.pieces:
        if words := brief(piece.id):
            at = labeller.near(piece.square, words)
            yield Stamp(figures.id_label(piece.figure, words), *at)
    for piece in scene.pieces:
        for badge in piece.badges:
            yield Stamp(figures.BADGES[badge], *labeller.badge(piece.square))
    for mark in scene.marks:
        if mark.feature in HATCHES:
            continue
        if mark.count > 1:
            art = figures.label(str(mark.count), c.INK, c.WHITE, c.AMBER)
            yield Stamp(art, *labeller.corner(mark.square))
        if words := brief(mark.label):
            art = figures.label(words, c.INK, c.AMBER, c.BRASS)
            if mark.feature is Feature.START and len(words) == 1:
                # Start squares come in blocks, and orders need their numbers.
                yield Stamp(art, mark.square[0] - 0.32, mark.square[1] - 0.34, 0.65)
            else:
                yield Stamp(art, *labeller.near(mark.square, words))


def _hatch_labels(hatch: Mark, side: Facing, labeller: Labeller) -> Iterator[Stamp]:
    words = brief(hatch.label)
    x, y = labeller.outside(hatch.square, side, words)
    if words:
        fill = {Feature.ENTRY: c.HIDE_LIT, Feature.EXIT: c.CYAN}.get(hatch.feature, c.PALE)
        yield Stamp(figures.label(words, fill, c.INK), x, y, HATCH_SCALE)
    if hatch.waiting:
        count = f"+{len(hatch.waiting)}"
        at = labeller.alongside(hatch.square, side, words, count)
        yield Stamp(figures.label(count, c.SIGNAL, c.INK), *at)
