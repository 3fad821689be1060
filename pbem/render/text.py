"""A scene in plain ASCII.

No line starts with a piece's id or with ">", so none reads as an order or as a quotation.
"""

import textwrap
from collections.abc import Iterable, Iterator

from engine.core.cards import Tabletop
from engine.core.grid import Square, square_name
from engine.core.scene import Badge, Feature, Grid, Mark, Piece, Scene
from pbem.render.survey import extent
from pbem.render.table.text import table_text
from pbem.render.wording import name_of, plain

_ARROWS = "^>v<"
_FALLEN, _WATCHED, _FLOOR, _WALL = "x", ":", ".", "#"
# Where several share a square, the first of them shows.
_SIGNS = {
    Feature.FLAME: "*",
    Feature.BULKHEAD_SEALED: "=",
    Feature.DOOR_SHUT: "+",
    Feature.OBJECT: "$",
    Feature.TARGET: "@",
    Feature.CONSOLE: "?",
    Feature.MACHINE: "&",
    Feature.ENTRY_SEALED: "Z",
    Feature.ENTRY: "E",
    Feature.EXIT: "O",
    Feature.BULKHEAD_OPEN: "_",
    Feature.DOOR_OPEN: "/",
    Feature.WRECK: "%",
    Feature.START: "s",
}
_BOARD_WIDTH = 72
_NOTE_WIDTH = 56


def draw_text(scene: Scene) -> str:
    return table_text(scene) if isinstance(scene, Tabletop) else _grid_text(scene)


def _grid_text(scene: Grid) -> str:
    """The board between its rulers, then its legend, then what the squares have no room for."""
    cells = _cells(scene)
    board = _board(scene, cells)
    # A board that a mail client wraps is useless, and the list below it has every id in full.
    if scene.pieces and max(map(len, board)) > _BOARD_WIDTH:
        initials = {piece.square: plain(piece.id)[:1] + _arrow(piece) for piece in scene.pieces}
        board = [
            *_board(scene, cells | initials),
            "",
            "(Ids are cut to one letter to fit: see the list.)",
        ]
    parts = (
        [f"Board: {plain(scene.title)}"] if scene.title else [],
        board,
        _legend(scene, set(cells.values())),
        _notes(scene),
    )
    return "\n\n".join("\n".join(line.rstrip() for line in part) for part in parts if part) + "\n"


def _cells(scene: Grid) -> dict[Square, str]:
    cells = dict.fromkeys(scene.floor, _FLOOR)
    cells |= dict.fromkeys(scene.watched & scene.floor, _WATCHED)
    cells |= {piece.square: _FALLEN for piece in scene.fallen}
    for feature, sign in reversed(_SIGNS.items()):
        cells |= {mark.square: sign for mark in scene.marks if mark.feature is feature}
    return cells | {piece.square: plain(piece.id) + _arrow(piece) for piece in scene.pieces}


def _arrow(piece: Piece) -> str:
    return "" if piece.facing is None else _ARROWS[piece.facing]


def _board(scene: Grid, cells: dict[Square, str]) -> list[str]:
    columns, rows = extent(scene)
    hull = {(x + i, y + j) for x, y in scene.floor for i in (-1, 0, 1) for j in (-1, 0, 1)}
    # Only a column with a piece in it is wide, which keeps the board narrow enough for a phone.
    widths = [max(2, *(_room(cells.get((x, y), "")) for y in rows)) for x in columns]
    margin = len(str(rows[-1]))

    def cell(x: int, y: int, width: int) -> str:
        if (x, y) in cells or (x, y) not in hull:
            return cells.get((x, y), "")
        joined = x + 1 in columns and (x + 1, y) in hull and (x + 1, y) not in cells
        return _WALL * (width if joined else width - 1)

    def line(label: str, entries: Iterable[str]) -> str:
        middle = "".join(entry.ljust(width) for entry, width in zip(entries, widths, strict=True))
        return f"{label:>{margin}} {middle}{label}"

    digits = len(str(columns[-1]))
    ruler = [line("", (str(x).rjust(digits)[place] for x in columns)) for place in range(digits)]
    body = [
        line(
            str(y).zfill(margin),
            (cell(x, y, width) for x, width in zip(columns, widths, strict=True)),
        )
        for y in rows
    ]
    return [*ruler, *body, *ruler]


def _room(cell: str) -> int:
    """A cell needs a space after it, unless it ends in an arrow that does as well."""
    return len(cell) + (not cell.endswith(("^", "<", ">")) and cell[1:] != "v")


def _legend(scene: Grid, shown: set[str]) -> list[str]:
    meanings = {_FLOOR: "floor"}
    meanings |= {sign: name_of(feature, scene) for feature, sign in _SIGNS.items()}
    meanings |= {_WATCHED: f"covered ({name_of(Badge.WATCHING, scene)})", _FALLEN: "fallen"}
    entries = [f"[{sign}] {meaning}" for sign, meaning in meanings.items() if sign in shown]
    if any(piece.facing is not None for piece in scene.pieces):
        entries.append(f"[{_ARROWS}] facing")
    lines = [f"[{_WALL}] wall"]
    for entry in entries:
        if len(lines[-1]) + 2 + len(entry) <= _NOTE_WIDTH:
            lines[-1] += f"  {entry}"
        else:
            lines.append(entry)
    downwards = " Read column numbers downwards." if extent(scene)[0][-1] > 9 else ""
    return [f"Squares are column,row.{downwards}", *lines]


def _notes(scene: Grid) -> list[str]:
    # A continuation starts with dots, or it could start with an id.
    return [
        line
        for note in _facts(scene)
        for line in textwrap.wrap(
            note, _NOTE_WIDTH, initial_indent="- ", subsequent_indent="  ... "
        )
    ]


def _facts(scene: Grid) -> Iterator[str]:
    for piece in scene.pieces:
        facing = "" if piece.facing is None else f" facing {piece.facing.word}"
        badges = "".join(f", {name_of(badge, scene)}" for badge in piece.badges)
        kind = name_of(piece.figure, scene)
        yield f"{_tagged(piece)} {kind} at {square_name(piece.square)}{facing}{badges}"
    seen = {piece.square for piece in scene.pieces}
    covered = set()
    for mark in sorted(scene.marks, key=lambda mark: list(_SIGNS).index(mark.feature)):
        if mark.square in seen:
            covered.add(mark)
        seen.add(mark.square)
    for mark in scene.marks:
        if mark.label or mark.waiting or mark.count > 1 or mark in covered:
            yield _mark_note(mark, scene)
    for piece in scene.fallen:
        yield f"{plain(piece.id)} fell at {square_name(piece.square)}"


def _mark_note(mark: Mark, scene: Grid) -> str:
    note = plain(f"{name_of(mark.feature, scene)} {mark.label}")
    note += f" at {square_name(mark.square)}"
    if mark.count > 1:
        note += f" (x{mark.count})"
    if mark.waiting:
        note += ", waiting: " + " ".join(_tagged(piece) for piece in mark.waiting)
    return note


def _tagged(piece: Piece) -> str:
    return plain(f"{piece.id}({piece.tag})" if piece.tag else piece.id)
