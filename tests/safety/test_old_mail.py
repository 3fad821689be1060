"""An old mail gives no power, and nothing is public until the operator says so."""

import json
import re
from urllib.parse import unquote

import pytest

from tests.support.club import letter, pbem
from tests.support.hosting import WEB, serving
from tests.support.town import Town, address


@pytest.fixture
def town(tmp_path):
    town = Town(tmp_path, WEB)
    town.add("ann", "ben")
    town.start()
    return town


def account(town, who="ann"):
    return json.loads(town.club("player", "show", who, "--json").stdout)


@pytest.mark.parametrize("by", ["mail", "page"])
def test_a_link_lasts_until_its_seats_next_move_and_a_signed_in_browser_longer(town, by):
    first = town.report("ann")
    with serving(town) as site:
        hers = site.open(first)
        assert hers.frame()["seat"] == "marines"
        hers.click("M1 overwatch") if by == "page" else town.play("ann", "M1 overwatch")
        his = site.open(first)
        assert his.ask("frame").status == his.ask("save").status == 403
        assert hers.click("M2 overwatch")["ok"]
        assert hers._replace(secret="").frame()["seat"] == "marines"


def test_one_browser_keeps_each_of_two_seats(town):
    with serving(town) as site:
        marines = site.open(town.report("ann"))
        brood = site.open(town.report("ben"))._replace(cookies=marines.cookies)
        for page in (marines, brood, marines):
            assert page.click("end")["ok"]
        assert (marines.frame()["seat"], brood.frame()["seat"]) == ("marines", "genestealers")


@pytest.mark.parametrize("clicked", [False, True])
def test_one_reply_of_revoke_ends_links_browsers_and_codes(town, clicked):
    report, (club_mail,) = town.report("ann"), town.write("ann", "settings")["ann"]
    with serving(town) as site:
        page = site.open(report)
        if clicked:
            page.click("M1 overwatch")
        code = re.search(r'"code":"(\w+)"', page.ask("save").text)[1]
        assert "revoked" in town.reply("ann", "revoke", report)["ann"][-1].subject
        assert page.ask("frame").status == 403
        fresh = town.report("ann")
        assert "Not played" in town.write("ann", "resign", f"[ridge {code}]")["ann"][0].subject
        for mail in (report, club_mail):
            assert "Please confirm" in town.reply("ann", "revoke", mail)["ann"][0].subject
        assert site.open(fresh).click("end")["ok"]


def test_a_player_whose_mail_is_stopped_by_its_link_is_told_the_way_back(town):
    subject = unquote(town.report("ann").message["List-Unsubscribe"]).partition("=")[2].strip(">")
    (notice,) = town.write("bob@elsewhere.test", "", subject)["ann"]
    assert "start" in notice.text
    assert account(town)["standing"] == "stopped"
    assert any("Your move" in mail.subject for mail in town.reply("ann", "start", notice)["ann"])
    town.write("bob@elsewhere.test", "", subject)
    assert account(town)["standing"] == "active"


def test_a_save_and_a_forged_sender_move_no_account(town):
    mails = town.play("ann", "address thief@elsewhere.test")
    assert list(mails) == ["ann"]
    assert "Please confirm" in mails["ann"][0].subject
    (asked,) = town.reply("ann", "confirm")["thief@elsewhere.test"]
    assert account(town)["address"] == address("ann")
    town.reply("thief@elsewhere.test", "confirm", asked)
    assert account(town)["address"] == "thief@elsewhere.test"


def test_a_save_and_a_forged_sender_set_no_key(town):
    public = town.club.key("ben").with_suffix(".key.pub").read_text()
    assert "Please confirm" in town.play("ann", f"key {public}")["ann"][0].subject
    assert account(town)["key"] is None
    town.reply("ann", "confirm")
    assert account(town)["key"]


@pytest.mark.parametrize("command", ["resign ridge", "substitute ridge bot:random", "draw ridge"])
def test_neither_an_old_club_mail_nor_another_games_report_decides_a_game(town, command):
    town.club(
        "new", "hulk/shakedown", "--id=other", "--seat=marines=ann", "--seat=genestealers=ben"
    )
    other, old = town.wait()["ann"][0], town.write("ann", "settings")["ann"][0]
    town.wait(days=1)
    before = town.club.log()
    for mail in (other, old):
        assert "Please confirm" in town.reply("ann", command, mail)["ann"][0].subject
    assert town.club.log() == before


def test_the_operator_mends_an_account_and_both_addresses_hear_of_it(town):
    pbem("keygen", "-o", key := town.club.key("new"))
    changes = ("--address", "a@new.test", "--key", f"{key}.pub", "--name", "Annie")
    town.club("player", "change", "ann", *changes)
    mails = town.wait()
    assert "address has changed" in mails["ann"][0].subject
    assert "operator has changed" in mails["a@new.test"][-1].subject
    town.club.deliver(
        letter("a@new.test", move_txt=town.club.signed(mails["a@new.test"][-2], "end", "new"))
    )
    assert "Annie (marines)" in town.wait()["ben"][0].prose
    town.club("player", "change", "annie", "--key", "none")
    assert account(town, "annie")["key"] is None


def test_nothing_is_public_until_the_operator_says_so(tmp_path):
    town = Town(tmp_path, WEB.replace("public = true", ""))
    town.add("ann", "ben")
    town.start()
    with serving(town) as site:
        for path in ("", "ladders/hulk", "games/ridge/api/frame", "games/ridge/api/save"):
            assert site.ask(path).status == 403


def test_a_made_up_nickname_is_the_first_word_only_and_its_owner_can_change_it(town):
    town.club("player", "add", "jane.doe1984@town.test")
    assert account(town, "jane.doe1984@town.test")["name"] == "jane"
    assert "is taken" in town.answer("jane.doe1984", "nickname Ben")
    town.answer("jane.doe1984", "nickname Calamity")
    assert account(town, "calamity")["address"] == "jane.doe1984@town.test"


def test_a_forgotten_player_leaves_the_ladder(town):
    town.play("ben", "resign")
    town.club("player", "forget", "ann")
    with serving(town) as site:
        ladder = site.ask("ladders/hulk").text
    assert ("ben" in ladder, "ann<" in ladder) == (True, False)


def test_the_form_warns_that_comments_become_public(town):
    assert b"comments too become public" in town.report("ann").files["orders.txt"]


@pytest.mark.parametrize("name", ["\u0430nn", "ann\u3164", "\u0391NN", "\u00e1nn", "AIice", "b0b"])
def test_a_look_alike_nickname_is_refused(town, name):
    assert "look-alike" in town.club.failure("player", "add", "new@town.test", "--name", name)
