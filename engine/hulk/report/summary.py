"""What some events came to, in three lines of a phone."""

from collections.abc import Iterator, Sequence
from itertools import islice

from engine.core.chance import Seat
from engine.core.game import View
from engine.core.grid import square_name
from engine.hulk.orders import naming
from engine.hulk.report.wording import away
from engine.hulk.rules.model import events as ev
from engine.hulk.rules.model.board import DOOR, MACHINE, TARGET
from engine.hulk.rules.model.state import (
    BLIP,
    GENESTEALER,
    GENESTEALERS,
    MARINE,
    MARINES,
    Piece,
    State,
)
from engine.kit.wording import count, listed

_NEAR = 7
"""From so many steps away, a genestealer could be beside a marine in one turn."""
_FEATS = {"seal": "{} sealed {}.", "take": "{} took the object at {}."}


def summary(view: View[State], events: Sequence[ev.Event]) -> list[str]:
    lines = list(islice(dict.fromkeys(_lines(view, events)), 3))
    return lines if lines or not events else [_quiet(view.state)]


def _quiet(state: State) -> str:
    if state.outcome:
        return "The game is over."
    begun = state.turn > 1 or state.side != MARINES or state.active
    return "Nobody moved or fired." if begun else "The marines are ready."


def _lines(view: View[State], events: Sequence[ev.Event]) -> Iterator[str]:
    """The gravest first."""
    state = view.state
    stepped = {e.piece: e.kind for e in events if isinstance(e, ev.Stepped)}
    revealed = [event for event in events if isinstance(event, ev.Revealed)]
    yield from _losses(view.seat, [e.piece for e in events if isinstance(e, ev.Died)])
    yield from _feats(state, events)
    scorched = [e.piece for e in events if isinstance(e, ev.Scorched)]
    if unburnt := [name for name in scorched if name in state.pieces]:
        yield f"{_few(unburnt, 'piece')} survived the flames."
    gap, nearest = _nearest(state) if (stepped or revealed) and not state.outcome else (0, "")
    if nearest and gap <= _NEAR:
        yield nearest
    if jammed := [e.piece for e in events if isinstance(e, ev.Shot) and e.jammed]:
        yield f"{_few(jammed, MARINE)} jammed."
    if total := sum(event.count for event in revealed):
        yield f"{count(total, GENESTEALER)} came out of {_few([e.blip for e in revealed], BLIP)}."
    if empty := [event.blip for event in revealed if not event.count]:
        yield f"{_few(empty, BLIP)} held nothing."
    if watching := [piece.id for piece in state.pieces.values() if piece.watching]:
        yield f"{_few(watching, MARINE)} {'are' if watching[1:] else 'is'} on overwatch."
    if flamed := [event.square for event in events if isinstance(event, ev.Flamed)]:
        yield f"The flamer hit {_few([square_name(at) for at in flamed], 'square')}."
    if ties := sum(isinstance(event, ev.Parried) for event in events):
        yield f"{count(ties, 'assault')} killed nobody."
    if misses := sum(isinstance(event, ev.Shot) and not event.hit for event in events):
        yield f"{count(misses, 'shot')} missed."
    if arrived := [event.blip for event in events if isinstance(event, ev.Arrived)]:
        yield f"New on the scanner: {_few(arrived, BLIP)}."
    for kind in (MARINE, GENESTEALER, BLIP):
        if movers := [name for name in stepped if stepped[name] == kind and name not in state.dead]:
            yield f"{_few(movers, kind)} moved."
    yield from _doors(state, events)
    if nearest and gap > _NEAR:
        yield nearest
    if deployed := [event.piece for event in events if isinstance(event, ev.Deployed)]:
        yield f"{_few(deployed, MARINE)} deployed."


def _few(names: Sequence[str], noun: str) -> str:
    names = sorted(set(names))
    return listed(names) if len(names) <= 3 else count(len(names), noun)


def _losses(seat: Seat | None, fallen: list[Piece]) -> Iterator[str]:
    for side in (GENESTEALERS, MARINES) if seat == GENESTEALERS else (MARINES, GENESTEALERS):
        if bodies := [body for body in fallen if body.seat == side]:
            names = _few([body.id for body in bodies], bodies[0].kind)
            where = "" if bodies[1:] else f" at {square_name(bodies[0].square)}"
            if seat is None:
                yield f"{names} fell{where}."
            else:
                yield f"You {'lost' if side == seat else 'killed'} {names}{where}."


def _feats(state: State, events: Sequence[ev.Event]) -> Iterator[str]:
    """What was done towards an objective."""
    symbols, feats = state.board.symbols, []
    for event in events:
        match event:
            case ev.Did(piece, verb, square) if verb in _FEATS:
                feats.append(_FEATS[verb].format(piece, square_name(square)))
            case ev.Flamed(piece, square) if symbols[square] == TARGET:
                feats.append(f"{piece} set {square_name(square)} alight.")
            case ev.Shot(target=(x, y), hit=True) | ev.Battered(square=(x, y), broken=True) if (
                symbols[x, y] == MACHINE
            ):
                feats.append(f"{event.piece} wrecked the machinery at {x},{y}.")
    yield from dict.fromkeys(feats)
    if left := [e.piece for e in events if isinstance(e, ev.Did) and e.verb == "exit"]:
        yield f"{_few(left, 'piece')} got out."


def _doors(state: State, events: Sequence[ev.Event]) -> Iterator[str]:
    for event in events:
        match event:
            case ev.Shot(target=(x, y), hit=True) | ev.Battered(square=(x, y), broken=True):
                if state.board.symbols[x, y] == DOOR:
                    yield f"{event.piece} destroyed the door at {x},{y}."
            case ev.Battered(square=(x, y)) if (x, y) in state.shut:
                yield f"{event.piece} failed to break {x},{y}."
            case ev.Did(piece, "open" | "close" as verb, (x, y)):
                yield f"{piece} {'opened' if verb == 'open' else 'shut'} the door at {x},{y}."


def _nearest(state: State) -> tuple[int, str]:
    """The steps between the closest enemies on the board, and a sentence on that."""
    marines = state.on_board(MARINE)
    pairs = [
        (state.board.walk(marine.square).get(beast.square, naming.FAR), beast.id, marine.id)
        for beast in state.on_board(GENESTEALER) + state.on_board(BLIP)
        for marine in marines
    ]
    gap, beast, marine = min(pairs, key=lambda pair: pair[0], default=(naming.FAR, "", ""))
    if gap >= naming.FAR:
        return gap, ""
    return gap, f"{beast} is {away(gap, marine)}."
