"""The work that falls due with time, and not with a mail."""

import sqlite3
import traceback
from collections.abc import Iterator

from pbem.errors import Problem
from pbem.referee.club.account import replace_key
from pbem.referee.club.challenges import withdraw
from pbem.referee.deadlines import look_at
from pbem.referee.desk import Desk
from pbem.store.clocks import Clock
from pbem.text import one_line


def keep_up(desk: Desk) -> Iterator[Problem]:
    store = desk.store
    for player in store.players.keys_due(desk.time):
        with store.transaction():
            replace_key(desk, player, player.next_key)
    for offer in store.offers.expiring(desk.time):
        with store.transaction():
            withdraw(desk, offer, "nobody took it up in time")
    for clock in store.clocks.waking(desk.time):
        yield from _look_at(desk, clock)


def _look_at(desk: Desk, clock: Clock) -> Iterator[Problem]:
    store = desk.store
    try:
        with store.transaction():
            # Another seat's time-out may have moved the game on since the list was made.
            if store.clocks.of(clock.game).get(clock.seat) == clock and not desk.paused(clock.game):
                look_at(desk, clock)
    except (sqlite3.OperationalError, OSError):
        raise
    except Exception as error:
        # Left running, it would fail again on every run, and another move could meet its dice.
        with store.transaction():
            store.games.change(clock.game, paused="fault", paused_at=desk.time)
            desk.announce_pause(
                clock.game,
                f"The referee failed at a deadline in the game '{clock.game}'. The game and its "
                "clock wait for the operator.",
            )
        cause = one_line(traceback.format_exception_only(error)[-1])
        yield Problem(f"the game '{clock.game}' is paused, because its deadline failed: {cause}")
