"""A live game from its first message to its rematch, with no mail."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.support.hosting import WEB, serving
from tests.support.town import Town
from tests.web.browser.axe import serious_findings


@pytest.fixture
def town(tmp_path):
    town = Town(tmp_path, WEB)
    town.add("ann", "ben")
    return town


def choose(board, *labels):
    """A button of the strip, and then one of each dialog that opens."""
    for number, label in enumerate(labels):
        place = "dialog[open]" if number else "#club"
        board.press(board(place).get_by_role("button", name=label))


def forgive_refusals(board):
    """Chromium logs a request that fails, however well the page takes it."""
    board.errors[:] = [error for error in board.errors if not re.search("403|ERR_FAILED", error)]


def test_two_players_talk_draw_and_play_again(town, held, visit):
    town.start_pair("--deadline", "2d")
    site = held.enter_context(serving(town))
    link, ben = (site.open(town.report(name)) for name in ("ann", "ben"))
    root = f"http://127.0.0.1:{site.port}/pbem/"
    ben.do("say", "<b>Good luck</b>")
    ben.do("draw")
    ann = visit(f"{root}{link.path}#{link.secret}", phone=True)
    expect(ann("#club-clock")).to_have_text(re.compile(r"You: \d d \d+ h left"))
    expect(ann("#club-standing")).to_have_text("ben offers a draw")

    choose(ann, "Messages 1 unread")
    expect(ann("#talk-lines")).to_contain_text("<b>Good luck</b>")
    expect(ann("#unread")).to_be_empty()
    ann.page.route("**/api/do", lambda route: (route.fetch(), route.abort()), times=1)
    ann.page.get_by_label("Your message").fill("Thanks")
    ann.page.keyboard.press("Enter")
    expect(ann("#talk-lines .mine")).to_contain_text("Thanks")
    expect(ann.page.get_by_label("Your message"), "the answer was lost").to_have_value("")
    ann.page.keyboard.press("Escape")

    box = ann.button("Accept draw").bounding_box()
    for _ in range(2):
        ann.page.touchscreen.tap(box["x"] + 20, box["y"] + 15)
        ann.page.wait_for_timeout(200)
    expect(ann("dialog[open] h1")).to_have_text("Agree to a draw?")
    assert not ben.frame()["over"]
    ann.press(ann("dialog[open] .danger"))
    expect(ann("#headline")).to_contain_text("a draw")
    expect(ann.page.get_by_role("link", name="Ladder")).to_be_visible()
    ben.do("rematch")
    choose(ann, "Accept rematch", "Accept rematch")
    ann.press(ann.page.get_by_role("link", name="Next game"))
    expect(ann("#headline")).to_have_text("Your move")

    town.now += timedelta(days=3)
    bookmark = ann.page.url
    assert re.fullmatch(r".*/games/ridge-2/\?seat=\w{4}", bookmark)
    ann.page.evaluate("sessionStorage.clear()")
    ann.page.goto(bookmark)
    expect(ann("#club-clock")).to_have_text("You: overdue")

    choose(ann, "More", "Sign out")
    ann.press(ann("dialog[open] .danger"))
    expect(ann.page.get_by_role("link", name="Ask for a new link by mail")).to_be_visible()
    town.club("game", "pause", "ridge-2")
    ann.press(ann.page.get_by_role("link", name="Watch this game"))
    expect(ann("#club-words p")).to_have_text(["You are watching", "Paused"])

    ann.page.goto(f"{root}games/nowhere/")
    expect(ann("#screen")).to_contain_text("no game 'nowhere'")
    asked = []
    ann.page.route("**/api/*", lambda route: (asked.append(route.request.url), route.abort()))
    ann.page.wait_for_timeout(1200)
    assert asked == []
    forgive_refusals(ann)


def test_the_page_the_lobby_and_a_replay_pass_axe(town, held, table, launch, visit):
    town.start("--deadline", "2d")
    site = held.enter_context(serving(town))
    link, ben = (site.open(town.report(name)) for name in ("ann", "ben"))
    root, found = f"http://127.0.0.1:{site.port}/pbem/", {}
    ben.do("say", "Good luck")
    board = visit(f"{root}{link.path}#{link.secret}")
    board.select("M1")
    found["board"] = serious_findings(board.page)
    choose(board, "Messages")
    found["messages"] = serious_findings(board.page)
    board.page.keyboard.press("Escape")
    assert ben.click("resign")["ok"]
    board.page.keyboard.press("r")
    expect(board(".replay-stage svg")).to_be_visible()
    found["replay"] = serious_findings(board.page)
    town.club(
        "new", "auction/pair", "--seat=ann=ann@town.test", "--seat=ben=ben@town.test", "--id=b"
    )
    for path in ("", "ladders/hulk"):
        board.page.goto(root + path)
        found[f"/{path}"] = serious_findings(board.page)
    phone = visit(launch(table("spacewar/standard", solo=0)), phone=True)
    expect(phone("#stage svg")).to_be_visible()
    found["cards on a phone"] = serious_findings(phone.page)
    assert found == {name: [] for name in found}
