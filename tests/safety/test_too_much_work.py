"""Input that asks too much gets a clear refusal or an answer. `benchmarks.limits` times it."""

import pytest

from engine.core import work
from pbem.web.guards import Allowance
from tests.support import excess
from tests.support.club import ALICE, BOB, failure, pbem
from tests.support.excess import CASES, FAR_JOURNEYS
from tests.support.hosting import WEB, serving
from tests.support.town import Town

TOO_MUCH = "more work than one mail may ask"
WANDERING = "all goto 12,10\n" * 50


@pytest.fixture
def little_work(monkeypatch):
    """The same limit, soon reached."""
    monkeypatch.setattr(work, "MAX_WORK", 5_000)


@pytest.mark.parametrize(
    "words", ["5 million", "490,000", "11 MB", "200 `all goto`", "unclosed", "reply in 45,000"]
)
def test_a_players_mail_is_answered(club, words):
    ((prepare, answer),) = (case for name, case in CASES.items() if words in name)
    pbem(*prepare(club))
    (mail,) = club.collect()
    assert answer in mail.prose


def test_a_mail_of_many_parts_is_held_to_the_limits_of_all_together(club):
    for sender in (excess.STRANGER, ALICE):
        club.deliver(excess.html_parts(sender, "<b>SSH</b>" * 2970, 498))
    (mail,) = club.run()
    assert mail.to == ALICE
    assert "longer than 2,000,000 bytes" in mail.prose


@pytest.mark.parametrize(
    "name", ["A 62 MB save of `{}` lines", "A save with 1.4 million unknown keys"]
)
def test_a_save_of_too_many_values_is_refused(club, name):
    prepare, answer = CASES[name]
    assert answer in failure(*prepare(club))


def test_comments_cannot_fill_a_save_mail_by_mail(club):
    report, padding = club.start()[ALICE], f"#{'é' * 500}\n" * 120
    for way in ("north", "east", "north"):
        report = club.answer(report, f"{padding}M1 face {way}")[ALICE]
        assert "Your orders were played" in report.prose
    report = club.answer(report, f"{padding}end")[ALICE]
    assert "each may now have at most 4,000" in report.prose
    assert "Your orders were played" in club.answer(report, "end")[ALICE].prose


@pytest.mark.usefixtures("little_work")
def test_too_much_before_a_roll_is_refused_by_mail_check_and_pbem_move(club):
    report, log = club.start()[ALICE], club.log()
    for orders in (WANDERING, f"check\n{WANDERING}"):
        assert TOO_MUCH in club.answer(report, orders)[ALICE].prose
    assert club.log() == log
    files = club.file(report.raw, ".eml"), club.file(WANDERING)
    assert TOO_MUCH in failure("move", *files, "--key", club.key(ALICE))


@pytest.mark.usefixtures("little_work")
def test_too_much_at_the_page_is_refused(tmp_path):
    town = Town(tmp_path)
    town.club.configure(WEB)
    report = excess.replying(town.club)
    with serving(town) as site:
        assert TOO_MUCH in str(site.open(report).click(WANDERING))


@pytest.mark.usefixtures("little_work")
def test_too_much_travel_is_refused_in_eldar_attack(club):
    report = excess.start(club, "crusade/retrieval", "eldar", "alien")
    report = club.answer(club.answer(report, "end")[BOB], "end")[ALICE]
    assert TOO_MUCH in club.answer(report, "all leave\n" * 100)[ALICE].prose


def test_too_much_after_a_roll_halts_the_batch_and_the_save_verifies(club, monkeypatch):
    monkeypatch.setattr(work, "MAX_WORK", 30_000)
    answer = club.answer(excess.open_hold(club), f"M1 shoot G1\n{FAR_JOURNEYS}end")[ALICE]
    assert TOO_MUCH in answer.prose
    assert "Your turn is still open" in answer.prose
    assert answer.save.match.entries[-1].actions[0].startswith("M1 shoot")


def test_a_move_from_before_the_limit_still_verifies(club, monkeypatch):
    answer = club.answer(club.start()[ALICE], f"{WANDERING}end")[ALICE]
    monkeypatch.setattr(work, "MAX_WORK", 100)
    assert answer.save.match.entries[-1].actions[-1] == "end"


def test_fifty_seats_may_poll_from_one_address(tmp_path):
    town = Town(tmp_path)
    town.club.configure(WEB)
    report = excess.replying(town.club)
    with serving(town, allowance=Allowance(clock=lambda: now)) as site:
        page, statuses = site.open(report), set()
        for now in range(8):  # noqa: B007 (the clock reads it)
            statuses |= {page.ask("stamp").status for _ in range(50)}
    assert statuses == {200}
