"""The tutorial, for a pupil who does only what it says."""

import pytest

from engine.core.errors import ScenarioError
from engine.core.grid import square_name
from engine.core.syntax import order_lines
from pbem.player.game import set_up
from pbem.record.secret import Secret
from pbem.record.signing.movefile import MoveFile
from tests.support.games import shipped

TUTORIAL = shipped("hulk/shakedown")


def begin(seed=1):
    return set_up(TUTORIAL, {"genestealers": "tactical"}, {}, Secret(bytes([seed]) * 32))


def lesson(log):
    return log.game.lesson(log.table.view("marines"), log.events_after(0))


def play(log, text):
    lines, prompt = order_lines(text), log.prompt("marines")
    log.play_previewed(prompt.answer(lines), MoveFile(prompt, lines), None)
    log.play_bots()


def obey(log, taught):
    """Where it says to choose a spot twice, the order is the first that the spot offers."""
    if not taught.spots:
        return "end"
    piece, target = taught.spots
    if " among " in taught.text:
        verb = taught.text.split(" among ")[0].split()[-1]
        return f"{piece} {verb}" if piece == target else f"{piece} {verb} {target}"
    view = log.table.view("marines")
    offered = [*log.game.aim(view, piece).options, *log.game.options(view)]
    aimed = [option for option in offered if option.piece == piece and option.target]
    names = (o.target if isinstance(o.target, str) else square_name(o.target) for o in aimed)
    return aimed[list(names).index(target)].order


@pytest.mark.parametrize("seed", [1, 2, 4])
def test_it_leads_through_every_topic_to_a_win(seed):
    log, titles = begin(seed), []
    while taught := lesson(log):
        titles.append(taught.title)
        assert "command point" in taught.stake
        assert "{" not in taught.text
        play(log, obey(log, taught))
    assert titles[:4] == ["Moving", "Shooting", "Overwatch", "Ending the turn"]
    assert {"Blips", "Doors", "The flamer", "The beacon"} < set(titles)
    assert (titles[-1], log.closing.winners) == ("Done", ["marines"])


def test_it_follows_what_was_done_and_what_was_taken_back():
    log = begin()
    play(log, "M1 move 4,5")
    assert lesson(log).title == "Shooting"
    play(log, "undo")
    assert (lesson(log).title, lesson(log).spots) == ("Moving", ("M1", "4,5"))
    play(log, "end")
    assert lesson(log).title != "Ending the turn"


def test_a_mission_with_hints_alone_shows_them_instead():
    """As does a save of the tutorial from before it had lessons."""
    game = TUTORIAL.game
    document = {key: value for key, value in TUTORIAL.document.items() if key != "lessons"}
    view = begin().table.view("marines")
    view.state.mission = game.read_scenario(document)
    assert game.lesson(view, []).text.startswith("Write one order a line")


def test_a_lesson_aimed_at_a_wall_is_refused():
    step = {"seat": "marines", "title": "Lost", "text": "Go.", "order": "goto", "at": "1,1"}
    with pytest.raises(ScenarioError, match="1,1 is not on the floor"):
        TUTORIAL.game.read_scenario(TUTORIAL.document | {"lessons": [step]})
