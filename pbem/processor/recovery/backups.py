"""A backup: one ZIP file with a home's store, key and configuration, all checked."""

import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from pbem import files
from pbem.errors import Problem
from pbem.files import MB
from pbem.home.outputs import check_output
from pbem.home.paths import CONFIG, KEY, STORE, Home
from pbem.hosting.damage import sound_log
from pbem.record.signing.keys import read_private_key
from pbem.store.database import Store
from pbem.text import one_line

_FORMAT = b"pbem backup 1"
_START = b"PK\x03\x04"
KEPT = (KEY, f"{KEY}.pub", CONFIG)
_DRAFTS = ("restoring-", "backing-up-")
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError, OSError)
"""What zipfile raises for one wrong bit or another."""


def is_backup(path: Path) -> bool:
    """Even a damaged one."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(len(_START)) == _START or zipfile.is_zipfile(file)
    return False


def remove_drafts(folder: Path) -> None:
    """What a backup or a restore left behind when it was killed."""
    for prefix in _DRAFTS:
        for draft in folder.glob(f"{prefix}*/"):
            if draft.is_dir():
                shutil.rmtree(draft)


def back_up(home: Home, store: Store, path: Path) -> None:
    """Safe while cron runs. Passwords and tokens are left out."""
    read_private_key(home.key_file)  # A backup with a damaged key would restore nothing.
    _check_not_anothers(home, path)
    with TemporaryDirectory(prefix="backing-up-", dir=home.path) as name:
        draft = Path(name)
        try:
            for game in store.games.listed(over=True):
                if store.games.checksum(game.id) is None:
                    sound_log(store, game)
                    with store.transaction():
                        store.games.take_checksum(game.id)
            store.copy_to(draft / STORE)
            for kept in KEPT:
                if (home.path / kept).exists():
                    shutil.copyfile(home.path / kept, draft / kept)
            _check(draft)
        except (Problem, sqlite3.DatabaseError) as error:
            raise Problem(f"no backup was written; the store failed a check: {error}") from None
        with zipfile.ZipFile(draft / "zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.comment = _FORMAT
            for kept in (STORE, *KEPT):
                if (draft / kept).exists():
                    archive.write(draft / kept, kept)
        data = (draft / "zip").read_bytes()
    check_output(path, data)
    files.write(path, data, private=True)


def _check_not_anothers(home: Home, path: Path) -> None:
    if path.is_file():
        with suppress(*_FAULTS), _opened(path) as archive:
            if archive.read(KEY).split() != (home.path / KEY).read_bytes().split():
                raise Problem(f"{path} is another referee's backup; choose another name")


def _check(folder: Path) -> None:
    read_private_key(folder / KEY)
    with Store(Home(folder).store_file) as store:
        store.salvage.check()
        for game in store.games.listed(over=True):
            sound_log(store, game)


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    with path.open("rb") as file:
        # zipfile reads the whole directory first, so its size is looked at here, in the end record.
        file.seek(max(0, path.stat().st_size - len(_FORMAT) - 22))
        end = file.read()
        if not end.endswith(_FORMAT) or int.from_bytes(end[12:16], "little") > 4096:
            raise ValueError("it does not end as one does")
        with zipfile.ZipFile(file) as archive:
            for member in archive.infolist():
                # No real store is both huge and nearly empty.
                most = max(256 * MB, 100 * path.stat().st_size) if member.filename == STORE else MB
                if member.filename not in (STORE, *KEPT):
                    raise ValueError("it holds a strange file")
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise ValueError("it is packed in a strange way")
                if member.file_size > most:
                    raise ValueError(f"its {member.filename} would be over {most // MB} MB")
            yield archive


def unpack(backup: Path, folder: Path) -> None:
    """Make a checked home of it, in an empty folder."""
    try:
        with _opened(backup) as archive:
            if archive.getinfo(STORE).file_size > shutil.disk_usage(folder).free:
                raise Problem(f"there is too little room in {folder.parent} to restore {backup}")
            for name in {STORE, KEY, CONFIG, *archive.namelist()}:
                (folder / name).touch(mode=0o600)
                with archive.open(name) as source, (folder / name).open("wb") as target:
                    shutil.copyfileobj(source, target)
                    files.sync(target)
    except _FAULTS as error:
        cause = one_line(str(error)) or "it is cut short"
        raise Problem(f"{backup} is damaged, or is no backup of pbem's: {cause}") from None
    try:
        _check(folder)
    except (Problem, sqlite3.DatabaseError, UnicodeError) as error:
        cause = str(error).replace(str(folder / "_")[:-1], "its ").partition("; ")[0]
        raise Problem(f"{backup} is damaged, or is from a newer pbem: {cause}") from None
