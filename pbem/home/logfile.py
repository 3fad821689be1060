"""referee.log: what the referee did. It never holds a subject, an order, a code or a password."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pbem.files import MB
from pbem.text import one_line

LOG = "referee.log"
_LARGEST = 5 * MB


class _Journal(logging.Handler):
    """Opens the file for each line, so that a quiet run does not touch it at all."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%dT%H:%M:%S%z"))

    def emit(self, record: logging.LogRecord) -> None:
        # A log that cannot be written is no reason to stop refereeing.
        with suppress(OSError):
            if self._path.exists() and self._path.stat().st_size > _LARGEST:
                self._path.replace(self._path.with_name(f"{LOG}.1"))
            with open(self._path, "a", encoding="utf-8", opener=_private) as file:
                file.write(one_line(self.format(record), 600) + "\n")


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


@contextmanager
def journal(home: Path) -> Iterator[None]:
    """Only pbem's own loggers are heard: imapclient's would write out whole messages."""
    logger, handler = logging.getLogger("pbem"), _Journal(home / LOG)
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
