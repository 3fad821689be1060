"""What the names in an order stand for, as blips turn into genestealers and pieces die."""

import re
from typing import NoReturn

from engine.core.chance import Seat
from engine.core.errors import Illegal, Moot, Skipped
from engine.core.game import Vocabulary
from engine.core.grid import Square, distance, square_name
from engine.hulk.orders.language import NEAREST, Guard
from engine.hulk.rules.casualties import find
from engine.hulk.rules.entry_zones import open_zones
from engine.hulk.rules.model.board import CONSOLE, EXIT, TARGET
from engine.hulk.rules.model.state import (
    DEPLOYMENT,
    FLAMER,
    GENESTEALER,
    MARINE,
    MARINES,
    NOWHERE,
    SERGEANT,
    Piece,
    State,
)
from engine.hulk.rules.sight import is_open, sees

FAR = 1 << 20
_GOING = "goto|(?:go|run|advance|move|walk)(?= to)"
_ROLES = dict.fromkeys((SERGEANT, "sgt", "sarge", "sergent"), SERGEANT) | {FLAMER: FLAMER}


def vocabulary(state: State, seat: Seat | None) -> Vocabulary:
    """A role is a name for the one marine who has it."""
    roles = {p.role: p.id for p in state.pieces.values() if p.kind == MARINE}
    held = [piece.role for piece in state.pieces.values()]
    nicknames = {typed: roles[role] for typed, role in _ROLES.items() if held.count(role) == 1}
    own = r"m\d+|all|rest" if seat == MARINES else r"[bg]\d+[a-f]?|all|blips|rest"
    plurals = {
        f"(?:both |the )?{role}s": " ".join(p.id for p in state.pieces.values() if p.role == role)
        for role in (SERGEANT, FLAMER)
        if seat == MARINES and held.count(role) > 1
    }
    loose = {typed: ids.lower() for typed, ids in plurals.items()} | _landmarks(state)
    if seat == MARINES and len(prey := state.on_board(GENESTEALER)) == 1:
        loose["(shoot|fire at|kill|flame|burn)s? (?:it|him)"] = rf"\1 {prey[0].id.lower()}"
    return Vocabulary(own, nicknames=nicknames, loose=loose)


def _landmarks(state: State) -> dict[str, str]:
    """Names for a place that the map has just one of, and the mission's word for its object."""
    mission = state.mission
    told = " ".join([mission.briefing, *(hint.text for hint in mission.hints)]).lower()
    nouns = re.findall(r"(?:fetch|picks?(?: up)?) (?:the|an?) ([a-z]+)", told)
    thing = "|".join(["object", re.escape(mission.title.lower()), *nouns])
    places = {
        "exit|way out": state.board.marked(EXIT),
        "console": state.board.marked(CONSOLE),
        thing: tuple(at for at in state.objects if not isinstance(at, str)),
    }
    loose = {
        rf"({_GOING}(?: to| towards?)?) (?:the )?(?:{name})(?! (?:at )?\d)": (
            rf"\1 {square_name(squares[0])}"
        )
        for name, squares in places.items()
        if len(squares) == 1
    }
    if len(targets := state.board.marked(TARGET)) == 1:
        burnt = "|".join(["target", "objective", *re.findall(r"(?:burn|flame) the ([a-z]+)", told)])
        loose[rf"(?:flame|burn|torch)(?:e?s)? (?:the )?(?:{burnt})"] = (
            f"flame {square_name(*targets)}"
        )
    if state.objects:
        loose[rf"(?:take|grab|pick ?up)s? (?:the )?(?:{thing}|it)|picks? it up"] = "take"
    if state.turn == DEPLOYMENT:
        loose[r"(m\d+) (?:starts? )?(?:at|in) (?=\d)(\d+,\d+)"] = r"\1 deploy \2"
    return loose


def number(name: str) -> str:
    """The 3 of B3, G3 and G3a."""
    return name[1:].rstrip("abcdef")


def heir(state: State, name: str) -> Piece | None:
    """The piece that takes orders given to `name`: B1's pass to G1a."""
    return state.pieces.get(name) or (state.pieces.get(f"G{name[1:]}a") if name[0] == "B" else None)


def brood(state: State, name: str) -> list[Piece]:
    """The piece of that name; or, for B1 and G1, whatever blip 1 is or has become."""
    if name in state.pieces:
        return [state.pieces[name]]
    if name[0] == "M" or not name[-1].isdigit():
        return []
    return [p for p in state.pieces.values() if p.kind != MARINE and number(p.id) == name[1:]]


def missing(state: State, start: State, name: str) -> NoReturn:
    """Skip an order whose piece has gone since the batch began; refuse any other."""
    blip = f"B{number(name)}" if name[0] != "M" else ""
    if blip in state.pieces:
        raise Skipped(f"{blip} has not been revealed")
    first = f"G{number(name)}a" if blip and name[-1].isdigit() else name
    dead = name in state.dead or first in state.dead
    if brood(start, name) or blip in start.pieces:
        raise Moot(f"{name} is dead" if dead else f"{name} is not on the board")
    find(state, first if first in state.dead else name)
    raise Illegal(f"there is no piece {name}")


def enemies(state: State, piece: Piece) -> list[Piece]:
    """The other side's pieces on the board, blips aside."""
    return state.on_board(GENESTEALER if piece.kind == MARINE else MARINE)


def in_view(state: State, marine: Piece) -> list[Piece]:
    """The genestealers that a marine sees, the nearest first."""
    seen = [other for other in enemies(state, marine) if sees(state, marine, other.square)]
    return sorted(seen, key=lambda other: distance(marine.square, other.square))


def steps_to(state: State, piece: Piece, square: Square) -> int:
    """How far a piece has to walk, entering the board if it must."""
    steps = state.board.walk(square)
    if piece.square != NOWHERE:
        return steps.get(piece.square, FAR)
    zones = [piece.zone] if piece.zone else open_zones(state)
    return min((steps.get(state.board.entries[zone], FAR) + 1 for zone in zones), default=FAR)


def closest(state: State, marine: Piece, squares: list[Square]) -> Square | None:
    """The first of the squares that are the fewest steps away, by one search however many."""
    steps = state.board.walk(marine.square)
    return min(squares, key=lambda square: steps.get(square, FAR), default=None)


def holds(state: State, piece: Piece, guard: Guard) -> bool:
    """Whether a condition is true for the piece that has the order."""
    name = guard.subject
    if name == NEAREST:
        subjects = enemies(state, piece)
    elif int(number(name)) > (len(state.mission.marines) if name[0] == "M" else state.numbered):
        raise Illegal(f"there is no piece {name}")
    else:
        subjects = brood(state, name)
    if guard.test == "visible":
        subjects = [subject for subject in subjects if _visible(state, piece, subject)]
    return bool(subjects) == guard.expected


def _visible(state: State, piece: Piece, subject: Piece) -> bool:
    if NOWHERE in (subject.square, piece.square) and subject.kind == MARINE:
        return False
    if piece.kind == MARINE:
        return sees(state, piece, subject.square)
    if subject.kind != MARINE:
        return any(sees(state, marine, subject.square) for marine in state.on_board(MARINE))
    line = state.board.line(piece.square, subject.square)
    return line is not None and is_open(state, line)
