"""A story that is too long for a short report."""

import re

import pytest

from engine.core.report import Told
from pbem.inbox.flatten import flatten
from pbem.reports.fitting import _highlights
from pbem.reports.report import DETAILS, Extras, Referee, report, whole_turn
from tests.support.games import REFEREE, opened, send, started


def shortened(scenario, batches):
    """Each later report that lacks some of its story: its words, the story, and its seat."""
    log, since = started(opened(scenario), "replies"), {}
    for _ in range(batches):
        seat = log.to_act[0]
        if seat in since:
            draft = report(log, seat, since[seat], Referee("r@club.test", REFEREE), Extras())
            shown = " ".join(flatten(draft.html).text.split())
            told = log.game.narrate(log.table.view(seat), log.events_after(since[seat]))
            if any(line.text not in shown for line in told):
                yield shown, told, seat
        since[seat] = len(log.lines) - 1
        send(log, seat, "\n".join(whole_turn(log, seat)))


@pytest.mark.parametrize("scenario", ["squads/skirmish", "armada/sector", "crusade/navigator"])
def test_notable_lines_are_kept_within_the_limit(scenario):
    found = [(s, [x.text for x in told if x.notable]) for s, told, _ in shortened(scenario, 12)]
    found = [(shown, notable) for shown, notable in found if notable]
    assert found
    for shown, notable in found:
        assert any(line in shown.partition("in short")[2] for line in notable)
        assert DETAILS in shown and len(shown.split()) <= 500


def test_squads_tells_the_blow_that_killed():
    stories = [shown.partition("in short")[2] for shown, *_ in shortened("squads/skirmish", 12)]
    deaths = [(story.count(" is killed"), story.count(", 0 left")) for story in stories]
    assert any(killed and killed == blows for killed, blows in deaths)


def test_with_too_little_room_the_readers_own_pieces_come_first():
    ids = {"blood-angels": r"\bBA\d", "imperial-fists": r"\bIF\d", "ultramarines": r"\bUM\d"}
    cut = 0
    for shown, told, seat in shortened("crusade/navigator", 14):
        notable = [line.text for line in told if line.notable]
        own = [text for text in notable if seat in ids and re.search(ids[seat], text)]
        if own and any(text not in shown for text in notable):
            cut += 1
            assert own[-1] in shown
    assert cut


def test_the_short_story_tells_how_the_pieces_in_the_summary_fared():
    told = [Told(f"W{n} {'x ' * 8}", notable=True) for n in (1, 2, 3, 4)]
    assert _highlights(told, r"w\d", "You lost W2 at 3,4.", room=10) == [told[1]]


def test_a_long_run_of_rounds_is_counted_whole_and_told_from_the_readers_own_call():
    log = started(opened("spacewar/standard"), "replies")
    send(log, "blue", "always best")
    since, before = len(log.entries) - 1, {s: len(c) for s, c in log.table.state.stacks.items()}
    first_round = log.table.state.round
    send(log, "red", "call speed")
    send(log, "red", "always best")
    draft = report(log, "red", since, Referee("r@club.test", REFEREE), Extras())
    top, _, story = " ".join(flatten(draft.html).text.split()).partition("in short")
    for seat, who in [("red", "You"), ("blue", "Blue")]:
        assert f"{who} lost {before[seat] - len(log.table.state.stacks[seat])} cards." in top
    assert f"Round {first_round}: red calls Speed." in story
    assert "kills blue's" in story and "kills red's" in story
