"""The whole game in words, and a turn watched again."""

import json
from pathlib import Path

import pytest

from pbem.record.views import view_of
from pbem.web.history import History, Rerun
from pbem.web.story import story
from tests.support.games import opened, play_on, save_bytes, started
from tests.support.launch import Launcher

SAVES = Path(__file__).parents[2] / "saves"


@pytest.fixture
def launcher(tmp_path):
    with Launcher(tmp_path) as launcher:
        yield launcher


def lines(chapters):
    return [line["text"] for chapter in chapters for line in chapter["told"]]


def test_each_click_sends_only_the_open_chapter_and_they_add_up_to_the_game(launcher):
    page = launcher.new("hulk/first-contact", genestealers="tactical")
    told = page.get("story")
    chapters = told["chapters"]
    for order in ("M1 move 6,4", "undo", "M2 overwatch", "end", "end", "M1 face north", "undo"):
        assert page.order(order)["ok"]
        told = page.get(f"story?after={told['settled']}")
        chapters = told["chapters"] if told["whole"] else chapters[:-1] + told["chapters"]
        assert chapters == page.get("story")["chapters"]
    assert [chapter["seat"] for chapter in told["chapters"]] == ["marines"]
    assert "M2 goes on overwatch." in lines(chapters)
    assert "M1 moves to 6,4." not in lines(chapters)
    for unknown in ("4-0000", "99999", "9" * 5000, "-1", "%C2%B2"):
        assert page.get(f"story?after={unknown}")["chapters"] == chapters


@pytest.mark.parametrize(
    "scenario",
    ["hulk/first-contact", "crusade/retrieval", "squads/skirmish", "armada/sector",
     "spacewar/attack", "spacewar/standard"],
)  # fmt: skip
def test_the_story_and_a_rerun_hold_only_what_the_seats_own_save_does(scenario):
    log = play_on(started(opened(scenario)), 6)
    for seat in (*log.seats, None):
        save = save_bytes(log, seat)
        history = History(save)
        assert story(log, view_of(log, seat), "") == story(
            history.match, history.steps[-1].view, ""
        )
        rerun = Rerun(save, log.entries[-2].n, log.entries[-1].n)
        assert rerun.steps[-1].view.known == view_of(log, seat).known
        assert (
            rerun.step(len(rerun.steps) - 1)["facts"]
            == (history.step(len(history.steps) - 1)["facts"])
        )


def test_the_enemys_turn_is_shown_again_a_sentence_at_a_time(launcher):
    page = launcher.new("hulk/shakedown", genestealers="tactical")
    page.order("end")
    turn = page.get("story")["chapters"][-1]
    path = f"rerun/{turn['first']}-{turn['last']}"
    before, *steps = (page.get(f"{path}/{n}") for n in range(len(page.get(path)["steps"])))
    assert (turn["seat"], before["label"], before["told"]) == ("genestealers", "Before", [])
    assert len(steps) > 2
    assert lines(steps) == lines([turn])
    assert "holds" not in json.dumps(steps)


@pytest.mark.parametrize("game", ["squads-skirmish", "armada-sector"])
def test_a_finished_replay_names_the_winner_and_shows_both_hands(game):
    for stage, shown in (("finished", True), ("midgame", False)):
        history = History((SAVES / f"{game}-{stage}.pbem").read_bytes())
        *_, step = history.steps[:6]
        zones = step.game.scene(step.view, []).zones
        hands = [zone for zone in zones if zone.title.endswith("hand") and zone.cards]
        assert (len(hands) == 2, " wins. " in history.summary()["ending"]) == (shown, shown)
