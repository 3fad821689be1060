"""A move is played in the turn that it was written for, and once."""

import json

import pytest

from tests.support.town import Town


@pytest.fixture
def town(tmp_path):
    town = Town(tmp_path)
    town.add("ann", "ben")
    return town


def batches(town):
    return [entry for entry in map(json.loads, town.club.log()) if entry["kind"] == "batch"]


def test_orders_that_would_replace_a_sealed_turn_are_too_late_once_it_has_closed(town):
    decks = ("--option=north=orks", "--option=south=eldar")
    town.start(*decks, scenario="squads/skirmish", seats=("north", "south"))
    (receipt,) = town.play("ann", "advance")["ann"]
    assert "new ones replace yours" in receipt.prose
    town.play("ben", "advance")
    (answer,) = town.reply("ann", "pass", receipt)["ann"]
    assert "too late" in answer.prose
    assert "turn 2" in answer.subject
    assert len(batches(town)) == 2
    town.reply("ann", "pass", answer)
    assert len(batches(town)) == 3


@pytest.mark.parametrize("signs", [False, True])
def test_orders_written_while_waiting_never_become_the_next_turn(tmp_path, signs):
    town = Town(tmp_path)
    town.add("ann")
    town.add("ben", keys=signs)
    (waiting,) = town.start()["ben"]
    town.play("ann", "end")
    orders = town.club.signed(waiting, "end").decode() if signs else "end"
    assert "too late" in town.reply("ben", orders, waiting)["ben"][0].prose
    assert [batch["seat"] for batch in batches(town)] == ["marines"]


def test_a_resignation_and_a_message_are_never_too_late(town):
    (waiting,) = town.start()["ben"]
    town.play("ann", "end")
    assert "Message taken" in town.reply("ben", "say well played", waiting)["ben"][0].subject
    assert "Game over" in town.reply("ben", "resign", waiting)["ann"][0].subject


@pytest.mark.parametrize("answered", ["report", "club mail"])
def test_a_second_copy_with_a_gateways_footer_runs_nothing_again(town, answered):
    town.start("--deadline", "3d")
    if answered == "club mail":
        town.write("ann", "settings")
    mail = bytes(town.draft_reply("ann", "away 5"))
    for copy in (mail, mail + b"\nScanned by the gateway.\n"):
        town.club.deliver(copy)
        town.wait()
    assert "16 days of holiday left" in town.answer("ann", "settings")


def test_a_check_and_a_run_give_one_verdict_on_the_commands_too(town):
    town.start("--deadline", "3d")
    for first in ("check\n", ""):
        (answer,) = town.play("ann", f"{first}away 30\nM1 overwatch\nend")["ann"]
        assert "21 days of holiday left this year, not 30" in answer.prose
    assert list(town.play("ann", "check\naway 3\nend")) == ["ann"]
    assert "21 days of holiday left" in town.answer("ann", "settings")
    assert batches(town) == []


def test_each_board_has_its_own_id_and_each_game_its_own_thread(town):
    first = town.start()["ann"][0]
    mails = town.play("ann", "end")
    town.club(
        "new", "hulk/shakedown", "--id=other", "--seat=marines=ann", "--seat=genestealers=ben"
    )
    reports = [first, mails["ann"][0], mails["ben"][0], town.wait()["ann"][0]]
    ids = [part["Content-ID"] for r in reports for part in r.message.walk() if part["Content-ID"]]
    assert len(set(ids)) == len(ids) >= 4
    assert all(any(f"cid:{cid.strip('<>')}" in r.html for r in reports) for cid in ids)
    roots = [report.message["References"].split()[0] for report in reports]
    assert roots[0] == roots[1] == roots[2] != roots[3]
