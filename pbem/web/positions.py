"""The games that are on somebody's screen, kept in memory so that a click replays nothing."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from pbem.home.paths import Home
from pbem.hosting.games import load_game
from pbem.record.writer import LogWriter

ValueT = TypeVar("ValueT")


class Recent(Generic[ValueT]):
    """A cache that forgets what has gone unused for longest."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._kept: OrderedDict[Hashable, ValueT] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], ValueT]) -> ValueT:
        self._kept[key] = value = self._kept.pop(key) if key in self._kept else make()
        if len(self._kept) > self._most:
            self._kept.popitem(last=False)
        return value

    def forget(self, key: Hashable) -> None:
        self._kept.pop(key, None)


class Positions:
    """The store is the truth: another process may add to a game at any moment."""

    def __init__(self, home: Home, most: int) -> None:
        self._home = home
        self._logs = Recent[LogWriter](most)

    def current(self, game_id: str) -> LogWriter:
        with self._home.store.reading():
            try:
                return self._caught_up(game_id)
            except BaseException:
                self.forget(game_id)
                raise

    def forget(self, game_id: str) -> None:
        self._logs.forget(game_id)

    def _caught_up(self, game_id: str) -> LogWriter:
        games = self._home.store.games
        log = self._logs.get(game_id, lambda: self._load(game_id))
        rows, stored = games.log(game_id, len(log.lines) - 1), games.get(game_id)
        same_history = rows and rows[0][0] == log.lines[-1]
        if same_history and stored and stored.secret == log.secret_keys:
            log.catch_up(rows[1:])
            return log
        self.forget(game_id)
        return self._logs.get(game_id, lambda: self._load(game_id))

    def _load(self, game_id: str) -> LogWriter:
        return load_game(self._home, game_id, self._home.store.games.length(game_id))
