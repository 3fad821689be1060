"""`pbem play` with no argument."""

import json
from urllib.parse import urljoin

import pytest

from tests.support.club import pbem
from tests.support.launch import Caller, Launcher


@pytest.fixture
def launcher(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Launcher(tmp_path) as launcher:
        yield launcher


def begin(page, scenario="hulk/shakedown", seat="marines", opponent="tactical"):
    return page.do("begin", json.dumps({"scenario": scenario, "seat": seat, "opponent": opponent}))


def follow(page, answer):
    return Caller(urljoin(page.url, answer["address"]))


def test_a_chosen_game_is_saved_listed_and_resumed(launcher):
    page = launcher.choose()
    begun = begin(page, seat="genestealers", opponent="random")
    frame = follow(page, begun).order("end")["frame"]
    assert (frame["mode"], frame["seat"]) == ("solo", "genestealers")
    assert follow(page, begin(page, opponent="")).get()["curtain"] == "marines"
    assert page.do("resume", "shakedown.pbem")["address"] == begun["address"]
    launcher.close()

    page = launcher.choose()
    saves = {save["name"]: save["about"] for save in page.get()["saves"]}
    assert saves.keys() == {"shakedown.pbem", "shakedown-2.pbem"}
    assert saves["shakedown.pbem"].startswith("Shakedown · In progress")
    resumed = follow(page, page.do("resume", "shakedown.pbem"))
    assert resumed.get() == frame
    resumed.token = "wrong"
    assert resumed.call("frame")[0] == 403


def test_a_bad_choice_says_why_and_leaves_no_file(launcher, tmp_path):
    (tmp_path / "torn.pbem").write_text("half a")
    page = launcher.choose()
    for answer, why in (
        (begin(page, scenario="torn.pbem"), "no scenario"),
        (begin(page, seat="orks"), "no seat"),
        (begin(page, opponent="deep-blue"), "deep-blue"),
        (page.do("begin", "{"), "needs a scenario"),
        (page.do("resume", "../torn.pbem"), "no save"),
        (page.do("resume", "torn.pbem"), "neither a pbem save"),
    ):
        assert not answer["ok"]
        assert why in answer["notes"][0]
    assert [path.name for path in tmp_path.iterdir()] == ["torn.pbem"]
    assert "need a scenario" in pbem("play", "--terminal", code=2).stderr
