"""Games in the store: taking one out, and keeping its snapshots and its file in saves/."""

import json
import shutil
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from pbem import files
from pbem.errors import Problem
from pbem.home.paths import KEY, Home
from pbem.hosting.damage import Damaged, sound_log, take_checksum
from pbem.record.keys import public_key
from pbem.record.save import referee_save
from pbem.record.snapshot import resume_from, take_snapshot
from pbem.record.writer import LogWriter
from pbem.store.database import Store
from pbem.store.games import StoredGame
from pbem.text import one_line

_SAVES_AT_ONCE = 20
"""Enough to share the cost of a commit, and too few to keep a player at the page waiting."""


def _resume(home: Home, stored: StoredGame, since: int) -> LogWriter:
    """With at least the events after the entry `since` at hand."""
    rows, snapshot = sound_log(home, stored), home.store.snapshots.latest(stored.id, since)
    resumed = resume_from(snapshot, stored.secret, rows) if snapshot else None
    log = resumed or LogWriter.resume(stored.secret, rows)
    log.recall = partial(_resume, home, stored)
    return log


def note_position(store: Store, log: LogWriter) -> None:
    """Once everyone has been told of a position, their next reports can begin from it."""
    game_id, seats = log.opening.id, store.seats.of(log.opening.id).values()
    if log.closing:
        store.snapshots.drop(game_id)
    else:
        store.snapshots.put(game_id, len(log.lines) - 1, take_snapshot(log))
        store.snapshots.thin(game_id, min((seat.since for seat in seats), default=0))


def _stored(home: Home, game_id: str) -> StoredGame:
    stored = home.store.games.get(one_line(game_id).lower())
    if stored is None:
        raise Problem(f"this referee has no game '{one_line(game_id, 60)}'")
    return stored


def _ours(home: Home, log: LogWriter) -> LogWriter:
    if log.opening.referee != public_key(home.key):
        game_id = log.opening.id
        raise Problem(f"{KEY} is not the key that began the game '{game_id}'; put that one back")
    return log


def load_game(home: Home, game_id: str, since: int | None = None) -> LogWriter:
    """With the events after the entry `since` at hand: by default, those of the next reports."""
    stored = _stored(home, game_id)
    if since is None:
        since = min((seat.reported for seat in home.store.seats.of(stored.id).values()), default=0)
    return _ours(home, _resume(home, stored, since))


def load_live_game(home: Home, game_id: str) -> LogWriter:
    log = load_game(home, game_id)
    if log.closing:
        raise Problem(f"the game '{log.opening.id}' is over")
    return log


def write_save(home: Home, game_id: str) -> None:
    """Within a transaction. A save is the stored lines, so the game need not be played again."""
    stored = _stored(home, game_id)
    take_checksum(home, stored)
    first, *rest = sound_log(home, stored)
    log = _ours(home, LogWriter.resume(stored.secret, [first]))
    log.skip(rest)
    path = home.saves / f"{game_id}.pbem"
    _keep_if_ahead(path, log)
    files.write(path, referee_save(log).signed(home.key), private=True)
    home.store.games.change(game_id, saved=True)


def _keep_if_ahead(path: Path, log: LogWriter) -> None:
    """A save that holds what the store does not, as after an old store was copied in, is kept."""
    with suppress(FileNotFoundError, ValueError, KeyError, TypeError), path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 2000))
        head = json.loads(file.read().rstrip().rpartition(b"\n")[2])
        last = head["entries"] - 1
        if last >= len(log.lines) or log.hashes[last] != head["hash"]:
            shutil.copy(path, path.with_suffix(f".{last}-{head['hash'][:8]}.pbem"))


def stop_damaged(store: Store, game_id: str, now: float | None = None) -> bool:
    """Pause a live game and its clock. Returns whether it was still going."""
    stored = store.games.get(game_id)
    if going := bool(stored and not stored.over and not stored.paused):
        store.games.change(game_id, paused="fault", paused_at=now or time.time())
    return going


def write_saves(home: Home) -> None:
    """Bring saves/ up to date. The transaction keeps two writers from crossing."""
    home.saves.mkdir(mode=0o700, exist_ok=True)
    unsaved = home.store.games.unsaved()
    failure: Problem | None = None
    for start in range(0, len(unsaved), _SAVES_AT_ONCE):
        with home.store.transaction():
            for game_id in unsaved[start : start + _SAVES_AT_ONCE]:
                try:
                    write_save(home, game_id)
                except Damaged as damage:
                    stop_damaged(home.store, game_id)
                    home.store.games.change(game_id, saved=True)  # The good save stays.
                    failure = failure or damage
                except Problem as problem:  # One game must not hold up the others.
                    failure = failure or Problem(f"the game '{game_id}' was not saved: {problem}")
    if failure:
        raise failure
