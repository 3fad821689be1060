"""How a referee is doing, for its operator and for a monitor."""

from dataclasses import dataclass

from pbem.errors import Problem
from pbem.home.paths import Home
from pbem.processor.outages import LAST_GOOD_RUN, LONGEST_GAP, outage, settled_until
from pbem.processor.run import LAST_PROBLEM
from pbem.reports.durations import iso_time
from pbem.store.database import MAIL_HELD, Store
from pbem.text import count
from pbem.transport.maildir import check_readable

BOUNCES_TO_FLAG = 3


@dataclass(frozen=True, slots=True)
class Health:
    """The fields are the keys of `pbem status --json`."""

    ok: bool
    troubles: list[str]
    last_good_run: str | None
    last_problem: str | None
    live_games: int
    outbox: int
    sent_in_a_day: int
    daily_quota: int | None
    parked: int
    bouncing: list[str]
    clocks_stopped: str | None
    """Why every clock stands still, if they do."""
    undelivered_invitations: list[str]


def health(home: Home, store: Store, now: float, patience: int) -> Health:
    """A run or a mail is overdue after `patience` seconds."""
    good, (mails, oldest, refusal) = store.marks.get(LAST_GOOD_RUN), store.outbox.backlog()
    parked, bouncing = store.inbound.parked_ids(), store.players.bouncing(BOUNCES_TO_FLAG)
    troubles = []
    if good is None or now - good > patience:
        since = f"since {iso_time(good)}" if good else "yet"
        troubles.append(f"no run has gone well {since}; check cron, and try 'pbem doctor'")
    stopped = None
    if down := outage(store):
        stopped = f"the mailbox has not been read since {iso_time(down.since)}: {down.cause}"
        if not down.passing or now - down.since > patience:
            troubles.append(stopped)
    elif (read := settled_until(store)) and now - read > LONGEST_GAP:
        stopped = f"no run has read the mailbox since {iso_time(read)}"
    if not down and home.config.imap is None:
        try:
            check_readable(home.mail_in, store.marks)
        except Problem as problem:
            troubles.append(str(problem))
    if oldest is not None and now - oldest > patience:
        why = f"; last refused for {refusal}" if refusal else ""
        troubles.append(f"mail has waited in the outbox since {iso_time(oldest)}{why}")
    if store.marks.get(MAIL_HELD):
        troubles.append("mail is held after a restore: check the players, then 'pbem resume'")
    if parked:
        troubles.append(f"{count(len(parked), 'mail')} parked; see 'pbem parked list'")
    for game in store.games.paused():
        if game.paused != "operator":
            troubles.append(f"the game '{game.id}' is paused after a {game.paused}")
    troubles += [f"mail to {address} keeps bouncing" for address in bouncing]
    undelivered = store.strangers.undelivered(now)
    troubles += [f"the invitation to {to} was not delivered; is it mistyped?" for to in undelivered]
    return Health(
        ok=not troubles,
        troubles=troubles,
        last_good_run=iso_time(good) if good else None,
        last_problem=store.marks.get(LAST_PROBLEM),
        live_games=store.games.live(),
        outbox=mails,
        sent_in_a_day=store.outbox.sent_in_a_day(now),
        daily_quota=(home.config.smtp.daily_quota or None) if home.config.smtp else None,
        parked=len(parked),
        bouncing=bouncing,
        clocks_stopped=stopped,
        undelivered_invitations=undelivered,
    )
