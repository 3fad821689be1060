"""A board of corridors in plain ASCII."""

from collections.abc import Iterable, Iterator

from engine.core.grid import Square, square_name
from engine.core.scene import Badge, Grid, Piece
from pbem.render.board.geometry import extent
from pbem.render.text.captions import BOARD_WIDTH, FALLEN, SIGNS, captioned, ruler, signs_on, tagged
from pbem.render.wording import name_of, plain

_ARROWS = "^>v<"
_WATCHED, _FLOOR, _WALL = ":", ".", "#"


def corridor_text(scene: Grid) -> str:
    cells = dict.fromkeys(scene.floor, _FLOOR) | signs_on(scene, _WATCHED)
    cells |= {piece.square: plain(piece.id) + _arrow(piece) for piece in scene.pieces}
    board = _board(scene, cells)
    # A board that a mail client wraps is useless, and the list below it has every id in full.
    if scene.pieces and max(map(len, board)) > BOARD_WIDTH:
        initials = {piece.square: plain(piece.id)[:1] + _arrow(piece) for piece in scene.pieces}
        board = [
            *_board(scene, cells | initials),
            "",
            "(Ids are cut to one letter to fit: see the list.)",
        ]
    return captioned(scene, board, _legend(scene, set(cells.values())), _facts(scene))


def _arrow(piece: Piece) -> str:
    return "" if piece.facing is None else _ARROWS[piece.facing]


def _board(scene: Grid, cells: dict[Square, str]) -> list[str]:
    columns, rows = extent(scene)
    # Only a column with a piece in it is wide, which keeps the board narrow enough for a phone.
    widths = dict.fromkeys(columns, 2)
    for x, y in (piece.square for piece in scene.pieces):
        widths[x] = max(widths[x], _room(cells[x, y]))
    walls = _hull(scene.floor, columns).difference(cells)
    shown = cells | {(x, y): _WALL * (widths[x] - ((x + 1, y) not in walls)) for x, y in walls}
    margin = len(str(rows[-1]))

    def line(label: str, entries: Iterable[str]) -> str:
        return f"{label:>{margin}} {''.join(map(str.ljust, entries, widths.values()))}{label}"

    numbers = [line("", digits) for digits in ruler(columns)]
    body = [line(str(y).zfill(margin), [shown.get((x, y), "") for x in columns]) for y in rows]
    return [*numbers, *body, *numbers]


def _hull(floor: frozenset[Square], columns: range) -> frozenset[Square]:
    """The squares that touch the floor."""
    near = {(x + i, y + j) for x, y in floor for i in (-1, 0, 1) for j in (-1, 0, 1)}
    return frozenset(square for square in near - floor if square[0] in columns)


def _room(cell: str) -> int:
    """A cell needs a space after it, unless it ends in an arrow that does as well."""
    return len(cell) + (not cell.endswith(("^", "<", ">")) and cell[1:] != "v")


def _legend(scene: Grid, shown: set[str]) -> list[str]:
    meanings = {_FLOOR: "floor"}
    meanings |= {sign: name_of(feature, scene) for feature, sign in SIGNS.items()}
    meanings |= {_WATCHED: f"covered ({name_of(Badge.WATCHING, scene)})", FALLEN: "fallen"}
    entries = [f"[{sign}] {meaning}" for sign, meaning in meanings.items() if sign in shown]
    if any(piece.facing is not None for piece in scene.pieces):
        entries.append(f"[{_ARROWS}] facing")
    return [f"[{_WALL}] wall", *entries]


def _facts(scene: Grid) -> Iterator[str]:
    for piece in scene.pieces:
        facing = "" if piece.facing is None else f" facing {piece.facing.word}"
        badges = "".join(f", {name_of(badge, scene)}" for badge in piece.badges)
        kind = name_of(piece.figure, scene)
        yield f"{tagged(piece)} {kind} at {square_name(piece.square)}{facing}{badges}"
