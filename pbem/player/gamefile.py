"""The one file that holds a game at one table, and that one process at a time may write."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from pbem import files
from pbem.errors import Problem
from pbem.record.save import MAX_SAVE


class InUse(Problem):
    """Another process holds the file."""


class GameFile:
    """Get one from `hold` or `hold_new`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # Replacing a link would leave the game that it leads to behind.
        self._real = path.resolve()
        self.data = self._on_disk()
        """What was last read or written."""

    def _on_disk(self) -> bytes:
        return files.read(self._real, "a save", MAX_SAVE) if self._real.exists() else b""

    def write(self, data: bytes) -> None:
        # No lock reaches another machine that shares the folder, or a copy put in its place.
        if self._on_disk() not in (self.data, b""):
            raise Problem(
                f"something else has changed {self.path}; stop, and run 'pbem play' on it again"
            )
        files.write(self._real, data, private=True)
        self.data = data


@contextmanager
def hold(path: Path) -> Iterator[GameFile]:
    real = path.resolve()
    if not real.parent.is_dir():
        raise Problem(f"cannot write {path}: there is no folder {path.parent}")
    beside = real.with_name(f".{real.name}.lock")
    # A game that is chosen on the page is opened by one thread, and closed by another.
    lock = FileLock(beside, timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise InUse(f"{path} is open in another 'pbem play'; use that one, or stop it") from None
    except OSError as error:
        raise Problem(f"cannot write {path}: {error.strerror}") from None
    try:
        yield GameFile(path)
    finally:
        with suppress(OSError):
            beside.unlink()
        lock.release()


@contextmanager
def hold_new(path: Path | None, stem: str) -> Iterator[GameFile]:
    """`path`, or else the first free name in the current folder. No file is overwritten."""
    numbered = (Path(f"{stem}-{n}.pbem" if n > 1 else f"{stem}.pbem") for n in count(1))
    for name in [path] if path else numbered:
        if name.exists():
            continue
        with ExitStack() as stack:
            try:
                file = stack.enter_context(hold(name))
            except InUse:
                continue
            if not file.data:
                yield file
                return
    raise Problem(
        f"{path} already exists, and a new game never overwrites a file; choose another name, "
        f"or go on with it by 'pbem play {path}'"
    )
