"""A bug must lose no move, and buy no second roll."""

import json

import pytest

from tests.support.club import ALICE, BOB, letter


def broken(*_, **__):
    raise ZeroDivisionError("a bug")


@pytest.fixture
def paused(club, monkeypatch):
    """The first reports of a game in which the referee failed after playing Alice's turn."""
    first = club.start()
    club.deliver(letter(ALICE, move_txt=club.signed(first[ALICE], "end")))
    with monkeypatch.context() as patch:
        patch.setattr("pbem.record.writer.LogWriter._log_batch", broken)
        assert "pbem parked show 1" in club.failure("run")
        assert "failed again" in club.failure("parked", "retry", 1)
    assert [mail.subject for mail in club.collect()] == ["The game 'ridge' is paused"] * 2
    return first


def test_no_other_move_runs_in_place_of_the_one_that_broke(club, paused):
    (answer,) = club.answer(paused[ALICE], "M2 overwatch").values()
    assert "paused" in answer.prose
    assert len(club.log()) == 4
    assert "[pauses the game 'ridge']  ZeroDivisionError: a bug" in club("parked", "list").stdout
    assert ALICE in club("parked", "show", 1).stdout


def test_the_same_file_runs_again_once_the_bug_is_mended(club, paused):
    club("parked", "retry", 1)
    assert club.run_by_address()[BOB].subject.startswith("Your move")
    assert "No mail is parked" in club("parked", "list").stdout


def test_a_void_is_logged_spends_the_dice_and_reissues_the_prompt(club, paused):
    club("parked", "void", 1, "--reason", "It cannot be mended.")
    reports = club.run_by_address()
    assert "It cannot be mended." in reports[BOB].prose
    assert reports[BOB].save.summary()["interventions"] == 1
    assert "dice" in json.loads(club.log()[-1])
    assert "older report" in club.answer(paused[ALICE], "end")[ALICE].prose
    assert club.answer(reports[ALICE], "resign")[BOB].save.summary()["finished"]


def test_a_mail_that_breaks_the_reader_is_parked_and_the_run_goes_on(club, monkeypatch):
    from pbem.processor.accept import mail as intake

    first, parse = club.start(), intake.Letter.parse
    monkeypatch.setattr(
        intake.Letter, "parse", lambda raw: (broken if b"odd" in raw[:99] else parse)(raw)
    )
    club.deliver(b"Subject: odd\n\n")
    club.deliver(letter(ALICE, move_txt=club.signed(first[ALICE], "end")))
    assert len(club.run(code=1)) == 2
    assert "pauses" not in club("parked", "list").stdout
