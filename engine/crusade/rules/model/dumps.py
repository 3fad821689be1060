"""A state as JSON, there and back."""

from dataclasses import fields
from typing import Any

from engine.core.chance import Value
from engine.core.game import Outcome, Setup
from engine.crusade.rules.model.board import WALL
from engine.crusade.rules.model.figures import TOKENS
from engine.crusade.rules.model.mission import Mission
from engine.crusade.rules.model.state import Activation, Piece, Squad, State

_ATOMS = (int, str)
_FIELDS = {kind: [f.name for f in fields(kind)] for kind in (Piece, Squad, Activation, Outcome)}


def dump(state: State) -> Value:
    kept = {f.name: getattr(state, f.name) for f in fields(state)}
    del kept["mission"], kept["rules"], kept["at"]
    # Play depends on the order of these two, which a JSON object need not keep.
    kept["pieces"], kept["unplaced"] = state.pieces.values(), state.unplaced.items()
    # The bits of many doors would make a number too long for some JSON readers.
    kept["shut"] = [door.name for door in state.board.doors if door.bit & state.shut]
    if state.outcome and not _hashes_wording(state.rules):
        kept["outcome"] = state.outcome.winners
    return _plain(kept)


def _hashes_wording(rules: int) -> bool:
    """Rules version 1 dumps the reason why a game ended, so those words can never change."""
    return rules == 1


def load(setup: Setup[Mission], dumped: Value) -> State | None:
    """Nothing for a finished game whose dump leaves out why it ended."""
    if dumped["outcome"] is not None and not _hashes_wording(setup.rules):
        return None
    mission, kept = setup.scenario, _plain(dumped)
    pieces, active, outcome = kept.pop("pieces"), kept["active"], kept["outcome"]
    kept |= {name: _frozen(kept[name]) for name in ("wall", "walker_weapons", "token")}
    kept |= {
        "shut": WALL + sum(door.bit for door in mission.board.doors if door.name in kept["shut"]),
        "squads": {seat: Squad(**kept["squads"][seat]) for seat in mission.squads},
        "active": active and Activation(**_frozen(active)),
        "unplaced": dict(kept["unplaced"]),
        "reserve": {kind: kept["reserve"][kind] for kind in TOKENS},
        "redeployed": list(_frozen(kept["redeployed"])),
        "outcome": outcome and Outcome(**_frozen(outcome)),
    }
    state = State(mission, setup.rules, **kept)
    for row in pieces:
        piece = Piece(**_frozen(row))
        state.put(piece, piece.square)
    return state


def _plain(value: Any) -> Value:
    if value is None or isinstance(value, _ATOMS):
        return value
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if names := _FIELDS.get(type(value)):
        return {name: _plain(getattr(value, name)) for name in names}
    return [_plain(item) for item in value]


def _frozen(value: Value) -> Any:
    """The same with tuples for lists."""
    if isinstance(value, dict):
        return {key: _frozen(item) for key, item in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
