"""Which endings on time a log may hold."""

import pytest

from engine.core.errors import OrderError
from pbem.record.entries import BadEntry
from pbem.record.snapshot import resume_from, take_snapshot
from tests.support.games import check, opened, send, started


def after_a_resignation(scenario="spacewar/standard-3", **terms):
    scribe = started(opened(scenario, **terms))
    send(scribe, scribe.seats[-1], "resign")
    return scribe


@pytest.mark.parametrize("timeout", ["claim", "pass", "bot"])
def test_any_game_with_a_clock_may_be_abandoned(timeout):
    scribe = started(opened("hulk/first-contact", deadline=60, timeout=timeout))
    scribe.close("claim", [], "nobody moved")
    assert check(scribe).match.closing.winners == []


@pytest.mark.parametrize("winners", [[1], [1, 2]], ids=["today", "0.1.0"])
def test_a_win_on_time_passes_over_a_resigned_seat(winners):
    scribe = after_a_resignation(deadline=60)
    scribe.close("claim", [scribe.seats[n] for n in winners], "time ran out")
    assert check(scribe).match.resigned == {scribe.seats[2]}


@pytest.mark.parametrize(
    ("terms", "winners", "cause"),
    [
        ({}, [], "does not allow"),
        ({"deadline": 60, "timeout": "pass"}, [0], "does not allow"),
        ({"deadline": 60}, [0, 1], "did not have to move"),
    ],
)
def test_other_endings_on_time_fail(terms, winners, cause):
    scribe = after_a_resignation(**terms)
    scribe.close("claim", [scribe.seats[n] for n in winners], "time ran out")
    with pytest.raises(BadEntry, match=cause):
        check(scribe)


def test_a_snapshot_knows_who_resigned_and_that_seat_does_no_more():
    scribe = after_a_resignation()
    rows = [(line, None) for line in scribe.lines]
    resumed = resume_from(take_snapshot(scribe), scribe.secret_keys, rows)
    assert resumed.resigned == {scribe.seats[2]}
    with pytest.raises(OrderError):
        send(scribe, scribe.seats[2], "end")
