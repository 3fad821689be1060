"""What happens as a clock runs down: reminders, a grace period, and then the game's own setting."""

from pbem.hosting.clocks import grace, running, stop_clock
from pbem.hosting.course import advance_game, decline_draw
from pbem.hosting.games import load_game
from pbem.hosting.notices import Desk
from pbem.record.entries import Batch
from pbem.record.writer import LogWriter
from pbem.reports.durations import when
from pbem.reports.report import who
from pbem.store.clocks import Clock, Stage
from pbem.store.outbox import DAY

CONSEQUENCES = {
    "claim": "the others may claim the win",
    "pass": "the turn is passed",
    "bot": "the computer plays the turn",
}
_NAGGING = 3 * DAY
_NAGS = 4
_MISSED_TURNS = 2
"""When every player has missed so many in a row, the next ends the game."""


def look_at(desk: Desk, clock: Clock) -> None:
    """Each step is timed from the one before, so downtime never skips a warning."""
    log = load_game(desk.home, clock.game)
    opening, player = log.opening, desk.player(clock.game, clock.seat)
    assert player, "only a person has a clock"

    def remind(later: Clock, lead: str, text: str) -> None:
        desk.store.clocks.put(later)
        desk.store.seats.add_news(clock.game, [clock.seat], text)
        desk.report(log, clock.seat, lead=lead, owed_since=desk.time)

    if clock.stage == Stage.RUNNING and desk.time < clock.due:
        text = "This is a reminder. If you need longer, reply 'away 3' for three days' holiday."
        wake = running(opening, clock.seat, clock.due, desk.time).wake
        remind(clock._replace(wake=wake), "Reminder. ", text)
    elif clock.stage == Stage.RUNNING and grace(opening):
        last = desk.time + grace(opening)
        text = (
            f"Your turn is overdue. You have until {when(last, player.timezone)}; after that, "
            f"{CONSEQUENCES[opening.timeout]}."
        )
        remind(clock._replace(stage=Stage.GRACE, wake=last), "Overdue. ", text)
    elif opening.timeout != "claim":
        stop_clock(desk, clock.game, clock.seat)
        if all(_absent(log, seat) for seat in _people(desk, log)):
            log.close("claim", [], "nobody has been playing, so the game is abandoned")
        else:
            log.time_out(clock.seat)
            decline_draw(desk, clock.game, clock.seat)
        advance_game(desk, log)
    else:
        nags = desk.time < clock.due + _NAGS * _NAGGING
        expired = clock._replace(stage=Stage.EXPIRED, wake=desk.time + _NAGGING if nags else None)
        late = {clock.seat, *out_of_time(desk, clock.game)}
        others = [seat for seat in _people(desk, log) if seat not in late]
        if not others:  # Computer players need no asking, and if all are late nobody wins.
            desk.store.clocks.put(expired)
            win_on_time(desk, log)
            return
        text = "Your time has run out. You can still move, until the win is claimed."
        remind(expired, "Overdue. ", text)
        if clock.stage != Stage.EXPIRED:
            _offer_claim(desk, log, clock.seat, others)


def _people(desk: Desk, log: LogWriter) -> list[str]:
    """The seats that people still play."""
    return [seat for seat in desk.store.seats.of(log.opening.id) if seat not in log.resigned]


def _absent(log: LogWriter, seat: str) -> bool:
    last = [log.entries[number] for number in log.batches[seat][-_MISSED_TURNS:]]
    return sum(isinstance(each, Batch) and each.by == "timeout" for each in last) == _MISSED_TURNS


def _offer_claim(desk: Desk, log: LogWriter, late: str, others: list[str]) -> None:
    text = (
        f"Time has run out for {who(log, late)}. You can wait, reply 'claim' to take the win, "
        f"or reply 'substitute anyone for {late}' to offer that seat to the club."
    )
    desk.store.seats.add_news(log.opening.id, others, text)
    for seat in others:
        desk.report(log, seat, lead="You may claim the win. ")


def out_of_time(desk: Desk, game_id: str) -> list[str]:
    clocks = desk.store.clocks.of(game_id)
    return [seat for seat, clock in clocks.items() if clock.stage == Stage.EXPIRED]


def win_on_time(desk: Desk, log: LogWriter) -> None:
    late = out_of_time(desk, log.opening.id)
    for seat in late:
        stop_clock(desk, log.opening.id, seat)
    winners = [seat for seat in log.seats if seat not in {*late, *log.resigned}]
    log.close("claim", winners, f"time ran out for {' and '.join(late)}")
    advance_game(desk, log)
