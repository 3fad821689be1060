"""A game as of one entry, so that a move need not replay the log. It is only a cache."""

import json
from collections.abc import Sequence
from dataclasses import replace

from engine.core.settings import settle
from pbem.record.entries import Batch, Seating, Start
from pbem.record.match import line_hash
from pbem.record.scribe import Row, Scribe
from pbem.record.typed import TypedTable

_FORMAT = 1


def take_snapshot(scribe: Scribe) -> str:
    fields = {
        "format": _FORMAT,
        "n": len(scribe.lines) - 1,
        "hash": scribe.hashes[-1],
        "state": scribe.game.dump(scribe.table.state),
        "dealer": scribe.dealer.dump(),
        "seatings": [seating.n for seating in scribe.seatings.values()],
        "prompted_at": scribe.prompted_at,
        "turn_began": scribe.turn_began,
        "batches": scribe.batches,
    }
    body = json.dumps(fields, separators=(",", ":"))
    return line_hash(body) + body


def resume_from(snapshot: str, keys: bytes, rows: Sequence[Row]) -> Scribe | None:
    """The game at its last row, or nothing if the snapshot does not fit its log and its rules."""
    checksum, body = snapshot[:64], snapshot[64:]
    if checksum != line_hash(body):
        return None
    fields = json.loads(body)
    if fields["format"] != _FORMAT or (number := fields["n"]) >= len(rows):
        return None
    scribe = Scribe.resume(keys, rows[:1])
    scribe.skip(rows[1 : number + 1])
    game, setup = scribe.game, scribe.setup
    setup = replace(setup, options=settle(game.settings(setup.scenario), setup.options))
    if scribe.hashes[-1] != fields["hash"] or (state := game.load(setup, fields["state"])) is None:
        return None
    scribe.table = TypedTable(game, setup, state, scribe.dealer)
    step = next(entry for entry in reversed(scribe.entries) if isinstance(entry, Start | Batch))
    if scribe.state_hash() != step.state:
        return None
    scribe.dealer.load(fields["dealer"])
    seatings = (scribe.entries[n] for n in fields["seatings"])
    scribe.seatings = {each.seat: each for each in seatings if isinstance(each, Seating)}
    scribe.prompted_at, scribe.batches = fields["prompted_at"], fields["batches"]
    scribe.turn_began, scribe.acting = fields.get("turn_began", {}), scribe.table.to_act
    scribe.catch_up(rows[number + 1 :])
    return scribe
