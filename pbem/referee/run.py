"""One pass of the processor. With no mail about, it imports neither the games nor the drawing."""

from collections.abc import Iterator
from contextlib import closing
from datetime import datetime

from filelock import FileLock, Timeout

from pbem.errors import Problem
from pbem.mail.maildir import MaildirSender, maildir_arrivals
from pbem.mail.transport import Arrival, Rejected, Sender
from pbem.referee.home import Home


def run(home: Home, now: datetime) -> list[Problem]:
    """Fetch, play, save, send. A step that fails does not stop the next. Returns what failed."""
    lock = FileLock(home.path / "run.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        return []  # The run that holds it is doing this same work.
    problems: list[Problem] = []
    try:
        for step in (_fetch, _save, _send):
            try:
                problems.extend(step(home, now))
            except Problem as problem:
                problems.append(problem)
    finally:
        lock.release()
    return problems


def _arrivals(home: Home) -> Iterator[Arrival]:
    if home.config.imap is None:
        return maildir_arrivals(home.mail_in, home.store.marks)
    from pbem.mail.imap import imap_arrivals

    return imap_arrivals(home.config.imap, home.path, home.store.marks)


def _fetch(home: Home, now: datetime) -> Iterator[Problem]:
    for arrival in _arrivals(home):
        from pbem.referee.intake import take_in

        if number := take_in(home, arrival, now):
            yield Problem(f"a mail could not be handled; see 'pbem parked show {number}'")


def _save(home: Home, now: datetime) -> list[Problem]:
    if home.store.games.unsaved():
        from pbem.referee.desk import write_saves

        write_saves(home)
    return []


def _sender(home: Home) -> Sender:
    if home.config.smtp is None:
        return MaildirSender(home.mail_out)
    from pbem.mail.smtp import SmtpSender

    return SmtpSender(home.config.smtp, home.path, home.config.address)


def _send(home: Home, now: datetime) -> Iterator[Problem]:
    outbox = home.store.outbox
    if waiting := outbox.waiting():
        with closing(_sender(home)) as sender:
            for number in waiting:
                mail = outbox.get(number)
                try:
                    sender.send(mail.recipient, mail.raw)
                    outbox.remove(number)
                except Rejected as why:
                    yield Problem(f"a mail to {mail.recipient} was refused, and is kept: {why}")
