"""What the panels under a floor plan show: the waiting pieces, and the legend."""

from collections.abc import Iterator

from engine.core.grid import square_name
from engine.core.scene import Feature, Figure, Grid, Livery, Mark, Panel, Piece
from pbem.render.art import colours as c
from pbem.render.art import figures
from pbem.render.art.features import HATCHES
from pbem.render.art.shapes import Art, Stamp, Text, moved, placed, plate
from pbem.render.board.floorplan import tokens
from pbem.render.board.floorplan.fittings import WALL, barrier, marking
from pbem.render.board.floorplan.floor import FLOORINGS, tile
from pbem.render.board.geometry import everyone
from pbem.render.board.panels import aftermath, badges
from pbem.render.wording import brief, name_of


def heading(mark: Mark) -> Art:
    base = tokens.BASES[mark.livery]
    fill, ink = (c.CYAN, c.INK) if mark.feature is Feature.SCREEN else (base.fill, base.ink)
    words = brief(mark.label) or square_name(mark.square)
    return plate(2.1, figures.LABEL_HEIGHT, fill), Text((0, 0), words, 0.42, ink, 2)


def portrait(piece: Piece) -> tuple[Stamp, ...]:
    return placed(tokens.token(piece), 0.6, 0.75, 1.35 / piece.size)


def symbols(scene: Grid) -> Iterator[tuple[Art, str]]:
    pieces = everyone(scene)
    for livery in Livery:
        if any(piece.livery is livery for piece in pieces):
            yield tokens.blank(tokens.BASES[livery]), name_of(livery, scene)
    for kind in Figure:
        if first := next((piece for piece in pieces if piece.figure is kind), None):
            yield tokens.emblem(kind, first.livery), name_of(kind, scene)
    for letter, name in sorted({(brief(p.tag), p.tag_name) for p in pieces if p.tag_name}):
        yield moved(tokens.tag(letter), 0, 0, 1.3), name
    if lives := [piece.life for piece in pieces if piece.life]:
        yield moved(tokens.life(lives[0]), 0, 0, 1.3), "life points"
    yield from badges(pieces, scene)
    yield from _ground(scene)
    yield from aftermath(scene)


def _ground(scene: Grid) -> Iterator[tuple[Art, str]]:
    if scene.rooms:
        yield moved(tile(FLOORINGS[False, True], False), 0, 0, 0.85), "corridor"
        yield moved(tile(FLOORINGS[True, True], True), 0, 0, 0.85), "room"
    if dark := [brief(sector.label) for sector in scene.sectors if not sector.scanned]:
        yield moved(tile(FLOORINGS[False, False], False), 0, 0, 0.85), f"unscanned {' '.join(dark)}"
    if scene.watched:
        yield figures.WATCHED, "covered"
    yield moved(WALL, 0, 0, 0.85), "wall"
    for panel in Panel:
        if any(one.panel is panel for one in scene.barriers):
            yield moved(barrier(panel, 1), 0, 0, 0.9), name_of(panel, scene)
    for kind in Feature:
        if mark := next((mark for mark in scene.marks if mark.feature is kind), None):
            art = marking(kind, mark.livery)
            yield moved(art, 0, 0.35 if kind in HATCHES else 0, 0.85), name_of(kind, scene)
