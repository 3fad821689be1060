"""The places in a picture that can be pointed at, with what each is called."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from engine.core.cards import Card
from engine.core.grid import Square, ahead, reading_order, square_name
from engine.core.scene import Barrier, Grid, Mark, Piece
from pbem.render.art.features import FEATURES, HATCHES
from pbem.render.art.shapes import Point
from pbem.render.board.corridors.labels import hatch_depth
from pbem.render.board.geometry import footprint, midpoint, outward
from pbem.render.board.page import Picture
from pbem.render.cards.tiles import Layout
from pbem.render.wording import FACE_DOWN, attachments, brief, name_of

_THIN = 0.36
_QUEUE_DEPTH = 0.9


class Spot(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    title: str
    square: Square | None = None
    id: str = ""
    ids: tuple[str, ...] = ()
    """The pieces that wait off the board here."""
    label: str = ""


def grid_spots(scene: Grid, picture: Picture) -> Iterator[Spot]:
    """From the bottom up, in the picture's coordinates."""
    x, y = picture.origin
    ways_off = [m for m in scene.marks if m.waiting or (m.label and m.feature in HATCHES)]
    for spot in (
        *(_waiting_area(mark, scene) for mark in ways_off),
        *_squares(scene),
        *(_barrier(one, scene) for one in scene.barriers if one.edges and one.label),
    ):
        yield spot._replace(left=spot.left + x, top=spot.top + y)
    for piece, (left, top, width, height) in picture.portraits:
        yield Spot(left, top, width, height, f"{_piece(piece, scene)}, waiting", id=piece.id)


def _about(centre: Point, width: float, height: float, title: str) -> Spot:
    return Spot(centre[0] - width / 2, centre[1] - height / 2, width, height, title)


def _squares(scene: Grid) -> Iterator[Spot]:
    pieces = {square: piece for piece in scene.pieces for square in footprint(piece)}
    marks: defaultdict[Square, list[Mark]] = defaultdict(list)
    for mark in sorted(scene.marks, key=lambda mark: -list(FEATURES).index(mark.feature)):
        marks[mark.square].append(mark)
    for square in sorted(scene.floor.union(pieces, marks), key=reading_order):
        piece, here = pieces.get(square), marks[square]
        things = [*([_piece(piece, scene)] if piece else []), *(_mark(m, scene) for m in here)]
        title = square_name(square) + (f": {'; '.join(things)}" if things else "")
        label = next((mark.label for mark in here if mark.label), "")
        yield _about(square, 1, 1, title)._replace(
            square=square, id=piece.id if piece else "", label=label
        )


def _waiting_area(mark: Mark, scene: Grid) -> Spot:
    side = outward(mark, scene.floor)
    (x, y), (across, down) = mark.square, side.step
    depth = _QUEUE_DEPTH
    if not scene.partitioned and ahead(mark.square, side) not in scene.floor:
        depth = max(depth, hatch_depth(side, brief(mark.label)))
    centre = x + across * (1 + depth) / 2, y + down * (1 + depth) / 2
    ids = tuple(piece.id for piece in mark.waiting)
    title = _mark(mark, scene) + (f", waiting: {' '.join(ids)}" if ids else "")
    spot = _about(centre, depth if across else 1, depth if down else 1, title)
    return spot._replace(ids=ids, label=mark.label)


def _barrier(barrier: Barrier, scene: Grid) -> Spot:
    """It covers the rims of its squares, so only one that orders can name has a spot."""
    (first, second), length = barrier.edges[0], len(barrier.edges)
    width, height = (_THIN, length) if first[1] == second[1] else (length, _THIN)
    title = f"{name_of(barrier.panel, scene)} {barrier.label}"
    return _about(midpoint(*barrier.edges), width, height, title)._replace(label=barrier.label)


def _piece(piece: Piece, scene: Grid) -> str:
    facts = (
        f"{piece.id} {name_of(piece.figure, scene)}" + (f" ({piece.tag})" if piece.tag else ""),
        name_of(piece.livery, scene) if piece.livery else "",
        "" if piece.facing is None else f"facing {piece.facing.name.lower()}",
        f"life {piece.life}" if piece.life else "",
        *(name_of(badge, scene) for badge in piece.badges),
    )
    return ", ".join(filter(None, facts))


def _mark(mark: Mark, scene: Grid) -> str:
    stacked = f" x{mark.count}" if mark.count > 1 else ""
    return f"{name_of(mark.feature, scene)} {mark.label}".strip() + stacked


def table_spots(layout: Layout) -> list[Spot]:
    """A square of a spread and the card on it are one spot."""
    spots: list[Spot] = []
    places: dict[Square, int] = {}
    for tile, x, y, card, square in layout.placed:
        spot = Spot(x, y, tile.width, tile.height, square_name(square) if square else "", square)
        # A destroyed card's id may since have gone to another.
        name = card.id if card and not card.fallen else ""
        if card and square:
            under = spots[places[square]]
            spots[places[square]] = under._replace(title=f"{under.title}: {_card(card)}", id=name)
        elif card:
            spots.append(spot._replace(title=_card(card), id=name))
        elif square:
            places[square] = len(spots)
            spots.append(spot)
    return spots


def _card(card: Card) -> str:
    stacked = f" x{card.count}" if card.count != 1 else ""
    facts = (
        f"{card.id} {card.name or FACE_DOWN}".strip() + stacked,
        card.kind,
        *(f"{label} {value}" for label, value in card.stats),
        *card.badges,
        "destroyed" if card.fallen else "",
        *(f"with {one.name or FACE_DOWN}" for one in attachments(card)),
    )
    return ", ".join(filter(None, facts))
