"""Messages, offers and sign-ins at the referee's page."""

import mimetypes
from datetime import timedelta
from urllib.parse import unquote

import pytest

from pbem.cli.operator.operating import open_store
from pbem.club.commands import at_page
from pbem.club.commands.at_page import PageCommand
from pbem.processor.accept.mail import accept_command
from tests.support.club import REFEREE
from tests.support.hosting import WEB, Page, serving
from tests.support.town import Town


@pytest.fixture
def town(tmp_path):
    town = Town(tmp_path, WEB)
    town.add("ann", "ben")
    return town


@pytest.fixture
def site(town):
    with serving(town) as site:
        yield site


def sit_down(town, site, *options):
    town.start_pair(*options)
    pages = [site.open(town.report(name)) for name in ("ann", "ben")]
    assert [page.frame()["mode"] for page in pages] == ["live", "live"]
    return pages


def talk(page):
    return [
        (each["text"].partition("says: ")[2], each["unread"]) for each in page.club()["messages"]
    ]


def make_private(town):
    config = town.club.home / "pbem.toml"
    config.write_text(config.read_text().replace("\npublic = true", "\npublic = false"))


def test_a_message_is_kept_and_is_mailed_unless_it_was_read_at_the_page(town, site):
    ann, ben = sit_down(town, site)
    before = ann.stamp()
    assert "ann" not in town.play("ben", "say now Good luck")
    assert ann.stamp() != before
    assert ann.do("read", str(ann.club()["messages"][0]["id"]))["ok"]
    assert ben.do("say", "Still there?", stamp="long ago")["ok"]
    assert ann.click("auto")["ok"]
    assert talk(ann) == [('"Good luck"', False), ('"Still there?"', True)]
    assert talk(ben) == [('"Good luck"', False), ('"Still there?"', False)]
    assert "messages" not in Page(site, "games/ridge/").club()

    mails = town.wait(hours=1)
    (report,) = mails["ann"]
    assert "Still there?" in report.prose
    assert "Good luck" not in report.prose + mails["ben"][0].prose
    assert "Still there?" not in town.play("ann", "resend")["ann"][0].prose
    assert len(talk(ann)) == 2


def test_a_page_speaks_for_its_own_game_and_has_no_other_command(town, site):
    ann, ben = sit_down(town, site)
    seats = ("--seat=ann=ann@town.test", "--seat=ben=ben@town.test")
    town.club("new", "auction/pair", "--id", "other", *seats)
    for text in ("other is next", "now or never"):
        assert ann.do("say", text)["ok"]
    assert talk(ben) == [('"other is next"', True), ('"now or never"', True)]
    assert ann.do("draw", "other")["frame"]["club"]["drawing"] == ["ann"]
    assert "draw" not in town.rulings("other")
    for what, text, why in (
        ("nickname", "Eve", "cannot 'nickname'"),
        ("decline", "other", "No rematch"),
        ("rematch", "", "not over yet"),
        ("claim", "", "Nobody's time"),
        ("say", " ", "empty"),
        ("say", "x" * 501, "at most 500"),
        ("read", "all", "number of a message"),
    ):
        assert why in ann.do(what, text)["notes"][0]
    for what in (*at_page.WORDS, "read", "sign-out"):
        assert not Page(site, "games/ridge/").do(what, "1")["ok"]


def test_a_draw_and_a_rematch_need_no_mail_and_a_late_link_opens_no_other_game(town, site):
    ann, ben = sit_down(town, site)
    assert ann.do("draw")["ok"]
    assert town.wait() == {}
    assert ("draw" in ann.club()["offers"], ben.club()["drawing"]) == (False, ["ann"])
    assert ben.do("draw")["frame"]["headline"] == "Game over: a draw"
    town.wait()
    assert all(ann.do("say", f"Well played {n}")["ok"] for n in range(11))

    late = site.open(town.report("ann"))
    assert late.do("rematch")["ok"]
    assert "still stands" in ann.do("rematch")["notes"][0]
    assert ben.club()["challenger"] == "ann"
    assert ben.do("decline")["ok"]
    assert ben.do("rematch")["ok"]
    assert ann.do("rematch")["ok"]
    assert [page.follow().frame()["seat"] for page in (ann, ben)] == ["ben", "ann"]
    assert late.follow().ask("frame").status == 403
    assert "has begun" in ann.do("rematch")["notes"][0]

    town.now += timedelta(days=8)
    assert late.club()["offers"] == []
    assert "over 7 days ago" in late.do("say", "Hello")["notes"][0]


def test_the_clock_runs_out_and_the_win_is_claimed(town, site):
    ann, ben = sit_down(town, site, "--deadline", "1d", "--grace", "0m")
    ann.click("auto")
    town.wait(minutes=5)
    town.club("game", "pause", "ridge")
    assert (ann.club()["paused"], ann.club()["offers"]) == (True, ["say"])
    town.club("game", "resume", "ridge")
    town.wait(minutes=5)
    before = ann.stamp()
    assert not ann.club()["clock"]["overdue"]
    town.now += timedelta(days=2)
    assert ann.stamp() != before
    assert "is overdue" in ann.frame()["due"]
    town.wait(), town.wait()
    assert ["claim" in page.club()["offers"] for page in (ann, ben)] == [True, False]
    assert talk(ann) == [], "the mail's advice on what to reply is not for the page"
    assert ann.do("claim")["frame"]["headline"] == "Game over: you win"


def test_a_series_leads_on_until_the_browser_signs_out(town, site):
    ann, ben = sit_down(town, site, "--match")
    other_browser = site.open(town.report("ann"))
    other_browser.frame()
    make_private(town)
    assert ben.click("resign")["frame"]["club"]["ladder"] == "../../ladders/auction"
    second = ann.follow()
    assert (second.frame()["mode"], second.frame()["seat"]) == ("live", "ben")
    (cookie,) = (f"{name}={each.value}" for name, each in ann.cookies.items())
    assert "<b>ann</b>" in site.ask("ladders/auction", cookie=cookie).text
    assert site.ask("", cookie=cookie).status == 403

    assert second.do("sign-out")["ok"]
    first = ann._replace(secret="")
    assert (first.ask("frame").status, second.ask("frame").status) == (403, 403)
    assert site.ask("ladders/auction", cookie=cookie).status == 403
    assert other_browser.follow().frame()["mode"] == "live"


def test_a_dead_link_offers_a_mail_that_brings_a_live_one(town, site):
    ann, _ = sit_down(town, site)
    dead = site.open(town.report("ann"))
    ann.click("auto")
    ways = dead.ask("frame").json["ways"]
    assert list(ways) == ["Ask for a new link by mail", "Watch this game", "All games"]
    address, _, subject = unquote(ways["Ask for a new link by mail"]).partition("?subject=")
    assert address == f"mailto:{REFEREE}"
    (mail,) = town.write("ann", "", subject)["ann"]
    assert site.open(mail).frame()["seat"] == "ann"

    unknown = Page(site, "games/nowhere/")
    assert "no game 'nowhere'" in unknown.ask("frame").json["error"]
    make_private(town)
    assert unknown.ask("frame").json["error"] == Page(site, ann.path).ask("frame").json["error"]


def test_an_unban_mails_a_new_link(town, site):
    ann, _ = sit_down(town, site)
    town.club("player", "ban", "ann")
    town.club("player", "unban", "ann")
    (report,) = town.wait()["ann"]
    assert site.open(report).frame()["seat"] == "ann"
    assert ann.ask("frame").status == 403


def test_a_command_outlasts_a_dead_server_and_a_failure(town, site, monkeypatch):
    ann, ben = sit_down(town, site)
    with open_store(town.club.home) as store:
        command = PageCommand(store.players.named("ann").id, "ridge", "ann", "say", "One")
        accept_command(store, town.now.timestamp(), command)
    town.wait()
    with monkeypatch.context() as patch:
        patch.setitem(at_page._RUN, "say", lambda *_: 1 / 0)
        assert "kept it for the operator" in ann.do("say", "Two")["notes"][0]
    town.club("parked", "retry", 1)
    assert talk(ben) == [('"One"', True), ('"Two"', True)]


def test_messages_outlast_a_restore_and_go_with_a_forgotten_player(town, site, tmp_path):
    ann, ben = sit_down(town, site)
    ann.do("say", "I live at Rose Cottage")
    ben.do("say", "How nice")
    town.club("backup", tmp_path / "backup.zip")
    town.club("restore", tmp_path / "backup.zip")
    town.wait()
    ben = site.open(town.report("ben"))
    assert talk(ben)[:2] == [('"I live at Rose Cottage"', True), ('"How nice"', False)]
    town.club("game", "end", "ridge")
    town.club("player", "forget", "ann")
    assert [text for text, _ in talk(ben) if text] == ['"How nice"']


def test_scripts_are_javascript_whatever_the_machine_says(town):
    mimetypes.add_type("text/plain", ".js")
    mimetypes.add_type("text/plain", ".css")
    with serving(town) as site:
        for path, kind in (
            ("games/a/static/main.js", "javascript"),
            ("static/styles/base.css", "css"),
        ):
            assert site.ask(path).headers["content-type"].startswith(f"text/{kind}")
