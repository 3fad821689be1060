"""The embedded transport: one Maildir to read, and one to write."""

import mailbox
import os
import time
from collections.abc import Iterator
from pathlib import Path

from pbem.errors import Problem
from pbem.files import sync_folder
from pbem.text import one_line
from pbem.transport.base import MAX_MESSAGE, SET_UP, Arrival, Marks

_HANDLED = ".handled"
_OLDER = "maildir older"


def make_maildir(path: Path) -> None:
    for part in ("tmp", "new", "cur"):
        (path / part).mkdir(parents=True, exist_ok=True)


def _waiting(path: Path) -> dict[str, Path]:
    """By key, oldest first. An operator's mail program moves what it has shown into cur/."""
    found = []
    for part in ("new", "cur"):
        for entry in os.scandir(path / part):
            try:
                if entry.is_file() and not entry.name.startswith("."):
                    found.append((entry.stat().st_mtime_ns, entry.name, entry.path))
            except FileNotFoundError:
                continue
            except OSError:  # Whoever opens it will say why.
                found.append((0, entry.name, entry.path))
    return {name.partition(":")[0]: Path(file) for _, name, file in sorted(found)}


def set_up_maildir(path: Path, marks: Marks) -> None:
    """Make the Maildir, or note what it already holds so that it is never touched."""
    make_maildir(path)
    marks.set(SET_UP, int(time.time()))
    marks.set(_OLDER, list(_waiting(path)))


def _unhandled(path: Path, marks: Marks) -> dict[str, Path]:
    make_maildir(path)
    older = set(marks.get(_OLDER) or ())
    return {key: file for key, file in _waiting(path).items() if key not in older}


def _read(key: str, file: Path) -> Arrival:
    with file.open("rb") as stream:
        facts = os.fstat(stream.fileno())
        whole = facts.st_size <= MAX_MESSAGE
        raw = stream.read() if whole else stream.read(65536)
    return Arrival(f"maildir {key}", raw, whole, arrived=facts.st_mtime)


def _readable(files: dict[str, Path]) -> Iterator[tuple[Arrival, str]]:
    """Each with its key. Those that cannot be read are named once the others have been."""
    failures = []
    for key, file in files.items():
        try:
            yield _read(key, file), key
        except FileNotFoundError:
            continue  # A mail program has just renamed it; the next run finds the new name.
        except OSError as error:
            failures.append(f"{file} ({error.strerror})")
    if failures:
        listed = one_line(", ".join(failures), 1000)
        raise Problem(f"cannot read the mail {listed}; mend its owner and mode, or remove it")


def check_readable(path: Path, marks: Marks) -> None:
    for _ in _readable(_unhandled(path, marks)):
        pass


def maildir_arrivals(path: Path, marks: Marks) -> Iterator[Arrival]:
    """Handled mail moves to a subfolder, so that a run costs no more as the years go by."""
    try:
        files = _unhandled(path, marks)
    except PermissionError as error:
        raise Problem(f"cannot read {error.filename}: {error.strerror}") from None
    for arrival, key in _readable(files):
        yield arrival
        make_maildir(path / _HANDLED)
        try:
            files[key].replace(path / _HANDLED / "cur" / key)
        except FileNotFoundError:
            continue


class MaildirSender:
    def __init__(self, path: Path) -> None:
        make_maildir(path)
        self._path = path
        self._maildir = mailbox.Maildir(path)

    def send(self, recipient: str, raw: bytes) -> None:
        self._maildir.add(raw.replace(b"\r\n", b"\n"))
        sync_folder(self._path / "new")  # The outbox is about to forget it.

    def close(self) -> None:
        self._maildir.close()
