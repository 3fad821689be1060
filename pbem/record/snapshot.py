"""A game as of one entry, so that a move need not replay the log. It is only a cache."""

import json
from collections.abc import Sequence
from dataclasses import replace

from engine.core.settings import settle
from pbem.record.entries import Batch, Start
from pbem.record.match import line_hash
from pbem.record.typed import TypedTable
from pbem.record.writer import LogWriter, Row

_FORMAT = 1


def take_snapshot(log: LogWriter) -> str:
    fields = {
        "format": _FORMAT,
        "n": len(log.lines) - 1,
        "hash": log.hashes[-1],
        "state": log.game.dump(log.table.state),
        "dealer": log.dealer.dump(),
        "turn_began": log.turn_began,
    }
    body = json.dumps(fields, separators=(",", ":"))
    return line_hash(body) + body


def resume_from(snapshot: str, keys: bytes, rows: Sequence[Row]) -> LogWriter | None:
    """The game at its last row, or nothing if the snapshot does not fit its log and its rules."""
    checksum, body = snapshot[:64], snapshot[64:]
    if checksum != line_hash(body):
        return None
    fields = json.loads(body)
    if fields["format"] != _FORMAT or (number := fields["n"]) >= len(rows):
        return None
    log = LogWriter.resume(keys, rows[:1])
    log.skip(rows[1 : number + 1])
    game, setup = log.game, log.setup
    setup = replace(setup, options=settle(game.settings(setup.scenario), setup.options))
    if log.hashes[-1] != fields["hash"] or (state := game.load(setup, fields["state"])) is None:
        return None
    log.table = TypedTable(game, setup, state, log.dealer)
    step = next(entry for entry in reversed(log.entries) if isinstance(entry, Start | Batch))
    if log.state_hash() != step.state:
        return None
    log.dealer.load(fields["dealer"])
    log.turn_began, log.acting = fields.get("turn_began", {}), log.table.to_act
    log.catch_up(rows[number + 1 :])
    return log
