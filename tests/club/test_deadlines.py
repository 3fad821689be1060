"""Clocks that cost nobody for the referee's own delays."""

import json
import os
from datetime import timedelta
from types import SimpleNamespace

import pytest

from pbem.cli.operator import operating
from pbem.record.entries import BadEntry
from tests.support.games import check, opened, started


def subjects(mails):
    return {name: box[0].subject.partition(".")[0] for name, box in mails.items()}


def run_out(town):
    assert subjects(town.wait(days=3, minutes=5)) == {"ann": "Overdue"}
    return town.wait(days=1, minutes=1)


def record(town, name):
    facts = json.loads(town.club("player", "show", name, "--json").stdout)
    return facts["turns"], facts["late"]


def test_the_win_can_be_claimed_only_when_time_has_run_out(town):
    town.start("--deadline", "3d")
    assert "nobody's time has run out" in town.play("ben", "claim")["ben"][0].prose
    assert subjects(run_out(town)) == {"ann": "Overdue", "ben": "You may claim the win"}
    assert subjects(town.wait(days=3, minutes=1)) == {"ann": "Overdue"}
    assert "your own time" in town.play("ann", "claim")["ann"][0].prose
    closing = town.play("ben", "claim")["ben"][0]
    assert closing.subject.startswith("Game over: you win")
    assert closing.save.summary()["interventions"] == 1
    assert record(town, "ann") == (1, 1)


def test_a_late_move_counts_until_the_claim_and_keeps_the_seat(town):
    town.start("--deadline", "3d")
    run_out(town)
    town.play("ben", "substitute anyone for marines")
    town.play("ann", "end")
    assert "no longer free" in town.answer("cat", "accept ridge")
    assert "nobody's time" in town.play("ben", "claim")["ben"][0].prose
    assert record(town, "ann") == (1, 1)


def test_an_abandoned_seat_can_go_to_anyone_but_the_opponent(town):
    town.start("--deadline", "3d")
    assert "only when its time" in town.play("ben", "substitute cat for marines")["ben"][0].prose
    run_out(town)
    town.play("ben", "substitute anyone for marines")
    assert "has seen the secrets" in town.answer("ben", "accept ridge")
    old = town.report("ann")
    assert town.ask("cat", "accept ridge")["cat"][0].subject.startswith("Your move")
    assert "has passed to cat" in town.reply("ann", "resign", old)["ann"][0].prose
    assert "ann is on rung 2" in town.play("cat", "resign")["ben"][0].prose


def test_a_passed_turn_is_labelled_in_the_log(town):
    town.start("--deadline", "3d", "--timeout", "pass")
    assert run_out(town)["ben"][0].subject.startswith("Your move")
    last = json.loads(town.club.log()[-1])
    assert (last["by"], last["actions"]) == ("timeout", ["end"])


def test_a_time_out_that_the_terms_do_not_allow_fails_verification():
    log = started(opened())
    log.time_out("ann")
    with pytest.raises(BadEntry, match="terms do not allow"):
        check(log)
    log = started(opened())
    log.close("claim", ["ben"], "time ran out")
    with pytest.raises(BadEntry, match="does not allow"):
        check(log)


def test_a_computer_opponent_claims_the_win_itself(town):
    town.ask("ann", "challenge first-contact bot:random")
    assert "computer player 'random' (genestealers) wins" in run_out(town)["ann"][0].subject


def deliver_at(town, message, days):
    town.club.deliver(message)
    (path,) = (town.club.home / "mail" / "in" / "new").iterdir()
    os.utime(path, (town.now.timestamp() + days * 86_400,) * 2)


@pytest.mark.parametrize(("days", "late"), [(2, 0), (4, 1)])
def test_a_move_is_judged_by_when_it_arrived_however_long_the_referee_was_down(town, days, late):
    town.start("--deadline", "3d", "--timeout", "pass")
    deliver_at(town, town.draft_reply("ann", "M2 overwatch\nend"), days)
    assert town.wait(days=20)["ben"][0].subject.startswith("Your move")
    assert record(town, "ann") == (1, late)
    assert town.wait(days=1) == {}


def test_the_wait_for_an_answer_in_mid_turn_is_given_back(town):
    town.start("--deadline", "3d", "--timeout", "pass")
    deliver_at(town, town.draft_reply("ann", "M2 overwach"), days=2)
    assert subjects(town.wait(days=20)) == {"ann": "Not played"}
    assert subjects(town.wait(hours=20)) == {"ann": "Reminder"}
    assert subjects(town.wait(hours=5)) == {"ann": "Overdue"}


def test_a_clock_starts_when_its_report_is_sent(town):
    seats = ("--seat=marines=ann", "--seat=genestealers=ben")
    town.club("new", "hulk/first-contact", "--id", "ridge", *seats, "--deadline", "3d")
    assert [len(box) for box in town.wait(days=10).values()] == [1, 1]
    assert town.wait(days=1) == {}
    assert subjects(town.wait(days=1)) == {"ann": "Reminder"}


def test_downtime_does_not_use_up_the_grace(town):
    town.start("--deadline", "3d", "--timeout", "pass")
    assert subjects(town.wait(days=30)) == {"ann": "Overdue"}
    assert town.wait(hours=23) == {}


def test_nobody_runs_out_of_time_while_the_mailbox_cannot_be_read(town):
    town.start("--deadline", "1h", "--grace", "0m", "--timeout", "pass")
    town.club.configure('[imap]\nhost = "127.0.0.1"\nuser = "a"\npassword_env = "NOT_SET"\n')
    town.club("run", "--now", "2099-01-01", code=1)
    assert len(town.club.log()) == 4


def test_a_turn_that_begins_during_a_holiday_is_timed_from_its_end(town):
    town.start("--deadline", "2d")
    town.ask("ben", "away 2 weeks")
    town.play("ann", "end")
    assert town.wait(days=14) == {}
    assert subjects(town.wait(days=1, hours=1)) == {"ben": "Reminder"}


def test_a_pause_stops_moves_and_the_clock_and_an_extension_adds_to_it(town):
    town.start("--deadline", "2d")
    town.club("game", "pause", "ridge", "--reason", "Moving house.")
    assert "Moving house." in town.wait()["ben"][0].prose
    assert town.wait(days=30) == {}
    assert "is paused" in town.play("ann", "end")["ann"][0].prose
    town.club("game", "resume", "ridge")
    town.club("game", "extend", "ridge", "60d")
    assert "60 days more" in town.wait()["ben"][-1].prose
    assert town.wait(days=25) == {}
    assert town.play("ann", "end")["ben"][0].save.summary()["interventions"] == 3


def test_a_time_out_that_breaks_pauses_its_game_and_no_other(town, monkeypatch):
    town.start("--deadline", "1h", "--grace", "0m", "--timeout", "bot")
    monkeypatch.setattr("pbem.record.writer.play_turn", lambda *_: 1 / 0)
    tomorrow = (town.now + timedelta(days=1)).isoformat()
    assert "'ridge' is paused" in town.club.failure("run", "--now", tomorrow)
    town.wait(days=2)
    assert "paused after a fault" in town.club("status", code=1).stdout


def due(town):
    return town.rulings().partition("due by ")[2].splitlines()[0]


def test_a_mail_before_every_run_does_not_hold_a_clock_still(town):
    town.start("--deadline", "1h", "--grace", "1m")
    for _ in range(8):
        town.deliver_at(town.draft_reply("ann", "check\nend"), town.now.timestamp())
        town.wait(minutes=30)
    assert any("Your time has run out" in mail.prose for mail in town.inboxes["ann"])


def test_handing_a_seat_to_and_fro_gains_no_time(town):
    town.start_pair("--deadline", "3d")
    town.play("ann", "substitute cat")
    town.reply("cat", "accept")
    before = due(town)
    town.wait(days=1)
    town.play("cat", "substitute ann")
    town.reply("ann", "accept")
    assert "ann: ann," in town.rulings()
    assert due(town) == before


def test_a_holiday_says_where_it_comes_too_late(town):
    town.start("--deadline", "1h", "--grace", "1m")
    town.wait(hours=2)
    town.wait(hours=2)
    assert "In 'ridge' your time had already run out" in town.answer("ann", "away 2")


def test_more_time_in_a_pause_is_on_top_of_the_pause(town, monkeypatch):
    monkeypatch.setattr(operating, "time", SimpleNamespace(time=lambda: town.now.timestamp()))
    town.start_pair("--deadline", "3d")
    expected = town.now + timedelta(days=3 + 10 + 1)
    town.club("game", "pause", "ridge")
    town.wait()
    town.wait(days=10)
    town.club("game", "extend", "ridge", "1d")
    town.club("game", "resume", "ridge")
    assert due(town) == f"{expected:%A %d %B, %H:%M} UTC"


def test_players_hear_of_a_deadline_that_failed(town, monkeypatch):
    town.start_pair("--deadline", "1h")
    monkeypatch.setattr("pbem.reports.report.draw_for_phone", lambda *_: 1 / 0)
    mails = town.club.run("--now", (town.now + timedelta(hours=2)).isoformat(), code=1)
    assert [mail.subject for mail in mails] == ["The game 'ridge' is paused"] * 2


def test_a_signed_seat_must_sign_to_give_away_a_late_opponents(keyed):
    keyed.start("--deadline", "1h", "--grace", "1m")
    keyed.wait(hours=2)
    keyed.wait(hours=2)
    assert "signed mail only" in keyed.answer("ben", "substitute bot:random for marines")
