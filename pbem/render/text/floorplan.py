"""A floor plan in plain ASCII, a character to a square and another to each edge."""

import re
from collections.abc import Iterable, Iterator

from engine.core.grid import Square, reading_order, square_name
from engine.core.scene import Barrier, Edge, Figure, Grid, Livery, Panel, Piece
from pbem.render.board.geometry import extent, footprint, ordered, standing_walls
from pbem.render.text.captions import (
    BOARD_WIDTH,
    FALLEN,
    SIGNS,
    TIE,
    captioned,
    ruler,
    signs_on,
    tagged,
)
from pbem.render.wording import name_of, plain

_CORRIDOR, _ROOM, _WATCHED = ".", ":", "!"
_PANELS = {Panel.OPEN: "/", Panel.SHUT: "#", Panel.FIELD: "~"}
# Capitals are left to the pieces.
_SIGNS = {feature: sign.lower() for feature, sign in SIGNS.items()}
_QUOTED = re.compile(r"^( *)[|#]")
"""Mail readers fold away a line that starts so, as a quotation."""


def plan_text(scene: Grid) -> str:
    cells = _cells(scene)
    return captioned(scene, _board(scene, cells), _legend(scene, cells), _facts(scene))


def _cells(scene: Grid) -> dict[Square, str]:
    cells = {square: _ROOM if square in scene.rooms else _CORRIDOR for square in scene.floor}
    cells |= {square: sign.lower() for square, sign in signs_on(scene, _WATCHED).items()}
    for piece in scene.pieces:
        cells |= dict.fromkeys(footprint(piece), plain(piece.id)[:1] or "?")
    return cells


def _edges(scene: Grid) -> dict[Edge, str]:
    walls = standing_walls(scene.floor, scene.walls)
    edges = {edge: "|" if edge[0][1] == edge[1][1] else "-" for edge in walls}
    for panel, sign in _PANELS.items():
        for one in scene.barriers:
            if one.panel is panel:
                edges |= dict.fromkeys(map(ordered, one.edges), sign)
    return edges


def _board(scene: Grid, cells: dict[Square, str]) -> list[str]:
    columns, rows = extent(scene)
    edges = _edges(scene)
    margin = len(str(rows[-1]))
    gaps = range(columns[0] - 1, columns[-1] + 1)

    east = {near: sign for (near, far), sign in edges.items() if far == (near[0] + 1, near[1])}
    south = {near: sign for (near, far), sign in edges.items() if far == (near[0], near[1] + 1)}

    def corner(x: int, y: int) -> str:
        left, right = south.get((x, y)), south.get((x + 1, y))
        above, below = east.get((x, y), " "), east.get((x, y + 1), " ")
        if left or right:
            return left if left and left == right and above == below == " " else "+"
        return above if above == below else "+"

    def along(signs: dict[Square, str], places: range, y: int) -> list[str]:
        return [signs.get((x, y), " ") for x in places]

    def line(label: str, squares: list[str], between: list[str]) -> str:
        return label.rjust(margin) + "".join(map(str.__add__, ("", *squares), between))

    numbers = [line("", digits, [" "] * len(gaps)) for digits in ruler(columns)]
    body = []
    for y in range(rows[0] - 1, rows[-1] + 1):
        if y in rows:
            number = str(y).zfill(margin)
            row = line(number, along(cells, columns, y), along(east, gaps, y))
            body.append(_with_ids(row, [piece for piece in scene.pieces if piece.square[1] == y]))
        # A line of edges with nothing on it would only make the mail longer.
        if set(walls := along(south, columns, y)) != {" "}:
            body.append(_QUOTED.sub(r"\1+", line("", walls, [corner(x, y) for x in gaps])))
    return [*numbers, *body, *numbers]


def _with_ids(row: str, pieces: list[Piece]) -> str:
    """The row, then as many of its ids as a mail has room for, from the left."""
    ids = [plain(piece.id) for piece in sorted(pieces, key=lambda piece: piece.square)]
    for shown in range(len(ids), -1, -1):
        line = " ".join((row, *ids[:shown]))
        if shown < len(ids):
            line += " .."
        if len(line) <= BOARD_WIDTH:
            return line
    return row


def _legend(scene: Grid, cells: dict[Square, str]) -> list[str]:
    meanings = {_CORRIDOR: "corridor", _ROOM: "room", _WATCHED: "covered", FALLEN: "fallen"}
    meanings |= {sign: name_of(feature, scene) for feature, sign in _SIGNS.items()}
    shown, panels = set(cells.values()), {one.panel for one in scene.barriers}
    return [
        "[|-] wall",
        *(f"[{sign}] {name_of(one, scene)}" for one, sign in _PANELS.items() if one in panels),
        *(f"[{sign}] {meaning}" for sign, meaning in meanings.items() if sign in shown),
        *(["[A-Z] a piece, whose id ends its row"] if scene.pieces else []),
    ]


def _facts(scene: Grid) -> Iterator[str]:
    groups: dict[tuple[Livery | None, Figure], list[str]] = {}
    for piece in scene.pieces:
        groups.setdefault((piece.livery, piece.figure), []).append(_whereabouts(piece, scene))
    for (livery, kind), entries in groups.items():
        side = f" ({name_of(livery, scene)})" if livery else ""
        yield _listed(name_of(kind, scene) + side, entries)
    for panel in Panel:
        named = [one for one in scene.barriers if one.panel is panel and one.label and one.edges]
        if named:
            yield _listed(name_of(panel, scene), map(_doorway, named))
    for sector in scene.sectors:
        if not sector.scanned:
            corners = f"{square_name(sector.first)} to {square_name(sector.last)}"
            yield f"unscanned: {plain(sector.label)}, {corners}"


def _listed(heading: str, entries: Iterable[str]) -> str:
    return f"{heading}: " + "; ".join(entry.replace(" ", TIE) for entry in entries)


def _whereabouts(piece: Piece, scene: Grid) -> str:
    place = square_name(piece.square)
    if piece.size > 1:
        place += f" to {square_name(footprint(piece)[-1])}"
    life = [f"life {piece.life}"] if piece.life else []
    return ", ".join(
        (f"{tagged(piece)} {place}", *life, *(name_of(b, scene) for b in piece.badges))
    )


def _doorway(door: Barrier) -> str:
    near, far = min(map(ordered, door.edges), key=lambda edge: reading_order(edge[0]))
    return f"{plain(door.label)} {'east' if near[1] == far[1] else 'south'} of {square_name(near)}"
