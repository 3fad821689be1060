"""A result is one that somebody earned, and a clock says what its player expects."""

import json
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.support.town import Town


@pytest.fixture
def town(tmp_path):
    town = Town(tmp_path)
    town.add("ann", "ben", "cat")
    return town


def shown(town):
    return json.loads(town.club("game", "show", "ridge", "--json").stdout)


def due(town):
    return datetime.fromisoformat(shown(town)["seats"]["marines"]["due"])


def closing(town):
    return json.loads(town.club.log()[-1])


def run_down(town, times=2):
    for _ in range(times):
        town.wait(days=4)


def three_and_one_resigns(town):
    """Returns who must move, and who waits. Cat has resigned."""
    seats = ("--seat=red=ann", "--seat=blue=ben", "--seat=green=cat")
    town.club("new", "spacewar/standard-3", "--id=ridge", "--deadline=3d", *seats)
    town.wait()
    town.play("cat", "resign")
    return sorted(("ann", "ben"), key=lambda name: "Your move" not in town.report(name).subject)


def test_a_resigned_seat_neither_claims_nor_wins(town):
    _, waiting = three_and_one_resigns(town)
    run_down(town)
    assert "you have resigned" in town.play("cat", "claim")["cat"][0].prose
    town.play(waiting, "claim")
    assert closing(town)["winners"] == [{"ann": "red", "ben": "blue"}[waiting]]
    assert town.report("cat").save.summary()["finished"]


def test_a_resigned_seat_blocks_no_draw_and_may_stop_its_reports(town):
    three_and_one_resigns(town)
    town.play("cat", "unwatch ridge")
    town.play("ann", "draw")
    assert "cat" not in town.play("ben", "draw")
    assert closing(town)["by"] == "agreement"


def test_a_game_in_which_everybody_is_late_ends_unrated(town):
    town.start("--deadline=3d", scenario="squads/skirmish", seats=("north", "south"))
    run_down(town)
    assert town.report("ann").save.match.closing.winners == []
    assert "rated" not in town.answer("ann", "ladder squads")


@pytest.mark.parametrize("timeout", ["pass", "bot"])
def test_a_game_that_nobody_plays_ends_early_and_unrated(town, timeout):
    town.start("--deadline=3d", f"--timeout={timeout}", "--grace=0m")
    run_down(town, 5)
    assert "abandoned" in town.report("ann").save.match.result
    assert "rated" not in town.answer("ann", "ladder hulk")


def test_nobody_gets_the_win_of_a_computer_that_took_her_seat(town):
    town.start("--deadline=3d")
    run_down(town)
    town.play("ben", "substitute bot:random for marines")
    assert "has passed to the computer" in town.play("ann", "M1 overwatch")["ann"][0].prose
    town.play("ben", "resign")
    assert closing(town)["winners"] == ["marines"]
    assert "won 1" not in town.answer("ann", "ladder hulk")


def test_who_cannot_be_challenged_steps_aside(town):
    town.start()
    town.play("ben", "resign")
    town.answer("ann", "stop")
    assert "1. ben, supreme commander" in town.answer("ben", "ladder hulk")
    town.club("new", "hulk/shakedown", "--id=next", "--seat=marines=cat", "--seat=genestealers=ben")
    town.wait()
    town.play("ben", "resign")
    town.reply("ann", "start")
    assert "3. ann" in town.answer("ben", "ladder hulk")


def test_the_others_hear_of_a_holiday_and_it_can_be_ended(town):
    town.start("--deadline=3d")
    before = due(town)
    assert "ann is away until" in town.play("ann", "away 14")["ben"][0].prose
    assert "21 days of holiday left" in town.play("ann", "away 0")["ann"][0].prose
    town.play("ann", "away 14")
    town.wait(days=4)
    mails = town.play("ann", "away 0")
    assert "ann is back" in mails["ben"][0].prose
    assert round((due(town) - before).total_seconds() / 86_400) == 4
    assert "not away" in town.play("ann", "away 0")["ann"][0].prose


def test_an_offer_of_a_draw_lapses_with_a_turn_that_times_out(town):
    town.start("--deadline=3d", "--timeout=pass")
    town.play("ben", "draw")
    run_down(town)
    assert "Draw offered" in town.play("ann", "draw")["ann"][0].subject
    assert not shown(town)["finished"]


@pytest.mark.parametrize(
    ("written", "summer"), [("EST", -4), ("PST", -7), ("UTC+2", 2), ("GMT-5", -5), ("bst", 1)]
)
def test_a_time_zone_is_the_one_that_people_mean(town, written, summer):
    town.answer("ann", f"settings timezone {written}")
    zone = json.loads(town.club("player", "show", "ann", "--json").stdout)["timezone"]
    assert ZoneInfo(zone).utcoffset(datetime(2027, 7, 1)).total_seconds() == summer * 3600


@pytest.mark.parametrize("written", ["IST", "GMT", "UTC+5:30"])
def test_a_time_zone_that_may_be_several_gets_a_question(town, written):
    assert "? Nothing has changed" in town.answer("ann", f"settings timezone {written}")


def test_the_wait_for_a_lost_key_stops_the_clocks_and_cannot_be_repeated_to_stall(tmp_path):
    town = Town(tmp_path)
    town.add("ann", "ben", keys=True)
    town.start("--deadline=2d")
    before = due(town)
    town.answer("ann", "key none")
    assert round((due(town) - before).total_seconds() / 86_400) == 3
    town.answer("ann", "key cancel")
    town.answer("ann", "key none")
    assert abs((due(town) - before).total_seconds()) < 600


def test_a_watcher_can_reply_whatever_the_games_id(town):
    game = "thursdaynightgames"
    town.club(
        "new", "hulk/shakedown", "--id", game, "--seat=marines=ann", "--seat=genestealers=ben"
    )
    town.ask("cat", f"watch {game}")
    assert "Please confirm" in town.play("cat", f"unwatch {game}")["cat"][0].subject
    assert "No longer watching" in town.reply("cat", "confirm")["cat"][0].subject
