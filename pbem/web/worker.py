"""The one thread on which `pbem serve` uses the referee's home."""

import sqlite3
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from pbem.errors import Problem
from pbem.home.config import Config
from pbem.home.paths import CONFIG, STORE
from pbem.hosting.games import stored_game
from pbem.hosting.links import find_seat
from pbem.store.database import Store
from pbem.web.live import DEAD_LINK, OpenHome, Playing, Watching
from pbem.web.routes import Busy, Unwelcome
from pbem.web.session import Session
from pbem.web.thinker import Thinker

ResultT = TypeVar("ResultT")

_PUBLIC_SHARE = 0.25
"""Of the thread's time, for all visitors without a link together."""
_PUBLIC_BURST = 5.0
"""Seconds."""


class Worker(ThreadPoolExecutor):
    def __init__(self, path: Path, clock: Callable[[], float] = time.time) -> None:
        super().__init__(max_workers=1)
        self._path = path
        self._clock = clock
        self._opened: OpenHome | None = None
        self._thinker = Thinker(path)
        self._for_public = False
        self._public_free_at = 0.0
        """When the public will have paid off the time that it has used."""

    def submit(self, fn: Callable[..., ResultT], /, *args: Any, **kwargs: Any) -> Future[ResultT]:
        def timed() -> ResultT:
            self._for_public, start = False, time.thread_time()
            try:
                return fn(*args, **kwargs)
            except (sqlite3.OperationalError, OSError) as error:
                cause = error.strerror if isinstance(error, OSError) else error
                raise Busy(f"the referee cannot use its store just now: {cause}") from None
            finally:
                if self._for_public:
                    owed = (time.thread_time() - start) / _PUBLIC_SHARE
                    self._public_free_at = max(self._public_free_at, self._clock()) + owed

        return super().submit(timed)

    def close(self) -> None:
        self.submit(self._shut).result()
        self.shutdown()
        self._thinker.close()

    def _shut(self) -> None:
        if self._opened:
            self._opened.store.close()
        self._opened = None

    def _open(self) -> OpenHome:
        """Afresh after a restore, which puts another file in the store's place, or an edit."""
        version = (self._path / STORE).stat().st_ino, (self._path / CONFIG).stat().st_mtime_ns
        if not self._opened or self._opened.version != version:
            self._shut()
            try:
                self._opened = OpenHome(self._path, version)
            except Problem:  # Its words are for the operator, who hears them from the next run.
                raise Busy("the referee's home cannot be opened just now") from None
        return self._opened

    def admit_visitor(self) -> tuple[Store, Config]:
        """For somebody with no link. The work in hand counts towards the public's share."""
        opened = self._open()
        if not (opened.home.config.web and opened.home.config.web.public):
            raise Unwelcome("this club's games are not public; players use the link in a report")
        if self._public_free_at - self._clock() > _PUBLIC_BURST / _PUBLIC_SHARE:
            raise Busy("too many people are watching; try again in a few seconds")
        self._for_public = True
        return opened.store, opened.home.config

    def find(self, parts: Mapping[str, str], secret: str, devices: Sequence[str]) -> Session:
        game_id, opened = parts["game"], self._open()
        if held := find_seat(opened.store, game_id, secret, devices):
            return Playing(opened, held, self._clock(), self._thinker)
        if secret:
            raise Unwelcome(DEAD_LINK)
        self.admit_visitor()
        return Watching(opened, stored_game(opened.store, game_id).id)
