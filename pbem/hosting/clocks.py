"""Starting and stopping the clocks."""

from engine.core.chance import Seat
from pbem.hosting.notices import Desk
from pbem.record.entries import Opening
from pbem.record.writer import LogWriter
from pbem.store.clocks import Clock, Stage
from pbem.store.outbox import DAY

_REMINDERS = (1 / 2, 1 / 8)
"""The share of the deadline that is left at each."""


def grace(opening: Opening) -> int:
    return min((opening.deadline or 0) // 3, DAY) if opening.grace is None else opening.grace


def running(opening: Opening, seat: Seat, due: float, now: float) -> Clock:
    """A clock that wakes for its next reminder, or else when the turn is due."""
    reminders = (due - (opening.deadline or 0) * share for share in _REMINDERS)
    wake = next((moment for moment in reminders if moment > now), due)
    return Clock(opening.id, seat, due, Stage.RUNNING, wake, now)


def set_clocks(desk: Desk, log: LogWriter) -> list[Seat]:
    """Give a clock to just the people whom the game waits on. Returns the seats that got one."""
    clocks, opening, started = desk.store.clocks, log.opening, []
    present = clocks.of(opening.id)
    for seat in log.seats:
        player = desk.player(opening.id, seat)
        if not (player and opening.deadline and seat in log.to_act):
            clocks.remove(opening.id, seat)
        elif seat not in present:
            due = max(desk.time, player.away_until) + opening.deadline
            clocks.put(running(opening, seat, due, desk.time))
            started.append(seat)
    return started


def stop_clock(desk: Desk, game_id: str, seat: Seat) -> None:
    """A seat's turn is over. It goes on its player's record, by when the mail arrived."""
    clock, player = desk.store.clocks.of(game_id).get(seat), desk.player(game_id, seat)
    if clock and player:
        desk.store.players.count_turn(player.id, late=desk.arrived > clock.due)
        desk.store.clocks.remove(game_id, seat)


def owed_for_answer(desk: Desk, opening: Opening, seat: Seat) -> float | None:
    """Since when a seat has waited for an answer in mid-turn, if that wait is to be given back.

    There are limits, or a stream of mails would hold a clock still for ever.
    """
    clock = desk.store.clocks.of(opening.id).get(seat)
    if not clock or clock.stage == Stage.EXPIRED or desk.paused(opening.id):
        return None
    in_time = desk.arrived <= max(clock.due, clock.wake or 0)
    return desk.arrived if in_time and clock.gained < (opening.deadline or 0) else None


def give_back(desk: Desk, game_id: str, paused_at: float) -> None:
    """A pause is over, and has cost nobody any time."""
    for seat, clock in desk.store.clocks.of(game_id).items():
        desk.store.clocks.put(clock._replace(credited=desk.time))
        desk.store.clocks.shift(game_id, seat, max(0, desk.time - max(paused_at, clock.credited)))
