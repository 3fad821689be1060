"""Stepping through a game, on the page and in a file."""

import re

import pytest
from playwright.sync_api import expect

from pbem.player.draft import Sending
from pbem.player.opening import open_save
from tests.support.club import pbem


@pytest.fixture
def played(table):
    screen = table(solo=0)
    for orders in ("M1 shoot 14,4", "M1 goto 7,4", "end"):
        screen.order(orders)
    return screen


def scrub(board):
    def sergeant_is_at(square):
        expect(board('.replay .spot[data-id="M1"]')).to_have_attribute("data-square", square)

    expect(board(".verdict")).to_contain_text("This save verifies")
    board.page.get_by_role("slider").fill("2")
    sergeant_is_at("7,4")
    board.page.keyboard.press("ArrowLeft")
    sergeant_is_at("5,4")
    expect(board(".replay .die")).to_have_count(2)
    first, second = board(".replay .die").all_inner_texts()
    expect(board(".replay .told")).to_contain_text(f"{first} and {second}")
    board.button("Last step").click()
    expect(board(".replay-label")).to_have_text(re.compile(r"^(\d+) of \1 "))


def test_a_public_save_opens_on_its_replay(played, held, tmp_path, launch, visit):
    path = tmp_path / "public.pbem"
    path.write_bytes(played.game.save_of(None))
    board = visit(launch(open_save(path, Sending(tmp_path / "no.key", False, ""), held)))
    scrub(board)
    board.button("Back").click()
    expect(board("#actions")).to_contain_text("public save")
    board.button("Replay").click()
    expect(board(".replay-label")).to_contain_text("1 of")


def test_the_replay_in_one_file_needs_nothing_else(played, visit, tmp_path):
    path = tmp_path / "replay.html"
    pbem("replay", played.game.file.path, "--html", path)
    board = visit(path.as_uri())
    scrub(board)
    assert board.page.evaluate("performance.getEntriesByType('resource').length") == 0
