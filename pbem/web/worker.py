"""The one thread on which `pbem serve` uses the referee's home."""

import sqlite3
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path
from typing import ParamSpec, TypeVar

from pbem.errors import Problem
from pbem.home.paths import CONFIG, STORE, Home
from pbem.hosting.links import by_link
from pbem.hosting.notices import Desk
from pbem.text import one_line
from pbem.web.live import DEAD_LINK, Playing, Watching
from pbem.web.positions import Positions, Recent
from pbem.web.routes import Busy, Unwelcome
from pbem.web.session import Session

Arguments = ParamSpec("Arguments")
ResultT = TypeVar("ResultT")

_PUBLIC_SHARE = 0.25
"""Of the thread's time, for all visitors without a link together."""
_PUBLIC_BURST = 5.0
"""Seconds."""


class _Opened:
    """A home, and what has been worked out from it."""

    def __init__(self, path: Path, version: tuple[int, int]) -> None:
        self.home, self.version = Home(path), version
        # Apart, so that visitors cannot push the players' games out.
        self.played, self.watched = Positions(self.home, 100), Positions(self.home, 30)
        self.moments = Recent[str](5000)


class Worker(ThreadPoolExecutor):
    def __init__(self, path: Path, clock: Callable[[], float] = time.time) -> None:
        super().__init__(max_workers=1)
        self._path = path
        self._clock = clock
        self._opened: _Opened | None = None
        self._for_public = False
        self._public_free_at = 0.0
        """When the public will have paid off the time that it has used."""

    def submit(
        self,
        fn: Callable[Arguments, ResultT],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Future[ResultT]:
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

    def _shut(self) -> None:
        if self._opened:
            self._opened.home.store.close()
        self._opened = None

    def _open(self) -> _Opened:
        """Afresh after a restore, which puts another file in the store's place, or an edit."""
        version = (self._path / STORE).stat().st_ino, (self._path / CONFIG).stat().st_mtime_ns
        if not self._opened or self._opened.version != version:
            self._shut()
            try:
                self._opened = _Opened(self._path, version)
            except Problem:  # Its words are for the operator, who hears them from the next run.
                raise Busy("the referee's home cannot be opened just now") from None
        return self._opened

    def _desk(self) -> Desk:
        return Desk(self._open().home, datetime.fromtimestamp(self._clock(), UTC))

    def admit_visitor(self) -> Desk:
        """For somebody with no link. The work in hand counts towards the public's share."""
        desk = self._desk()
        if not (desk.home.config.web and desk.home.config.web.public):
            raise Unwelcome("this club's games are not public; players use the link in a report")
        if self._public_free_at - self._clock() > _PUBLIC_BURST / _PUBLIC_SHARE:
            raise Busy("too many people are watching; try again in a few seconds")
        self._for_public = True
        return desk

    def find(self, parts: Mapping[str, str], secret: str, devices: Sequence[str]) -> Session:
        game_id, opened, desk = parts["game"], self._open(), self._desk()
        if held := by_link(desk.store, game_id, secret, devices):
            return Playing(desk, opened.played, opened.moments, held)
        if secret:
            raise Unwelcome(DEAD_LINK)
        if not self.admit_visitor().store.games.get(game_id):
            raise Problem(f"this referee has no game '{one_line(game_id, 60)}'")
        return Watching(desk, opened.watched, game_id)
