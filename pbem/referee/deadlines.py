"""What happens as a clock runs down: reminders, a grace period, and then the game's own setting."""

from pbem.durations import when
from pbem.mail.report import who
from pbem.record.entries import Batch
from pbem.record.scribe import Scribe
from pbem.referee.desk import Desk
from pbem.referee.lifecycle import carry_on, decline_draw
from pbem.referee.shelf import load_game
from pbem.referee.timing import grace, running, stop_clock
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
    scribe = load_game(desk.home, clock.game)
    opening, player = scribe.opening, desk.player(clock.game, clock.seat)
    assert player, "only a person has a clock"

    def remind(later: Clock, lead: str, text: str) -> None:
        desk.store.clocks.put(later)
        desk.store.seats.add_news(clock.game, [clock.seat], text)
        desk.report(scribe, clock.seat, lead=lead, owed_since=desk.time)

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
        if all(_absent(scribe, seat) for seat in _people(desk, scribe)):
            scribe.close("claim", [], "nobody has been playing, so the game is abandoned")
        else:
            scribe.time_out(clock.seat)
            decline_draw(desk, clock.game, clock.seat)
        carry_on(desk, scribe)
    else:
        nags = desk.time < clock.due + _NAGS * _NAGGING
        expired = clock._replace(stage=Stage.EXPIRED, wake=desk.time + _NAGGING if nags else None)
        late = {clock.seat, *out_of_time(desk, clock.game)}
        others = [seat for seat in _people(desk, scribe) if seat not in late]
        if not others:  # Computer players need no asking, and if all are late nobody wins.
            desk.store.clocks.put(expired)
            win_on_time(desk, scribe)
            return
        text = "Your time has run out. You can still move, until the win is claimed."
        remind(expired, "Overdue. ", text)
        if clock.stage != Stage.EXPIRED:
            _offer_claim(desk, scribe, clock.seat, others)


def _people(desk: Desk, scribe: Scribe) -> list[str]:
    """The seats that people still play."""
    return [seat for seat in desk.store.seats.of(scribe.opening.id) if seat not in scribe.resigned]


def _absent(scribe: Scribe, seat: str) -> bool:
    last = [scribe.entries[number] for number in scribe.batches[seat][-_MISSED_TURNS:]]
    return sum(isinstance(each, Batch) and each.by == "timeout" for each in last) == _MISSED_TURNS


def _offer_claim(desk: Desk, scribe: Scribe, late: str, others: list[str]) -> None:
    text = (
        f"Time has run out for {who(scribe, late)}. You can wait, reply 'claim' to take the win, "
        f"or reply 'substitute anyone for {late}' to offer that seat to the club."
    )
    desk.store.seats.add_news(scribe.opening.id, others, text)
    for seat in others:
        desk.report(scribe, seat, lead="You may claim the win. ")


def out_of_time(desk: Desk, game_id: str) -> list[str]:
    clocks = desk.store.clocks.of(game_id)
    return [seat for seat, clock in clocks.items() if clock.stage == Stage.EXPIRED]


def win_on_time(desk: Desk, scribe: Scribe) -> None:
    late = out_of_time(desk, scribe.opening.id)
    for seat in late:
        stop_clock(desk, scribe.opening.id, seat)
    winners = [seat for seat in scribe.seats if seat not in {*late, *scribe.resigned}]
    scribe.close("claim", winners, f"time ran out for {' and '.join(late)}")
    carry_on(desk, scribe)
