"""Hot-seat and solo games, over HTTP."""

import errno
import json
import os

import pytest

from pbem.errors import Problem
from pbem.player.saves import verify_save
from tests.support.launch import Launcher

HULK = "hulk/first-contact"


@pytest.fixture
def launcher(tmp_path):
    with Launcher(tmp_path) as launcher:
        yield launcher


def told(frame):
    return " ".join(line["text"] for line in frame["told"])


def test_no_call_gives_a_secret_while_the_curtain_is_down(launcher):
    page = launcher.new(HULK)
    assert page.sit()["seat"] == "marines"
    assert "holds" not in json.dumps(page.get())
    curtain = page.order("end")["frame"]
    assert (curtain["curtain"], curtain["can"], curtain["seat"]) == ("genestealers", ["sit"], None)
    assert not {"svg", "facts", "options"} & curtain.keys()
    assert "B1" in told(curtain)
    assert "holds" not in told(curtain)
    for path in (
        "save",
        "story",
        "history",
        "history/0",
        "rerun/4-4",
        "rerun/4-4/0",
        "aim?piece=B1",
    ):
        status, data = page.call(path)
        assert (status, b"handed over" in data) == (400, True)
    for answer in (page.do("hint"), page.order("B1 zone A"), page.do("sit", "marines")):
        assert (answer["ok"], answer["frame"]) == (False, curtain)
    assert "B1 (holds" in told(page.sit())
    assert page.get("history")["seat"] == "genestealers"


def test_the_download_resumes_the_game(launcher, tmp_path):
    page = launcher.new(HULK, genestealers="random")
    frame = page.order("M1 shoot 14,4")["frame"]
    (copy := tmp_path / "download.pbem").write_bytes(page.get("save"))
    resumed = launcher.open(copy)
    assert resumed.get() == frame
    assert resumed.order("end") == page.order("end")


def test_the_token_of_this_launch_opens_every_call(launcher):
    page = launcher.new(HULK, genestealers="random")
    before = launcher.path.read_bytes()
    click = json.dumps(page.get("stamp") | {"text": "end"})
    for page.token in ("", "wrong", "é"):
        assert [page.call(path)[0] for path in ("frame", "save", "stamp")] == [403] * 3
        assert page.call("orders", click)[0] == 403
    assert launcher.path.read_bytes() == before


def test_an_illegal_or_stale_click_changes_nothing(launcher):
    page = launcher.new(HULK, genestealers="random")
    old = page.get("stamp")
    page.order("M1 forward")
    before = launcher.path.read_bytes()
    illegal, stale = page.order("M1 flame 9,4"), page.post("orders", text="end", **old)
    assert (illegal["ok"], stale["ok"]) == (False, False)
    assert "is not legal" in illegal["notes"][0]
    assert "moved on" in stale["notes"][0]
    assert launcher.path.read_bytes() == before


def test_five_seats_seal_their_turns_one_after_another_to_the_end(launcher):
    page, sat = launcher.new("auction/five"), []
    frame = page.get()
    while not frame["over"]:
        if "curtain" in frame:
            frame = page.sit()
        sat.append(frame["seat"])
        frame = page.order("auto")["frame"]
    assert sat[:6] == ["ann", "ben", "cat", "dan", "eve", "eve"]
    assert (frame["seat"], frame["can"], "curtain" in frame) == (None, ["save"], False)
    assert verify_save(launcher.path).summary()["finished"]
    assert page.order("roll")["notes"] == ["The game is over."]


def test_notes_wait_behind_the_curtain_for_the_seat_that_they_quote(launcher):
    page = launcher.new(HULK)
    page.sit()
    answer = page.order("\nM1 shoot nearest\nend anyway")
    assert answer["ok"]
    assert "nearest" not in json.dumps(answer)
    assert page.sit()["news"] == []
    page.order("auto")
    assert 'Line 2, "M1 shoot nearest"' in page.sit()["news"][0]


def test_a_solo_game_is_saved_as_it_goes_and_resumed(launcher):
    page = launcher.new(HULK, marines="random")
    frame = page.order(page.do("hint")["hint"])["frame"]
    assert (frame["mode"], frame["to_move"]) == ("solo", True)
    assert verify_save(launcher.path).match.batches[frame["seat"]]
    launcher.close()
    page = launcher.open(launcher.path)
    assert page.get() == frame
    assert page.order("resign")["frame"]["over"]
    assert verify_save(launcher.path).summary()["finished"]


def test_a_failed_write_shows_no_die_and_buys_no_other(launcher, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    page = launcher.new(HULK, genestealers="random")
    before, saved = page.get(), launcher.path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        answer = page.order("M1 shoot 14,4")
    assert (answer["ok"], answer["frame"]) == (False, before)
    assert "No space left" in answer["notes"][0]
    assert launcher.path.read_bytes() == saved
    assert page.get("history")["steps"][-1]["label"] == "Set-up"
    rolled = page.order("M1 shoot 14,4")["frame"]
    launcher.close()
    launcher.path.write_bytes(saved)
    assert launcher.open(launcher.path).order("M1 shoot 14,4")["frame"] == rolled
    assert rolled["dice"]


def test_one_process_at_a_time_has_a_game_by_whatever_name(launcher, tmp_path):
    launcher.new(HULK)
    (tmp_path / "link.pbem").symlink_to(launcher.path)
    for path in (launcher.path, tmp_path / "link.pbem"):
        with pytest.raises(Problem, match="open in another 'pbem play'"):
            launcher.open(path)


def test_a_file_that_something_else_has_changed_is_not_overwritten(launcher):
    page = launcher.new(HULK, genestealers="random")
    launcher.path.write_text("a newer copy")
    assert "something else has changed" in page.order("end")["notes"][0]
    assert launcher.path.read_text() == "a newer copy"
