"""The game so far, as `history` tells it."""

import io

import pytest
from PIL import Image

from pbem.catalog.scenarios import load_scenario
from pbem.record.secret import Secret
from pbem.record.signing.keys import PrivateKey, public_key
from pbem.record.writer import LogWriter
from pbem.reports import history


def played(scenario, turns):
    referee = public_key(PrivateKey.generate())
    log = LogWriter.open("ridge", load_scenario(scenario), referee, Secret(bytes(32)))
    for seat in log.seats:
        log.seat(seat, "tactical", "bot")
    log.start()
    for _ in range(turns):
        log.play_computer_turn()
    return log


@pytest.mark.parametrize("scenario", ["hulk/first-contact", "armada/sector", "squads/skirmish"])
def test_each_turn_is_told_from_what_its_reader_knew_then(scenario):
    log = played(scenario, 5)
    for seat in (*log.seats, None):
        told = history.chapters(log, seat)
        assert told[-1].view.known == log.table.view(seat).known
        assert told[0].view.known == played(scenario, 0).table.view(seat).known
    assert told[-1].view.known.keys() < log.dealer.values.keys()


def test_a_long_game_is_told_whole_in_fewer_chapters_and_frames(monkeypatch):
    log = played("hulk/last-boat", 8)
    monkeypatch.setattr(history, "MOST_CHAPTERS", 4)
    monkeypatch.setattr(history, "MOST_FRAMES", 2)
    told = history.chapters(log, "marines")
    assert len(told) == 4
    assert [event for chapter in told for event in chapter.events] == log.events_after(0)
    gif = history.animation(log.game, told)
    assert Image.open(io.BytesIO(gif)).n_frames == 2
    monkeypatch.setattr(history, "MOST_BYTES", len(gif) - 1)
    assert Image.open(io.BytesIO(history.animation(log.game, told))).n_frames == 1
