"""A clock stands still until its report is sent, whether or not that report has been written."""

from datetime import UTC, datetime, timedelta

import pytest

from pbem.home.paths import Home
from pbem.processor.run import run
from pbem.store.database import MAIL_HELD, Store
from tests.faults.kills import Place, kill_run
from tests.support.club import ALICE, Club, letter

HOUR = 3600
WHOLE_DEADLINE = pytest.approx(24 * HOUR, abs=60)


@pytest.fixture(params=["notify", "send"])
def killed(request, tmp_path):
    """A home and the time at which its run died, having played the Marines' turn."""
    club = Club(tmp_path)
    report = club.start("--deadline", "1d")[ALICE]
    now, aim = datetime.now(UTC) + timedelta(hours=3), Place(request.param, in_transaction=False)
    club.run("--now", now.isoformat())
    club.deliver(letter(ALICE, move_txt=club.signed(report, "end")))
    assert kill_run(club.home, now, aim) == aim
    return Home(club.home), now.timestamp()


def time_left_after_a_run(home, store, now):
    assert run(home, store, now) == []
    return store.clocks.of("ridge")["genestealers"].due - now


def test_a_player_has_the_whole_deadline_when_the_next_run_is_hours_late(killed):
    home, died = killed
    with Store(home.store_file) as store:
        assert time_left_after_a_run(home, store, died + 6 * HOUR) == WHOLE_DEADLINE


def test_a_player_has_the_whole_deadline_when_the_date_is_put_back_and_mail_waits(killed):
    home, died = killed
    with Store(home.store_file) as store:
        store.marks.set(MAIL_HELD, True)
        assert run(home, store, died - 3 * HOUR) == []
        store.marks.set(MAIL_HELD, None)
        assert time_left_after_a_run(home, store, died - 2 * HOUR) == WHOLE_DEADLINE
