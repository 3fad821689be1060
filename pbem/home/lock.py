"""The lock that lets one run work at a time. The system frees it if its holder dies."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

LOCK = "run.lock"


@contextmanager
def run_lock(home: Path, patience: float = 0) -> Iterator[bool]:
    """Gives whether the lock was had within so many seconds."""
    lock = FileLock(home / LOCK)
    with suppress(Timeout):
        lock.acquire(timeout=patience)
    try:
        yield lock.is_locked
    finally:
        lock.release()
