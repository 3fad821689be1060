"""Mail that comes late, twice, or in the wrong order."""

import json
import os
from itertools import permutations

from tests.faults.morning import GAMES, NOW, outcome
from tests.faults.runs import Run
from tests.support.club import ALICE, letter


def moves(logs):
    entries = [(game, json.loads(line)) for game in GAMES for line in logs[game]]
    return sorted((game, e["seat"], e["actions"]) for game, e in entries if e["kind"] == "batch")


def test_moves_of_different_seats_are_each_played_once_in_any_order(morning, tmp_path):
    for number, order in enumerate(permutations(range(3))):
        home = morning.copy(tmp_path / str(number))
        waiting = sorted((home / "mail" / "in" / "new").iterdir(), key=lambda f: f.stat().st_mtime)
        for moment, index in enumerate(order):
            os.utime(waiting[index], (NOW.timestamp() + moment,) * 2)
        assert Run(home, NOW).wait() == (0, "")
        assert moves(outcome(home)[0]) == moves(morning.outcome[0])


def test_a_mail_that_was_overtaken_by_its_senders_next_changes_nothing(club):
    report = club.start()[ALICE]
    slow = letter(ALICE, move_txt=club.signed(report, "M1 goto 6,4"))
    report = club.answer(report, "M1 goto 7,4")[ALICE]
    club.answer(report, "M1 goto 8,4")
    log = club.log()
    (reply,) = club.send(slow)
    assert "not played" in reply.prose
    assert club.log() == log
