"""Letting the computer write or finish a turn."""

import json

import pytest

from pbem.record.entries import BadEntry
from tests.support.club import ALICE, BOB, failure, pbem
from tests.support.games import check, opened, send, started


def test_auto_finishes_the_turn_in_an_entry_of_its_own_that_both_seats_verify(club):
    reports = club.answer(club.start()[ALICE], "M2 overwatch\nauto")
    own, rest = map(json.loads, club.log()[4:])
    assert (own["by"], own["actions"]) == ("signature", ["M2 overwatch", "auto"])
    assert (rest["by"], rest["seat"], rest["actions"][-1]) == ("bot", "marines", "end")
    assert reports[BOB].subject.startswith("Your move")
    assert "The computer finished your turn" in reports[ALICE].prose
    assert reports[ALICE].save.summary()["entries"] == reports[BOB].save.summary()["entries"] == 6


def test_auto_is_for_ones_own_turn_and_is_the_last_line(club):
    first = club.start()
    assert "it is not your turn" in club.answer(first[BOB], "auto")[BOB].prose
    assert "nothing may follow 'auto'" in club.answer(first[ALICE], "auto\nend")[ALICE].prose


def test_the_referee_cannot_hand_a_seat_to_the_computer_unasked():
    log = started(opened())
    send(log, "ann", "roll")
    log.handed_over = lambda seat: seat == "ann"
    log.play_bots()
    with pytest.raises(BadEntry, match="entry 5: it is vouched for by 'bot'"):
        check(log, "ben")


def test_a_hint_is_repeatable_and_ready_to_send(club):
    first = club.start()
    eml = club.file(first[ALICE].raw, ".eml")
    orders = pbem("hint", eml).stdout
    assert orders == pbem("hint", eml).stdout
    assert orders.splitlines()[-1] == "end"
    assert club.answer(first[ALICE], orders)[BOB].subject.startswith("Your move")
    assert "it is not your turn" in failure("hint", club.file(first[BOB].raw, ".eml"))


def test_auto_plays_one_simultaneous_turn_and_not_the_next():
    log = started(opened())
    send(log, "ann", f"bid {log.table.state.hands['ann'][0]} wary")
    send(log, "ben", "auto")
    log.play_bots()
    assert log.to_act == ("ann", "ben")
