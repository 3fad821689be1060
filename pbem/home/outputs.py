"""Writing a file where a user says, without destroying one that could not be made again."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from pbem import files
from pbem.errors import Problem
from pbem.text import decode

_KINDS = {
    "a key": r"-----BEGIN [A-Z ]*PRIVATE KEY|---- BEGIN SSH2|PuTTY-User-Key|ssh-\w+ AAAA",
    "a database": r"SQLite format 3",
    "the save that holds a game's secret": r'\{"pbem":"save".*"kind":"referee"',
    "a save": r'\{"pbem":"save"',
    "a backup": r"(?s)PK\x03\x04.{1,40}referee\.sqlite",
}
"""By how each begins. Only its own kind replaces one, and no output is of the first three."""
_OF_A_HOME = re.compile(
    r"pbem\.toml|oauth\.json|\w+\.lock|referee\.(key|sqlite|log)[^/]*"
    r"|(saves|mail|before-restore-[^/]*)/.*"
)


def _kind(data: bytes) -> str | None:
    start = data[:200]
    texts = (start.decode("latin-1"), decode(start).lstrip())
    return next((k for k, mark in _KINDS.items() if any(re.match(mark, t) for t in texts)), None)


def _belongs_to_a_home(path: Path) -> bool:
    for folder in path.parents:
        if os.access(config := folder / "pbem.toml", os.R_OK):
            name = path.relative_to(folder).as_posix()
            named = f'"{name}"'.encode() in config.read_bytes()  # Such as a password file.
            if named or _OF_A_HOME.fullmatch(name):
                return path.exists() or path.parent == folder
    return False


def check_output(path: Path, start: bytes, sources: Iterable[Path] = ()) -> None:
    """Raise unless data that begins with `start`, made from `sources`, may go to `path`."""
    what = None
    if path.is_file():
        with path.open("rb") as file:
            old = _kind(file.read(200))
        if old != _kind(start):
            what = old
        if any(source.exists() and path.samefile(source) for source in sources):
            what = what or "a file that this command reads"
    if _belongs_to_a_home(path.resolve()):
        what = "one of the referee's own files"
    if what:
        raise Problem(f"{path} is {what}, and is not overwritten; choose another name")


def write_output(
    path: Path, data: bytes, *, sources: Iterable[Path] = (), private: bool = False
) -> None:
    check_output(path, data, sources)
    files.write(path, data, private=private)
