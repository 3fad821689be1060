"""The computer's answers to clicks, thought out in another process so that no request waits."""

import logging
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context
from pathlib import Path

from pbem.home.paths import Home
from pbem.hosting.games import LogCache
from pbem.processor.saves import referee_key, write_saves
from pbem.processor.thinking import think
from pbem.store.database import Store

_log = logging.getLogger(__name__)


class Thinker:
    """Whatever it fails to do stays queued in the store, and the next run does it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._pool = ProcessPoolExecutor(1, get_context("spawn"))

    def answer(self, game_id: str, now: float) -> None:
        try:
            self._pool.submit(_think, self._path, game_id, now).add_done_callback(_report)
        except BrokenProcessPool:
            self._pool = ProcessPoolExecutor(1, get_context("spawn"))
            self.answer(game_id, now)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


def _think(path: Path, game_id: str, now: float) -> None:
    home = Home(path)
    with Store(home.store_file) as store:
        failures = [*think(store, LogCache(store), now, only=game_id)]
        failures += write_saves(home, store, referee_key(home, store), now, game_id)
    if failures:
        raise RuntimeError(str(failures[0]))


def _report(done: Future[None]) -> None:
    if not done.cancelled() and (error := done.exception()):
        _log.warning("%s", error)
