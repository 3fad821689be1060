"""The work that falls due with time, and not with a mail."""

import sqlite3
import traceback
from collections.abc import Callable, Iterator
from functools import partial

from pbem.club.account import replace_key
from pbem.club.offers import withdraw
from pbem.errors import Problem
from pbem.hosting.deadlines import look_at
from pbem.hosting.links import send_held_report
from pbem.hosting.notices import Desk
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
    # Before the clocks, so that none runs out on a player who has not been told.
    for held in store.seats.left_waiting(desk.time):
        yield from _or_pause(desk, held.game, "report", partial(send_held_report, desk, held))
    for clock in store.clocks.waking(desk.time):
        yield from _or_pause(desk, clock.game, "deadline", partial(_look_at, desk, clock))


def _look_at(desk: Desk, clock: Clock) -> None:
    # A move or another seat's time-out may have moved the game on since the list was made.
    if desk.store.clocks.of(clock.game).get(clock.seat) == clock and not desk.paused(clock.game):
        look_at(desk, clock)


def _or_pause(desk: Desk, game: str, what: str, work: Callable[[], None]) -> Iterator[Problem]:
    store = desk.store
    with store.transaction():
        try:
            with store.attempt():
                work()
            return
        except (sqlite3.OperationalError, OSError):
            raise
        except Exception as error:
            cause = one_line(traceback.format_exception_only(error)[-1])
        # Left running, it would fail again on every run, and another move could meet its dice.
        for seat in store.seats.of(game):
            store.seats.change(game, seat, held_at=None, present_until=0)
        if not desk.paused(game):
            store.games.change(game, paused="fault", paused_at=desk.time)
            desk.announce_pause(
                game,
                f"The referee failed at a {what} in the game '{game}'. The game and its clock "
                "wait for the operator.",
            )
    yield Problem(f"the game '{game}' is paused, because its {what} failed: {cause}")
