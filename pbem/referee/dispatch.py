"""Sending the outbox: within the quota, and again later when a server says no."""

import logging
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime

from pbem.errors import Problem, Unreachable
from pbem.mail.maildir import MaildirSender
from pbem.mail.transport import OverQuota, Rejected, Sender, Undeliverable
from pbem.referee.home import Home
from pbem.store.outbox import DAY, Queued

_log = logging.getLogger(__name__)

_HELD_UNTIL = "outbox held until"
_ROUNDS = "outbox rounds"
_QUOTA_PAUSE = 1800
_LONGEST_WAIT = 6 * 3600
_GIVE_UP_AFTER = 30 * DAY


def _sender(home: Home) -> Sender:
    if home.config.smtp is None:
        return MaildirSender(home.mail_out)
    from pbem.mail.smtp import SmtpSender

    return SmtpSender(home.config.smtp, home.path, home.config.address)


def _due(home: Home, now: float) -> list[int]:
    if now < (home.store.marks.get(_HELD_UNTIL) or 0):
        return []
    outbox, quota = home.store.outbox, home.config.smtp.daily_quota if home.config.smtp else 0
    return outbox.due(now, max(0, quota - outbox.sent_in_a_day(now)) if quota else None)


def send_outbox(home: Home, moment: datetime) -> Iterator[Problem]:
    store, now = home.store, moment.timestamp()
    if not (due := _due(home, now)):
        return
    # A store too full to note that a mail has gone fails here, and sends none again and again.
    store.marks.set(_ROUNDS, (store.marks.get(_ROUNDS) or 0) + 1)
    with closing(_sender(home)) as sender:
        for number in due:
            if not (mail := store.outbox.get(number)):
                continue  # It has been dropped meanwhile.
            try:
                sender.send(mail.recipient, mail.raw)
            except OverQuota as refusal:
                store.marks.set(_HELD_UNTIL, now + _QUOTA_PAUSE)
                yield Unreachable(f"the mail account is over its quota, so mail waits: {refusal}")
                return
            except Rejected as refusal:
                _put_off(home, mail, refusal, now)
            else:
                with store.transaction():
                    _let_clock_run(home, mail, now)
                    store.outbox.mark_sent(number, now)
                _log.info("sent mail %d to %s", number, mail.recipient)


def _let_clock_run(home: Home, mail: Queued, now: float) -> None:
    if mail.game and mail.seat and mail.owed_since:
        home.store.clocks.credit(mail.game, mail.seat, mail.owed_since, now)


def _put_off(home: Home, mail: Queued, refusal: Rejected, now: float) -> None:
    """One player's dead address is no failure of the run: `pbem status` reports it."""
    store, hopeless = home.store, isinstance(refusal, Undeliverable)
    with store.transaction():
        if hopeless:
            store.players.count_bounce(mail.recipient)
        if hopeless or now - mail.queued > DAY:  # Or a player's own server could stall a game.
            _let_clock_run(home, mail, now)
            store.outbox.release(mail.id)
        if hopeless and now - mail.queued > _GIVE_UP_AFTER:
            store.outbox.remove(mail.id)
            fate = "given up"
        else:
            wait = min(120 * 2 ** min(mail.attempts, 20), _LONGEST_WAIT)
            store.outbox.put_off(mail, now + wait, str(refusal))
            fate = f"put off for {wait // 60} min"
    _log.warning("mail %d to %s was refused, and is %s: %s", mail.id, mail.recipient, fate, refusal)
