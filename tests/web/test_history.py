"""A save step by step, and the files that are made of it."""

import gzip
import json
import re
from base64 import b64decode, b64encode
from hashlib import sha256
from pathlib import Path

import pytest
from PIL import Image

from pbem.errors import Problem
from pbem.record.save import Save
from pbem.record.signing.keys import public_key
from pbem.web.export import replay_page, slide
from pbem.web.frames import position
from pbem.web.history import History
from tests.support.club import failure, pbem
from tests.support.games import REFEREE, key_of, opened, play_on, save_bytes, started

SAVES = Path(__file__).parents[2] / "saves"
HOSTILE = "</title></script><b>"


@pytest.fixture(scope="module")
def game():
    """With the first seat's position as it stood at each step."""
    log = opened("hulk/first-contact")
    for seat, name in zip(log.seats, (HOSTILE, "Bob"), strict=True):
        log.seat(seat, name, "signed", public_key(key_of(seat)))
    log.start()
    seen = {}
    for batches in (0, 1, 1, 1, 1):
        play_on(log, batches)
        view = log.table.view("genestealers")
        seen[log.entries[-1].n] = position(log.game, view, log.events[-1])
    return log, seen


@pytest.fixture(scope="module")
def save(game):
    return save_bytes(game[0], "genestealers")


def entries(history):
    return [step["entry"] for step in history.summary()["steps"]]


def changed(save, entry):
    """With an entry that claims another position."""
    parsed = Save.parse(save)
    parsed.log[entry] = re.sub(r'(?<="state":")\w{8}', "0" * 8, parsed.log[entry])
    return parsed


def test_each_step_is_what_the_seat_saw_at_the_time(game, save):
    history = History(save)
    assert entries(history) == list(game[1])
    for n, (entry, seen) in enumerate(game[1].items()):
        assert history.step(n) == {"entry": entry, "label": history.steps[n].label, **seen}
    assert history.summary()["verification"]["ok"]
    assert history.summary()["steps"][0]["label"] == "Set-up"


def test_another_seat_does_not_see_what_the_blips_are(game, save):
    value = re.compile(r"B\d+ blip \(\d\)")
    assert value.search(History(save).step(4)["svg"])
    for seat in ("marines", None):
        svg = History(save_bytes(game[0], seat)).step(4)["svg"]
        assert "B1 blip" in svg
        assert not value.search(svg)


def test_a_finished_game_is_shown_with_its_secrets_open():
    history = History((SAVES / "hulk-first-contact-finished.pbem").read_bytes())
    assert history.summary()["seat"] != "genestealers"
    assert "B3 blip (5)" in history.step(11)["svg"]


def test_a_step_has_its_dice_and_the_last_caption_has_the_result():
    history = History((SAVES / "hulk-first-contact-finished.pbem").read_bytes())
    n = next(n for n, step in enumerate(history.steps) if step.game.dice(step.events))
    assert all(1 <= die["face"] <= 6 for die in history.step(n)["dice"])
    assert history.step(n)["dice"]
    words = slide(history, len(history.steps) - 1).words
    assert words.lower().count(history.summary()["result"].lower().rstrip(".")) == 1


def test_an_intervention_is_a_step():
    log = started(opened("hulk/first-contact"))
    log.rule("pause", "The operator paused the game.")
    step = History(save_bytes(log)).step(1)
    assert step["label"] == "Intervention"
    assert step["told"] == [
        {"text": "The operator paused the game.", "heading": False, "notable": True}
    ]


@pytest.mark.parametrize("n", [-1, 5])
def test_a_step_out_of_range_is_refused(save, n):
    with pytest.raises(Problem, match=f"no step {n}: this game has steps 0 to 4"):
        History(save).step(n)


def test_a_save_that_its_referee_signed_falsely_stops_before_the_bad_entry(save):
    history = History(changed(save, 7).signed(REFEREE))
    assert (entries(history), history.summary()["seat"]) == ([3, 4, 5, 6], "genestealers")
    verification = history.summary()["verification"]
    assert not verification["ok"]
    assert "entry 7: " in verification["text"]


def test_a_save_changed_by_hand_shows_the_public_steps_before_the_change(save):
    history = History(changed(save, 5))
    assert (entries(history), history.summary()["seat"]) == ([3, 4], None)
    assert "entry 5: " in history.verdict
    assert "no signature vouches" in history.verdict


def test_a_save_with_no_good_step_is_refused(save):
    with pytest.raises(Problem, match="entry 3: "):
        History(changed(save, 3))


def test_the_page_holds_every_step_and_allows_only_its_own_script_and_style(save):
    history = History(save)
    page = replay_page(history).decode()
    for kind in ("script", "style"):
        (text,) = re.findall(f"<{kind}>(.*?)</{kind}>", page, re.DOTALL)
        assert f"{kind}-src 'sha256-{b64encode(sha256(text.encode()).digest()).decode()}';" in page
    assert "<b>" not in page
    assert "&lt;/title&gt;" in page
    game = json.loads(gzip.decompress(b64decode(re.search('plain">(.*?)<', page)[1])))
    assert game["summary"]["players"][0] == f"{HOSTILE} (marines)"
    assert len(game["steps"]) == 5
    for n, step in enumerate(game["steps"]):
        runs = step.pop("pictures")["svg"]
        svg = "".join("".join(game["elements"][start:end]) for start, end in runs)
        assert {**step, "svg": svg} == history.step(n)


def test_replay_writes_both_files_and_warns_of_a_seats_secrets(tmp_path):
    save, page, gif = (tmp_path / f"game.{kind}" for kind in ("pbem", "html", "gif"))
    save.write_bytes(save_bytes(play_on(started(opened("spacewar/standard")), 1), "red"))
    assert "the secrets of red" in pbem("replay", save, "--html", page, "--gif", gif).stdout
    history = History(save.read_bytes())
    assert page.read_bytes() == replay_page(history)
    with Image.open(gif) as animation:
        assert animation.n_frames == len(history.steps) > 1


def test_replay_of_a_bad_save_writes_the_good_steps_and_fails(save, tmp_path):
    path, page = tmp_path / "bad.pbem", tmp_path / "bad.html"
    path.write_bytes(changed(save, 7).signed(REFEREE))
    result = pbem("replay", path, "--html", page, code=1)
    assert "Wrote 4 steps" in result.stdout
    assert "entry 7: " in result.stderr
    assert page.exists()


def test_replay_does_not_write_over_the_save(save, tmp_path):
    (path := tmp_path / "game.pbem").write_bytes(save)
    assert "must all be different files" in failure("replay", path, "--html", path)
    assert path.read_bytes() == save
