"""The computer's turns. Each is thought out between transactions, and the games take turns."""

import time
from collections.abc import Iterator

from pbem.club.results import conclude_if_over
from pbem.errors import Problem
from pbem.hosting.clocks import timed_out
from pbem.hosting.course import advance_game, end_turn, queue_computer
from pbem.hosting.games import LogCache, Overtaken, check_unchanged, is_paused
from pbem.processor.parking import pause_game
from pbem.store.database import Store

MOST_SECONDS = 30


def think(
    store: Store, logs: LogCache, now: float, seconds: float = MOST_SECONDS, only: str = ""
) -> Iterator[Problem]:
    """No turn is begun that is likely to end after `seconds`. The rest wait for the next run."""
    end, slowest = time.monotonic() + seconds, 0.0
    while (start := time.monotonic()) + 2 * slowest < end:
        if not (game_id := next((g for g in store.games.thinking() if only in ("", g)), "")):
            return
        try:
            _play_turn(store, logs, now, game_id)
        except Overtaken:
            continue
        except Exception as error:
            logs.clear()
            yield pause_game(store, now, game_id, "computer player's turn", error)
        slowest = max(slowest, time.monotonic() - start)


def _play_turn(store: Store, logs: LogCache, now: float, game_id: str) -> None:
    log = logs.get(game_id)
    length, paused, late = len(log.lines), is_paused(store, game_id), timed_out(store, log)
    if late and not paused:
        log.time_out(late)
    elif log.computer_seat and not paused:
        log.play_computer_turn()
    with store.transaction():
        check_unchanged(store, game_id, length)
        # Another process may have played the turn, and told everybody, since the queue was read.
        if is_paused(store, game_id) or len(log.lines) == length:
            queue_computer(store, log)
            return
        if late:
            end_turn(store, now, game_id, late)
        advance_game(store, now, log)
        conclude_if_over(store, now, log)
