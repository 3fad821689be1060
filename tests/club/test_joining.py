"""Sign-up, proof, and not being a nuisance."""

import re
from urllib.parse import unquote

import pytest

from pbem.club.commands.vocabulary import COMMANDS
from tests.support.club import letter, pbem
from tests.support.town import Town, address

OPEN = '[club]\nsignup = "open"\n'


def test_a_newcomer_has_a_board_after_three_mails(tmp_path):
    town = Town(tmp_path, OPEN)
    town.write("dan", "Hi!\n\nregister Dan\n\nThanks")
    welcome = town.reply("dan", "confirm")["dan"][0]
    suggested = re.search(r"challenge \S+ bot:\w+", welcome.text)[0]
    assert town.reply("dan", suggested)["dan"][0].subject.startswith("Your move")


def test_an_uninvited_stranger_hears_nothing_and_an_invited_one_can_join(town):
    assert town.write("dan", "register Dan") == {}
    invitation = town.ask("ann", "invite dan@town.test")["dan"][0]
    assert "ann invites you" in invitation.prose
    mails = town.reply("dan", "register Dan\nchallenge first-contact bot:random")
    assert sorted(mail.subject[:7] for mail in mails["dan"]) == ["Welcome", "Your mo"]


def test_a_stranger_is_invited_once_and_an_inviter_is_capped(town):
    town.ask("ann", "invite dan@town.test")
    assert list(town.ask("ben", "invite dan@town.test")) == ["ben"]
    town.ask("ann", "invite eve@town.test\ninvite ben@town.test")
    assert "at most 3 new addresses" in town.answer("ann", "invite fay@town.test")
    town.wait(days=31)
    assert "fay" in town.ask("ann", "invite fay@town.test")


def test_forged_sign_ups_bring_a_bystander_one_mail_and_spam_brings_none(tmp_path):
    town = Town(tmp_path, OPEN)
    assert town.write("dan", "Cheap watches") == {}
    assert len(town.write("dan", "register Dan")["dan"]) == 1
    assert town.write("dan", "register Dan") == town.write("dan", "help") == {}
    assert "dan@" not in town.club("player", "list").stdout


@pytest.mark.parametrize("way", ["wrapped", "attached"])
def test_a_public_key_may_be_wrapped_or_attached(tmp_path, way):
    town = Town(tmp_path, OPEN)
    pbem("keygen", "-o", tmp_path / "key")
    key = (tmp_path / "key.pub").read_text()
    if way == "wrapped":
        town.write("dan", "register Dan " + key.replace(" ", "\n"))
    else:
        town.write("dan", "register Dan", key_pub=key.encode())
    assert "must be signed with the key" in town.reply("dan", "confirm")["dan"][0].prose


def test_a_change_waits_for_its_code_which_works_once_and_from_one_address(town):
    question = town.write("ann", "settings timezone Europe/Paris")["ann"][0]
    assert "timezone: UTC" in town.club("player", "show", "ann").stdout
    assert "not yours, or too old" in town.reply("ben", "confirm", question)["ben"][0].prose
    town.reply("ann", "I am out of the office.", question)
    assert "timezone: UTC" in town.club("player", "show", "ann").stdout
    town.reply("ann", "confirm", question)
    assert "timezone: Europe/Paris" in town.club("player", "show", "ann").stdout
    assert "nothing to confirm" in town.reply("ann", "confirm", question)["ann"][0].prose


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("chalenge first-contact", "the nearest is 'challenge SCENARIO"),
        ("away soon", "it is written 'away DAYS'"),
        ("challenge /etc/hostname", "there is no scenario '/etc/hostname'"),
        ("challenge first-contakt", "did you mean 'hulk/first-contact'"),
        ("challenge first-contact benn", "did you mean 'ben'"),
        ("challenge first-contact ann", "only one seat"),
        ("challenge first-contact as orks", "no seat 'orks'"),
        ("challenge first-contact deadline soon", "not a time like 3d"),
        ("challenge first-contact signed-only", "ann has no key"),
        ("settings timezone Europe/Pariss", "did you mean 'europe/paris'"),
        ("register Another", "already registered"),
        ("away 22", "21 days of holiday left"),
    ],
)
def test_one_bad_command_stops_them_all_and_points_to_help(town, line, cause):
    answer = town.answer("ann", f"settings timezone Oslo\n{line}")
    assert cause in answer
    assert "Nothing has changed. help" in answer
    assert "timezone: UTC" in town.club("player", "show", "ann").stdout


def test_what_only_asks_needs_no_code_and_quoting_it_runs_nothing(town):
    answer = town.write("ann", "scenarios\nrules first-contact\ngames\nladder", "Help!")["ann"][0]
    assert all(command.word in answer.text for command in COMMANDS if command.meaning)
    assert "hulk/first-contact" in answer.text
    assert b"overwatch" in answer.files["hulk-rules.txt"]
    assert "holds no command" in town.reply("ann", "What a lot of text")["ann"][0].prose


def test_text_only_mail_has_no_html_and_no_picture(town):
    town.ask("ann", "settings mail text")
    report = town.start()["ann"][0]
    assert report.html == ""
    assert sorted(report.files) == ["orders.txt", "ridge-marines-3.pbem"]


def test_stop_ends_all_mail_until_start(town):
    town.start()
    assert "last mail" in town.answer("ben", "stop")
    assert list(town.play("ann", "end")) == ["ann"]
    assert town.write("ben", "help") == {}
    assert "takes no games" in town.answer("ann", "challenge first-contact ben")
    town.write("ben", "start")
    town.reply("ben", "confirm")
    assert town.reply("ben", "resend")["ben"][0].subject.startswith("Your move")


def test_the_unsubscribe_link_works_from_a_program_at_any_address(town):
    link = town.start()["ben"][0].message["List-Unsubscribe"]
    subject = unquote(re.fullmatch(r"<mailto:referee@club.test\?subject=(.*)>", link)[1])
    town.club.deliver(b"Auto-Submitted: auto-generated\n" + bytes(letter("a@b.test", "", subject)))
    assert list(town.wait()) == ["ben"]
    assert "standing: stopped" in town.club("player", "show", address("ben")).stdout


def test_forged_starts_bring_a_player_who_has_stopped_one_mail_a_day(town):
    town.ask("ann", "stop")
    assert list(town.write("ann", "start")) == ["ann"]
    assert town.write("ann", "start") == {}
    assert town.reply("ann", "confirm")["ann"][0].subject.startswith("Mail is on")
