"""The work that falls due with time, and not with a mail."""

from collections.abc import Iterator

from pbem.club.commands.account import replace_key
from pbem.club.offers import withdraw
from pbem.club.results import conclude_if_over
from pbem.errors import Problem
from pbem.hosting.course import release_held_report
from pbem.hosting.damage import Damaged
from pbem.hosting.deadlines import look_at
from pbem.hosting.games import LogCache, is_paused
from pbem.processor.parking import pause_game
from pbem.store.database import Store


def keep_up(store: Store, logs: LogCache, now: float) -> Iterator[Problem]:
    """What another process has changed since a list was made is left for the next run."""
    for player in store.players.keys_due(now):
        try:
            with store.transaction():
                if store.players.numbered(player.id) == player:
                    replace_key(store, now, player, player.next_key)
        except Damaged as damage:
            yield damage
    for offer in store.offers.expiring(now):
        with store.transaction():
            withdraw(store, now, offer, "nobody took it up in time")
    # Before the clocks, so that none runs out on a player who has not been told.
    for held in store.seats.left_waiting(now):
        try:
            log = logs.get(held.game)
            with store.transaction():
                if store.seats.of(held.game).get(held.seat) == held:
                    release_held_report(store, now, log, held)
        except Exception as error:
            yield pause_game(store, now, held.game, "report", error)
    for clock in store.clocks.waking(now):
        try:
            log = logs.get(clock.game)
            with store.transaction():
                same = store.clocks.of(clock.game).get(clock.seat) == clock
                current = store.games.length(clock.game) == len(log.lines)
                if same and current and not is_paused(store, clock.game):
                    look_at(store, now, log, clock)
                    conclude_if_over(store, now, log)
        except Exception as error:
            logs.clear()
            yield pause_game(store, now, clock.game, "deadline", error)
