"""A position as plain data, there and back."""

from collections.abc import Iterable

from engine.core.chance import Value
from engine.core.grid import Facing
from engine.hulk.rules.model.mission import Mission
from engine.hulk.rules.model.state import NOWHERE, Chain, Piece, Placing, State, Struggle

_SETS = ("shut", "wrecked", "sealed", "burned", "worked")


def dump(state: State) -> Value:
    """Its hash is logged, so these keys are part of rules version 1: a new field is not added."""
    return {
        "active": state.active,
        "ask": state.ask,
        "bag": list(state.bag),
        "burned": _listed(sorted(state.burned)),
        "chain": _listed(state.chain),
        "command_points": state.command_points,
        "dead": list(state.dead),
        "flames": _listed(state.flames.items()),
        "heuristics": state.heuristics,
        "lasted": list(state.lasted),
        "left": _listed(state.left),
        "numbered": state.numbered,
        "objects": _listed(state.objects),
        # The reason is wording, which may improve without changing the rules.
        "outcome": list(state.outcome.winners) if state.outcome else None,
        "pieces": [[name, _dump_piece(piece)] for name, piece in state.pieces.items()],
        "place": state.place,
        "placing": state.placing and _listed(state.placing),
        "reroll": state.reroll,
        "sealed": _listed(sorted(state.sealed)),
        "shut": list(map(list, sorted(state.shut))),
        "side": state.side,
        "struggle": state.struggle and _listed(state.struggle),
        "turn": state.turn,
        "worked": _listed(sorted(state.worked)),
        "wrecked": _listed(sorted(state.wrecked)),
    }


def _dump_piece(piece: Piece) -> Value:
    return {
        "acted": piece.acted,
        "ap": piece.ap,
        "facing": piece.facing.word,
        "handle": piece.handle,
        "jammed": piece.jammed,
        "kind": piece.kind,
        "reloaded": piece.reloaded,
        "role": piece.role,
        "shots": piece.shots,
        "spare": piece.spare,
        "square": list(piece.square),
        "turned": piece.turned,
        "watching": piece.watching,
        "zone": piece.zone,
    }


def _listed(items: Iterable[object]) -> list[Value]:
    return [_listed(item) if isinstance(item, tuple) else item for item in items]


def load(mission: Mission, dumped: Value) -> State | None:
    """Nothing for a finished game, since the dump leaves out why it ended."""
    if dumped["outcome"] is not None:
        return None
    fields = {name: _tupled(value) for name, value in dumped.items()}
    pieces = {name: _load_piece(name, piece) for name, piece in dumped["pieces"]}
    fields |= {name: frozenset(fields[name]) for name in _SETS}
    fields |= {
        "pieces": pieces,
        "occupied": {p.square: p.id for p in pieces.values() if p.square != NOWHERE},
        "flames": dict(fields["flames"]),
        "chain": Chain(*fields["chain"]),
        "placing": fields["placing"] and Placing(*fields["placing"]),
        "struggle": fields["struggle"] and Struggle(*fields["struggle"]),
    }
    return State(mission, mission.board, **fields)


def _load_piece(name: str, dumped: Value) -> Piece:
    place = {"square": tuple(dumped["square"]), "facing": Facing[dumped["facing"].upper()]}
    return Piece(name, **(dumped | place))


def _tupled(value: Value) -> Value:
    return tuple(map(_tupled, value)) if isinstance(value, list) else value
