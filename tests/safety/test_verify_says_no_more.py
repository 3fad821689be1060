"""Saves that a dishonest referee signed, and what `verify`, `show` and `replay` make of them."""

import dataclasses
import json
from random import Random

import pytest

from engine.core.bots import bots_of
from pbem.record.secret import Secret
from pbem.record.signing.keys import public_key
from pbem.record.writer import LogWriter
from tests.support.club import failure, pbem
from tests.support.games import REFEREE, opened, play_on, save_bytes, send, shipped, started

GAMES = [
    "hulk/first-contact",
    "crusade/retrieval",
    "squads/skirmish",
    "armada/sector",
    "spacewar/standard",
    "spacewar/doubles",
    "spacewar/attack",
]
FORGED = "\nReferee: SHA256:forged\n"


@pytest.fixture
def saved(tmp_path):
    def write(log, seat=None):
        (path := tmp_path / "game.pbem").write_bytes(save_bytes(log, seat))
        return path

    return write


def fails_at(path):
    return json.loads(pbem("verify", path, "--json", code=1).stdout)["entry"]


def passing(scenario):
    return started(opened(scenario, deadline=60, timeout="pass"))


def time_out_as(log, bot):
    """The referee plays a seat's turn, and logs it as passed. Returns the entry and the seat."""
    number, seat = len(log.lines), log.to_act[0]
    log._play_bot(seat, "timeout", bot)
    return number, seat


@pytest.mark.parametrize("scenario", GAMES)
def test_the_computer_does_not_resign_for_a_player(scenario, saved):
    log = started(opened(scenario))
    send(log, seat := log.to_act[0], "auto")
    number = len(log.lines)
    log._play_bot(seat, "bot", lambda *_: "resign")
    assert failure("verify", saved(log)).startswith(f"FAILED: entry {number}: it resigns")


@pytest.mark.parametrize("scenario", GAMES)
def test_honest_passes_verify_for_everybody(scenario, saved):
    log, generator = passing(scenario), Random(1)
    for step in range(14):
        if log.to_act and (step < 4 or generator.random() < 0.5):
            log.time_out(log.to_act[-1])
        else:
            play_on(log, 2, seed=step)
    for seat in (None, *log.seats):
        assert pbem("verify", saved(log, seat)).stdout.startswith("OK")
    if not log.closing:
        log.close("operator", [], "enough")
    assert pbem("verify", saved(log)).stdout.startswith("OK")


@pytest.mark.parametrize(
    ("scenario", "orders"),
    [
        ("hulk/first-contact", "M1 goto 7,4\nend"),
        ("crusade/retrieval", None),
        ("armada/sector", None),
        ("spacewar/doubles", "flip 3,3 4,2\nend"),
        ("spacewar/attack", None),
        ("spacewar/standard", "always speed\nend"),
    ],
)
def test_a_passed_turn_that_plays_fails_for_everybody(scenario, orders, saved):
    log = passing(scenario)
    for _ in range(0 if orders else len(log.seats)):
        log.time_out(log.to_act[0])
    bot = (lambda *_: orders) if orders else bots_of(log.game)["tactical"]
    number, _ = time_out_as(log, bot)
    for seat in (None, *log.seats):
        assert fails_at(saved(log, seat)) == number
    assert "should only pass" in failure("verify", saved(log))


def test_a_sealed_pass_that_plays_fails_for_its_seat_and_for_all_once_it_is_opened(saved):
    log = passing("squads/skirmish")
    for seat in log.seats:
        log.time_out(seat)
    number, seat = time_out_as(log, lambda *_: "advance")
    assert fails_at(saved(log, seat)) == number
    assert "sealed choice" in pbem("verify", saved(log)).stdout
    log.time_out(other := log.to_act[0])
    assert [fails_at(saved(log, who)) for who in (None, other)] == [number, number]


def with_forged_lines(value, key=""):
    if isinstance(value, dict):
        return {name: with_forged_lines(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [with_forged_lines(each, key) for each in value]
    return value + FORGED if key in ("title", "briefing", "text") else value


@pytest.mark.parametrize("scenario", GAMES)
def test_no_text_of_a_scenario_adds_a_line(scenario, saved):
    file = dataclasses.replace(
        shipped(scenario), document=with_forged_lines(shipped(scenario).document)
    )
    log = LogWriter.open("test", file, public_key(REFEREE), Secret(bytes(32)))
    path = saved(play_on(started(log), 3), log.seats[0])
    assert "forged" in pbem("verify", path).stdout
    for command in (["verify"], ["show"], ["replay", "--boards"]):
        assert "\nReferee: SHA256:forged" not in pbem(*command, path).output


@pytest.mark.parametrize(
    "field", [{"options": {FORGED: FORGED}}, {"game": FORGED}, {"id": FORGED}, {FORGED: 1}]
)
def test_no_text_of_an_opening_adds_a_line_to_a_failure(field, saved):
    log = opened("hulk/first-contact")
    log.lines[0] = json.dumps(json.loads(log.lines[0]) | field)
    path = saved(started(log))
    for command in ("verify", "show", "replay"):
        assert "entry " in failure(command, path)
