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


def load_game(home: Home, game_id: str, since: int | None = None) -> Scribe:
    """With the events after the entry `since` at hand: by default, those of the next reports."""
    stored = home.store.games.get(one_line(game_id).lower())
    if stored is None:
        raise Problem(f"this referee has no game '{one_line(game_id, 60)}'")
    told = (seat.reported for seat in home.store.seats.of(stored.id).values())
    scribe = _resume(home.store, stored, min(told, default=0) if since is None else since)
    if scribe.opening.referee != public_key(home.key):
        raise Problem(f"{KEY} is not the key that began the game '{stored.id}'; put that one back")
    return scribe


def load_live_game(home: Home, game_id: str) -> Scribe:
    scribe = load_game(home, game_id)
    if scribe.closing:
        raise Problem(f"the game '{scribe.opening.id}' is over")
    return scribe


def write_save(home: Home, scribe: Scribe) -> None:
    """Within a transaction, in which `scribe` is the game as it stands."""
    save = referee_save(scribe).signed(home.key)
    files.write(home.saves / f"{scribe.opening.id}.pbem", save, private=True)
    home.store.games.change(scribe.opening.id, saved=True)


def write_saves(home: Home) -> None:
    """Bring saves/ up to date. The transaction keeps two writers from crossing."""
    home.saves.mkdir(mode=0o700, exist_ok=True)
    failure = None
    for game_id in home.store.games.unsaved():
        try:
            with home.store.transaction():
                write_save(home, load_game(home, game_id))
        except Problem as problem:  # One game that cannot be saved must not hold up the others.
            failure = failure or Problem(f"the game '{game_id}' was not saved: {problem}")
    if failure:
        raise failure
