"""One pass of the processor. With no mail about, it imports neither the games nor the drawing."""

import logging
from collections.abc import Iterator
from datetime import datetime
from functools import partial

from pbem.errors import Problem, Unreachable
from pbem.home.lock import run_lock
from pbem.home.logfile import journal
from pbem.home.paths import KEY, Home
from pbem.processor.outages import LAST_GOOD_RUN, note_reading, settle_clocks
from pbem.processor.send import send_outbox
from pbem.store.outbox import DAY
from pbem.transport.base import Arrival, MailboxTaken
from pbem.transport.maildir import maildir_arrivals

_log = logging.getLogger(__name__)

LAST_PROBLEM = "last problem"
RESTORED = "restored"
_SAID = "outages said"


def run(home: Home, now: datetime, *, skipped: bool = False) -> list[Problem]:
    """Fetch, play, save, send. A step that fails does not stop the next. Returns what failed.

    With `skipped`, the time since the last run counts on the clocks, however long it is.
    """
    with run_lock(home.path) as locked:
        if not locked:
            return []  # The run that holds it is doing this same work.
        with journal(home.path):
            problems = list(_steps(home, now, skipped))
            _note(home, problems, now)
    return problems


def news(home: Home, problems: list[Problem], now: float) -> list[Problem]:
    """Those worth printing, since cron mails what is printed: an outage as it starts, and daily."""
    if not problems and home.store.marks.get(LAST_PROBLEM):
        return []  # Another run holds the lock, so this one knows nothing new.
    before = home.store.marks.get(_SAID) or {}
    said, fresh = {}, []
    for problem in problems:
        topic = str(problem).partition(": ")[0]  # The server's words may differ each time.
        if isinstance(problem, Unreachable) and topic in before and 0 <= now - before[topic] < DAY:
            said[topic] = before[topic]
        else:
            said[topic] = now
            fresh.append(problem)
    if said != before:
        home.store.marks.set(_SAID, said)
    return fresh


def _steps(home: Home, now: datetime, skipped: bool) -> Iterator[Problem]:
    for step in (partial(_fetch_and_keep_up, skipped=skipped), _save, send_outbox):
        try:
            yield from step(home, now)
        except MailboxTaken as problem:
            yield problem
            return  # Replies to anything that this home sent would go to the other.
        except Problem as problem:
            yield problem


def _note(home: Home, problems: list[Problem], now: datetime) -> None:
    marks, said = home.store.marks, "; ".join(map(str, problems)) or None
    with home.store.transaction():
        if said != marks.get(LAST_PROBLEM):  # An outage is logged once, not on every run.
            _log.warning("%s", said or "all is well again")
            marks.set(LAST_PROBLEM, said)
        if not problems:
            marks.set(LAST_GOOD_RUN, now.timestamp())


def _arrivals(home: Home) -> Iterator[Arrival]:
    if home.config.imap is None:
        return maildir_arrivals(home.mail_in, home.store.marks)
    from pbem.transport.imap import imap_arrivals

    return imap_arrivals(home.config.imap, home.path / KEY, home.store.marks)


def _fetch(home: Home, now: datetime) -> Iterator[Problem]:
    store, time = home.store, now.timestamp()
    for arrival in _arrivals(home):
        from pbem.processor.accept import take_in

        # The mailbox has a clock of its own. The mail came since the last run, whatever that says.
        arrived = min(time, max(arrival.arrived or time, store.marks.get(LAST_GOOD_RUN) or 0))
        old = (arrival.arrived or time) < (store.marks.get(RESTORED) or 0)
        if number := take_in(home, arrival._replace(arrived=arrived), now, before_restore=old):
            yield Problem(f"a mail could not be handled; see 'pbem parked show {number}'")


def _fetch_and_keep_up(home: Home, now: datetime, *, skipped: bool) -> Iterator[Problem]:
    """One step, so that nobody runs out of time while their move may lie unfetched."""
    store, time = home.store, now.timestamp()
    believable = settle_clocks(store, time, skipped=skipped)
    try:
        yield from _fetch(home, now)
    except Problem as problem:
        note_reading(store, time, problem)
        raise
    note_reading(store, time, None)
    due = (
        store.clocks.waking,
        store.players.keys_due,
        store.offers.expiring,
        store.seats.left_waiting,
    )
    if believable and any(find(time) for find in due):
        from pbem.hosting.notices import Desk
        from pbem.processor.upkeep import keep_up

        yield from keep_up(Desk(home, now))


def _save(home: Home, now: datetime) -> list[Problem]:
    if home.store.games.unsaved():
        from pbem.hosting.games import write_saves

        write_saves(home)
    return []
