"""Noticing that the store has damaged a game, before anything is built on it or saved from it."""

from contextlib import suppress

from pbem import files
from pbem.errors import Problem
from pbem.home.paths import SAVES
from pbem.record.chain import read_chain
from pbem.record.entries import Batch
from pbem.record.match import line_hash
from pbem.record.save import MAX_SAVE, Save
from pbem.record.secret import Secret
from pbem.record.writer import LogWriter, Row
from pbem.store.database import Store
from pbem.store.games import StoredGame, checksum


class Damaged(Problem):
    def __init__(self, game: str) -> None:
        super().__init__(
            f"the game '{game}' is damaged in the store, and has stopped; mend it with "
            f"'pbem restore saves/{game}.pbem'"
        )
        self.game = game


def sound_log(store: Store, stored: StoredGame) -> list[Row]:
    """A game's rows, or `Damaged`. A game that has a checksum is not replayed."""
    with store.reading():
        rows, expected = store.games.log(stored.id), store.games.checksum(stored.id)
    if expected is None:
        sound = _chained(store, stored, rows) and _replays(stored, rows)
    else:
        sound = checksum(rows) == expected
    keys = [Secret(stored.secret[at : at + 32]) for at in range(0, len(stored.secret), 32)]
    commitments = [key.commitment for key in keys]
    if not (sound and keys and all(any(c in line for line, _ in rows) for c in commitments)):
        raise Damaged(stored.id)
    return rows


def _chained(store: Store, stored: StoredGame, rows: list[Row]) -> bool:
    """Each line vouches for the one before it, and the signed save for the last."""
    lines, saved = [line for line, _ in rows], []
    with suppress(Problem):
        save = Save.parse(
            files.read(store.path.with_name(SAVES) / f"{stored.id}.pbem", "a save", MAX_SAVE)
        )
        read_chain(save)
        saved = save.log
    linked = all(line_hash(lines[n - 1]) in lines[n] for n in range(1, len(lines)))
    return len(lines) > 1 and linked and lines[: len(saved)] == saved[: len(lines)]


def _replays(stored: StoredGame, rows: list[Row]) -> bool:
    log = LogWriter.resume(stored.secret, rows[:1])  # A game that is not installed is no damage.
    try:
        log.catch_up(rows[1:])
    except (Problem, ValueError):
        return False
    for entry in log.entries:
        if isinstance(entry, Batch) and entry.file:
            move = log.moves.get(entry.n)
            if not move or log.file_commitment(move) != entry.file:
                return False
    return True
