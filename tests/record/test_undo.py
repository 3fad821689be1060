"""What `undo` may cross, whatever the referee says."""

import pytest

from engine.core.notes import Refused
from pbem.record.entries import BadEntry
from pbem.record.snapshot import resume_from, take_snapshot
from tests.support.games import check, opened, send, started

SEATS = (None, "marines", "genestealers")


def hulk():
    return started(opened("hulk/first-contact"))


def test_an_undo_is_an_entry_that_every_save_verifies():
    log = hulk()
    before = log.state_hash()
    send(log, "marines", "M1 move 6,4")
    send(log, "marines", "M1 overwatch")
    send(log, "marines", "undo\nundo")
    assert log.entries[-1].actions == ["undo", "undo"]
    assert [check(log, seat).match.state_hash() for seat in SEATS] == [before] * 3
    assert log.events_after(3) == []


@pytest.mark.parametrize("orders", ["M1 shoot door", "end"])
def test_a_referee_that_takes_back_a_roll_or_a_turn_is_caught_by_everybody(orders):
    log = hulk()
    before = log.game.copy(log.table.state)
    send(log, "marines", orders)
    log.table.earlier.append(("marines", before))
    send(log, "marines", "undo")
    for seat in SEATS:
        with pytest.raises(BadEntry, match="nothing to take back"):
            check(log, seat)


def test_a_sealed_choice_is_replaced_and_never_taken_back():
    log = started(opened())
    send(log, "ann", f"bid {log.table.state.hands['ann'][0]} wary")
    with pytest.raises(Refused, match="nothing to take back"):
        send(log, "ann", "undo")


def test_a_seat_takes_back_only_its_own():
    log = hulk()
    send(log, "marines", "end")
    send(log, "genestealers", "B1 zone A")
    send(log, "marines", "reroll bold")
    with pytest.raises(Refused, match="nothing to take back"):
        send(log, "genestealers", "undo")


def test_it_works_after_a_snapshot():
    log = hulk()
    snapshot, before = take_snapshot(log), log.state_hash()
    send(log, "marines", "M1 move 6,4")
    resumed = resume_from(snapshot, log.secret_keys, log.rows(0))
    send(resumed, "marines", "undo")
    assert resumed.state_hash() == before


def test_a_signed_move_is_never_run_as_a_careful_one():
    log = hulk()
    append = log._append
    log._append = lambda entry, events: append(entry.model_copy(update={"careful": True}), events)
    send(log, "marines", "M1 move 6,4")
    with pytest.raises(BadEntry, match="run as a plain reply"):
        check(log)
