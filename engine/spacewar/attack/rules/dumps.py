"""Reading a dumped position back."""

from dataclasses import replace

from engine.core.chance import Handle, Value
from engine.core.game import Setup
from engine.spacewar.attack.rules.deployment import undealt
from engine.spacewar.attack.rules.scenario import Battle
from engine.spacewar.attack.rules.state import Extra, Plan, Stand, State
from engine.spacewar.pack import Ability


def load(setup: Setup[Battle], dumped: Value) -> State | None:
    """Nothing for a finished game, since the dump leaves out why it ended."""
    if dumped["winners"] is not None:
        return None
    return replace(
        undealt(setup),
        hands={seat: tuple(dumped["hands"][seat]) for seat in setup.scenario.seats},
        order=tuple(dumped["order"]),
        plans={seat: _plan(*plan) for seat, plan in dumped["plans"].items()},
        stands={(column, row): Stand(*stand) for column, row, *stand in dumped["stands"]},
        killed=tuple(map(tuple, dumped["killed"])),
        round=dumped["round"],
        last_duel=dumped["last_duel"],
        player=dumped["player"],
        moves=tuple((tuple(move[:2]), tuple(move[2:])) for move in dumped["moves"]),
        extras=tuple(map(_extra, dumped["extras"])),
        face_up=tuple(map(tuple, dumped["face_up"])),
    )


def _plan(squares: Handle, *handles: Handle) -> Plan:
    size = len(handles) // 2
    return Plan(squares, handles[:size], handles[size:])


def _extra(dumped: Value) -> Extra:
    return Extra(Ability[dumped[0]], tuple(dumped[1:3]), dumped[3], tuple(dumped[4:]))
