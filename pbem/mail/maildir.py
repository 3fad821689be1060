"""The embedded transport: one Maildir to read, and one to write."""

import os
from collections.abc import Iterator
from pathlib import Path

from pbem.files import sync_folder
from pbem.mail.transport import MAX_MESSAGE, Arrival, Marks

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
    return {name.partition(":")[0]: Path(file) for _, name, file in sorted(found)}


def set_up_maildir(path: Path, marks: Marks) -> None:
    """Make the Maildir, or note what it already holds so that it is never touched."""
    make_maildir(path)
    marks.set(_OLDER, list(_waiting(path)))


def maildir_arrivals(path: Path, marks: Marks) -> Iterator[Arrival]:
    """Handled mail moves to a subfolder, so that a run costs no more as the years go by."""
    make_maildir(path)
    older = set(marks.get(_OLDER) or ())
    for key, file in _waiting(path).items():
        if key in older:
            continue
        try:
            with file.open("rb") as stream:
                facts = os.fstat(stream.fileno())
                whole = facts.st_size <= MAX_MESSAGE
                raw = stream.read() if whole else stream.read(65536)
        except FileNotFoundError:
            continue  # A mail program has just renamed it; the next run finds the new name.
        yield Arrival(f"maildir {key}", raw, whole, arrived=facts.st_mtime)
        make_maildir(path / _HANDLED)
        try:
            file.replace(path / _HANDLED / "cur" / key)
        except FileNotFoundError:
            continue


class MaildirSender:
    def __init__(self, path: Path) -> None:
        import mailbox  # Not at the top: a run with no mail would wait for it.

        make_maildir(path)
        self._path = path
        self._maildir = mailbox.Maildir(path)

    def send(self, recipient: str, raw: bytes) -> None:
        self._maildir.add(raw.replace(b"\r\n", b"\n"))
        sync_folder(self._path / "new")  # The outbox is about to forget it.

    def close(self) -> None:
        self._maildir.close()
