"""Games in the store: taking one out, and keeping its snapshots and its file in saves/."""

from functools import partial

from pbem import files
from pbem.errors import Problem
from pbem.record.keys import public_key
from pbem.record.save import referee_save
from pbem.record.scribe import Scribe
from pbem.record.snapshot import resume_from, take_snapshot
from pbem.referee.home import KEY, Home
from pbem.store.database import Store
from pbem.store.games import StoredGame
from pbem.text import one_line

_SAVES_AT_ONCE = 20
"""Enough to share the cost of a commit, and too few to keep a player at the page waiting."""


def _resume(store: Store, stored: StoredGame, since: int) -> Scribe:
    """With at least the events after the entry `since` at hand."""
    rows, snapshot = store.games.log(stored.id), store.snapshots.latest(stored.id, since)
    resumed = resume_from(snapshot, stored.secret, rows) if snapshot else None
    scribe = resumed or Scribe.resume(stored.secret, rows)
    scribe.recall = partial(_resume, store, stored)
    return scribe


def note_position(store: Store, scribe: Scribe) -> None:
    """Once everyone has been told of a position, their next reports can begin from it."""
    game_id, seats = scribe.opening.id, store.seats.of(scribe.opening.id).values()
    if scribe.closing:
        store.snapshots.drop(game_id)
    else:
        store.snapshots.put(game_id, len(scribe.lines) - 1, take_snapshot(scribe))
        store.snapshots.thin(game_id, min((seat.since for seat in seats), default=0))


def _stored(home: Home, game_id: str) -> StoredGame:
    stored = home.store.games.get(one_line(game_id).lower())
    if stored is None:
        raise Problem(f"this referee has no game '{one_line(game_id, 60)}'")
    return stored


def _ours(home: Home, scribe: Scribe) -> Scribe:
    if scribe.opening.referee != public_key(home.key):
        game_id = scribe.opening.id
        raise Problem(f"{KEY} is not the key that began the game '{game_id}'; put that one back")
    return scribe


def load_game(home: Home, game_id: str, since: int | None = None) -> Scribe:
    """With the events after the entry `since` at hand: by default, those of the next reports."""
    stored = _stored(home, game_id)
    if since is None:
        since = min((seat.reported for seat in home.store.seats.of(stored.id).values()), default=0)
    return _ours(home, _resume(home.store, stored, since))


def load_live_game(home: Home, game_id: str) -> Scribe:
    scribe = load_game(home, game_id)
    if scribe.closing:
        raise Problem(f"the game '{scribe.opening.id}' is over")
    return scribe


def write_save(home: Home, game_id: str) -> None:
    """Within a transaction. A save is the stored lines, so the game need not be played again."""
    first, *rest = home.store.games.log(game_id)
    scribe = _ours(home, Scribe.resume(_stored(home, game_id).secret, [first]))
    scribe.skip(rest)
    files.write(home.saves / f"{game_id}.pbem", referee_save(scribe).signed(home.key), private=True)
    home.store.games.change(game_id, saved=True)


def write_saves(home: Home) -> None:
    """Bring saves/ up to date. The transaction keeps two writers from crossing."""
    home.saves.mkdir(mode=0o700, exist_ok=True)
    unsaved, failure = home.store.games.unsaved(), None
    for start in range(0, len(unsaved), _SAVES_AT_ONCE):
        with home.store.transaction():
            for game_id in unsaved[start : start + _SAVES_AT_ONCE]:
                try:
                    write_save(home, game_id)
                except Problem as problem:  # One game must not hold up the others.
                    failure = failure or Problem(f"the game '{game_id}' was not saved: {problem}")
    if failure:
        raise failure
