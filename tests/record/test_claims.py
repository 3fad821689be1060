"""Which endings on time a log may hold."""

import pytest

from engine.core.errors import OrderError
from pbem.record.entries import BadEntry
from pbem.record.snapshot import resume_from, take_snapshot
from tests.support.games import check, opened, send, started


def after_a_resignation(scenario="spacewar/standard-3", **terms):
    log = started(opened(scenario, **terms))
    send(log, log.seats[-1], "resign")
    return log


@pytest.mark.parametrize("timeout", ["claim", "pass", "bot"])
def test_any_game_with_a_clock_may_be_abandoned(timeout):
    log = started(opened("hulk/first-contact", deadline=60, timeout=timeout))
    log.close("claim", [], "nobody moved")
    assert check(log).match.closing.winners == []


@pytest.mark.parametrize("winners", [[1], [1, 2]], ids=["today", "0.1.0"])
def test_a_win_on_time_passes_over_a_resigned_seat(winners):
    log = after_a_resignation(deadline=60)
    log.close("claim", [log.seats[n] for n in winners], "time ran out")
    assert check(log).match.resigned == {log.seats[2]}


@pytest.mark.parametrize(
    ("terms", "winners", "cause"),
    [
        ({}, [], "does not allow"),
        ({"deadline": 60, "timeout": "pass"}, [0], "does not allow"),
        ({"deadline": 60}, [0, 1], "did not have to move"),
    ],
)
def test_other_endings_on_time_fail(terms, winners, cause):
    log = after_a_resignation(**terms)
    log.close("claim", [log.seats[n] for n in winners], "time ran out")
    with pytest.raises(BadEntry, match=cause):
        check(log)


def test_a_snapshot_knows_who_resigned_and_that_seat_does_no_more():
    log = after_a_resignation()
    rows = [(line, None) for line in log.lines]
    resumed = resume_from(take_snapshot(log), log.secret_keys, rows)
    assert resumed.resigned == {log.seats[2]}
    with pytest.raises(OrderError):
        send(log, log.seats[2], "end")
