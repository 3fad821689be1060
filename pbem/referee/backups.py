"""Backing up a home, and restoring it or one game. Nothing that a restore replaces is deleted."""

import io
import sqlite3
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import closing
from datetime import datetime
from pathlib import Path

from engine.core.chance import Seat
from pbem import files
from pbem.errors import Problem
from pbem.mail.maildir import make_maildir
from pbem.record.entries import Move
from pbem.record.keys import public_key
from pbem.record.save import GameSecret, Save, referee_save
from pbem.record.scribe import Scribe
from pbem.record.verify import verify
from pbem.referee.desk import Desk
from pbem.referee.enrol import find_player
from pbem.referee.home import CONFIG, KEY, STORE, Home
from pbem.referee.lifecycle import carry_on, fresh_secret, tell_table
from pbem.referee.lock import run_lock
from pbem.referee.rulings import check_seat
from pbem.referee.run import RESTORED
from pbem.referee.shelf import load_game
from pbem.store.players import Player

_FORMAT = b"pbem backup 1"
_LONGEST_RUN = 3600
_KEPT = (KEY, f"{KEY}.pub", CONFIG)


def back_up(home: Home, path: Path) -> None:
    """Safe while cron runs. Passwords and tokens are left out."""
    _ = home.key  # A backup with a damaged key would restore nothing.
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = _FORMAT
        archive.writestr(STORE, home.store.snapshot())
        for name in _KEPT:
            if (home.path / name).exists():
                archive.writestr(name, (home.path / name).read_bytes())
    files.write(path, data.getvalue(), private=True)


def _unpack(path: Path) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(path) as archive:
            if archive.comment != _FORMAT:
                raise Problem(f"{path} is not a backup that this pbem can read")
            names = {STORE, KEY, CONFIG, *(set(_KEPT) & set(archive.namelist()))}
            return {name: archive.read(name) for name in names}
    except (zipfile.BadZipFile, KeyError, zlib.error) as error:
        raise Problem(f"{path} is damaged: {error}") from None


def restore_home(folder: Path, backup: Path, now: datetime) -> tuple[int, Path | None]:
    """Returns how many games are paused, and where the home's earlier files now are."""
    contents = _unpack(backup)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with run_lock(folder, _LONGEST_RUN) as locked:
        if not locked:
            raise Problem(f"a run is still at work in {folder}; stop it, and try again")
        # Made ready on one side, so that no crash can leave a restored game unpaused.
        draft = folder / f"restoring-{now:%Y%m%dT%H%M%S%f}"
        draft.mkdir(mode=0o700)
        for name, data in contents.items():
            files.write(draft / name, data, private=True)
        with closing(sqlite3.connect(draft / STORE)) as db:
            # What was queued then has been sent since, or is out of date.
            db.executescript("DELETE FROM outbox; DELETE FROM codes;")
            db.executescript("DELETE FROM parties; DELETE FROM offers;")
            # A link may have been revoked since. The reports that follow carry new ones.
            db.executescript("UPDATE seats SET link = NULL, present_until = 0, held_at = NULL;")
        with Home(draft) as home, home.store.transaction():
            home.store.marks.set(RESTORED, int(now.timestamp()))
            for stored in home.store.games.listed(over=True):
                home.store.games.change(stored.id, saved=False)
            live = home.store.games.listed()
            for stored in live:
                _hold(Desk(home, now), load_game(home, stored.id))
        aside = _set_aside(folder, now)
        for name in (*_KEPT, STORE):
            if (draft / name).exists():
                (draft / name).replace(folder / name)
        draft.rmdir()
        for box in ("in", "out"):
            make_maildir(folder / "mail" / box)
    return len(live), aside


def _set_aside(folder: Path, now: datetime) -> Path | None:
    names = (STORE, f"{STORE}-wal", f"{STORE}-shm", "saves", *_KEPT)
    if not (present := [folder / name for name in names if (folder / name).exists()]):
        return None
    aside = folder / f"before-restore-{now:%Y%m%dT%H%M%S%f}"
    aside.mkdir(mode=0o700)
    for path in present:
        path.replace(aside / path.name)
    return aside


def _hold(desk: Desk, scribe: Scribe) -> None:
    """Pause a restored game until its seats, or the operator, confirm where it stands."""
    game_id, head, store = scribe.opening.id, len(scribe.entries) - 1, desk.store
    store.games.change(game_id, paused="restore", paused_at=desk.time)
    for seat in store.seats.of(game_id):
        store.seats.change(game_id, seat, confirms_head=False, offers_draw=False)
        store.clocks.remove(game_id, seat)
    scribe.rule("restore", f"The game was restored from a backup that ends at entry {head}.")
    # At once: if the game went on to its end, the old secret is public, with its prompt codes.
    scribe.reseed(fresh_secret())
    tell_table(
        desk,
        game_id,
        f"The game is paused. Look at the save in your last report before this one: if the number "
        f"in its name is {head} or less, you have lost nothing. If it is higher, the later moves "
        "are lost, unless the operator has a newer copy. If the game had ended, send the operator "
        "its last save, which restores the result. Otherwise reply 'confirm' to play on from "
        "here. When everyone has, the game goes on with fresh dice.",
    )
    carry_on(desk, scribe)


def restore_game(desk: Desk, save: Save, addresses: Mapping[Seat, str]) -> Scribe:
    """Put back one game from the referee's save. Seats go by nickname, or by `addresses`."""
    scribe = _scribe(desk.home, save)
    store, game_id = desk.store, scribe.opening.id
    for seat in addresses:
        check_seat(scribe, seat)
    if stored := store.games.get(game_id):
        present = [line for line, _ in store.games.log(game_id)]
        if present[0] != save.log[0]:
            raise Problem(f"another game has the id '{game_id}'")
        if present[: len(save.log)] == save.log:
            raise Problem("the referee already has all that this save holds")
        if stored.over or (save.log[: len(present)] != present and stored.paused != "restore"):
            raise Problem("play has gone on since this save's history parted from the referee's")
        replaced = referee_save(load_game(desk.home, game_id)).signed(desk.home.key)
        name = f"before-restore-{desk.now:%Y%m%dT%H%M%S%f}-{game_id}.pbem"
        files.write(desk.home.path / name, replaced, private=True)
        store.games.drop_log(game_id)
        store.snapshots.drop(game_id)
    else:
        store.games.add(game_id, scribe.opening.scenario_id)
    for seat in scribe.seats:
        player = _holder(desk, scribe, seat, addresses.get(seat))
        store.seats.fill(game_id, seat, player.id if player else None)
        store.seats.change(game_id, seat, reported=len(scribe.entries) - 1)
    store.offers.remove(game_id)
    if scribe.closing:
        store.games.change(game_id, paused=None)
        if store.series.take(game_id):  # Its next game may have begun, and must not begin twice.
            tell_table(desk, game_id, "This result was restored, and its series stops here.")
        carry_on(desk, scribe)
    else:
        _hold(desk, scribe)
    return scribe


def _scribe(home: Home, save: Save) -> Scribe:
    match = verify(save).match
    if match.opening.referee != public_key(home.key):
        raise Problem("this save was signed by another referee's key")
    closing = match.closing
    lines = [line.secret for line in save.private if isinstance(line, GameSecret)]
    if not (keys := [closing.secret, *closing.reseeds] if closing else lines):
        raise Problem("this save lacks the game's secret; use the referee's own, from saves/")
    private = closing.moves if closing else save.private
    moves = {move.entry: move.line() for move in private if isinstance(move, Move)}
    rows = [(line, moves.get(number)) for number, line in enumerate(save.log)]
    return Scribe.resume(bytes.fromhex("".join(keys)), rows)


def _holder(desk: Desk, scribe: Scribe, seat: Seat, address: str | None) -> Player | None:
    seating, players = scribe.seatings[seat], desk.store.players
    if seating.policy == "bot":
        return None
    player = find_player(players, address) if address else players.named(seating.name)
    # A nickname may have gone to somebody else since, who must not get this seat's secrets.
    if player and (address or player.key == seating.key):
        return player
    raise Problem(f"cannot tell who {seating.name} is; add --seat {seat}=ADDRESS")
