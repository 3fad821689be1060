"""What the referee's mails say is so, and is all that their reader must know."""

import re

import pytest

from tests.support.town import address


def test_full_reports_are_a_setting_apart_from_text_or_html(town):
    town.start()
    town.play("ann", "M2 overwatch")
    assert "== HOW TO REPLY ==" not in town.play("ann", "M3 overwatch")["ann"][0].text
    town.ask("ann", "settings mail full\nsettings mail text")
    (report,) = town.play("ann", "resend")["ann"]
    assert "== HOW TO REPLY ==" in report.text
    assert not report.html
    assert "settings mail full" in town.answer("ann", "settings mail html\nsettings")
    town.ask("ann", "settings mail short")
    (report,) = town.play("ann", "resend")["ann"]
    assert "== HOW TO REPLY ==" not in report.text
    assert report.html


def test_each_mail_that_confirms_a_first_key_says_that_plain_replies_stop(town):
    def key(name):
        return town.club.key(address(name)).with_suffix(".key.pub")

    warning = "Plain replies no longer count as moves"
    assert warning in town.answer("ann", f"key {key('ann').read_text()}")
    town.club("player", "change", "ben", "--key", key("ben"))
    assert warning in town.wait()["ben"][0].prose
    town.club("player", "invite", address("dan"))
    town.wait()
    assert warning in town.reply("dan", f"register dan {key('cat').read_text()}")["dan"][0].prose


@pytest.mark.parametrize(
    ("orders", "in_full"),
    [
        ("M1 goto 7,4", True),
        ("M1 move 6,4\nM2 shoot nearest if able", True),
        ("M1 face north\nall face north", True),
        ("M1 goto 12,4", False),
    ],
)
def test_the_warning_comes_only_when_something_wanted_was_not_done(town, orders, in_full):
    town.start()
    (answer,) = town.play("ann", orders)["ann"]
    assert "Your orders were played" in answer.prose
    assert ("not all in full" not in answer.prose) == in_full


@pytest.mark.parametrize(
    "command", ["help", "settings", "games", "scenarios", "ladder", "nonsense"]
)
def test_no_line_of_a_notice_looks_quoted(town, command):
    (answer,) = town.ask("ann", command)["ann"]
    assert not re.search(r"(?m)^\s*[|>:}#]", answer.text)


def test_a_line_to_copy_can_be_copied_as_it_stands(town):
    (challenge,) = town.ask("ann", "challenge hulk ben id ridge")["ben"]
    assert "[ridge]" in challenge.subject
    (line,) = [line for line in challenge.text.splitlines() if "accept ridge" in line]
    assert "== THE BOARD ==" in town.reply("ben", line)["ben"][0].text
