"""Reading a dumped position back."""

from engine.core.chance import Value
from engine.core.grid import Facing
from engine.hulk.mission import Mission
from engine.hulk.state import NOWHERE, Chain, Piece, Placing, State, Struggle

_SETS = ("shut", "wrecked", "sealed", "burned", "worked")


def load(mission: Mission, dumped: Value) -> State | None:
    """Nothing for a finished game, since the dump leaves out why it ended."""
    if dumped["outcome"] is not None:
        return None
    fields = {name: _tupled(value) for name, value in dumped.items()}
    pieces = {name: _piece(name, piece) for name, piece in dumped["pieces"]}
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


def _piece(name: str, dumped: Value) -> Piece:
    place = {"square": tuple(dumped["square"]), "facing": Facing[dumped["facing"].upper()]}
    return Piece(name, **(dumped | place))


def _tupled(value: Value) -> Value:
    return tuple(map(_tupled, value)) if isinstance(value, list) else value
