"""People who know nothing but their mail, and a clock that the test moves."""

import os
from collections import defaultdict
from datetime import UTC, datetime, timedelta

from pbem.record.signing.keys import fingerprint
from tests.support.club import Club, letter, pbem


def address(name):
    return name if "@" in name else f"{name}@town.test"


class Town:
    def __init__(self, folder, config=""):
        self.club = Club(folder)
        self.club.configure(config)
        self.now = datetime.now(UTC).replace(second=0, microsecond=0) + timedelta(minutes=2)
        self.inboxes = defaultdict(list)
        self.wait()

    def wait(self, **span):
        """Run the referee some time later. Returns the new mail, by name."""
        self.now += timedelta(**span)
        new = defaultdict(list)
        for mail in self.club.run("--now", self.now.isoformat()):
            name = mail.to.removesuffix("@town.test")
            new[name].append(mail)
            self.inboxes[name].append(mail)
        return dict(new)

    def write(self, name, body, subject="Hello", **attachments):
        self.club.deliver(letter(address(name), body, subject, **attachments))
        return self.wait()

    def deliver_at(self, message, moment):
        self.club.deliver(message)
        for path in (self.club.home / "mail" / "in" / "new").iterdir():
            os.utime(path, (moment, moment))

    def draft_reply(self, name, body, mail=None):
        """As Outlook would: the old mail is quoted whole, without '>'."""
        mail = mail or self.inboxes[name][-1]
        quoted = (
            f"-----Original Message-----\nFrom: referee\nSubject: {mail.subject}\n\n{mail.text}"
        )
        return letter(address(name), f"{body}\n\n{quoted}", f"RE: {mail.subject}")

    def reply(self, name, body, mail=None):
        self.club.deliver(self.draft_reply(name, body, mail))
        return self.wait()

    def report(self, name):
        """The latest one."""
        return next(m for m in reversed(self.inboxes[name]) if "== THE BOARD ==" in m.text)

    def play(self, name, body):
        return self.reply(name, body, self.report(name))

    def ask(self, name, body):
        """Send commands as the reply to a fresh mail of the referee's."""
        return self.reply(name, body, self.write(name, "settings")[name][-1])

    def answer(self, name, body):
        return self.ask(name, body)[name][-1].prose

    def add(self, *names, keys=False):
        for name in names:
            key = self.club.key(address(name))
            pbem("keygen", "-o", key)
            self.club("player", "add", address(name), *(("--key", f"{key}.pub") if keys else ()))

    def sign(self, name, commands, key=None):
        referee = fingerprint((self.club.home / "referee.key.pub").read_text())
        words = ("sign", "-", "--referee", referee, "--key", key or self.club.key(address(name)))
        return pbem(*words, input=commands).stdout

    def start(self, *options, scenario="hulk/first-contact", seats=("marines", "genestealers")):
        """The game 'ridge', with Ann in the first seat and Ben in the second."""
        pairs = [f"--seat={s}={address(n)}" for s, n in zip(seats, ("ann", "ben"), strict=True)]
        self.club("new", scenario, "--id", "ridge", *pairs, *options)
        return self.wait()

    def start_pair(self, *options):
        """The cheapest game: Ann and Ben both have to move, in seats named after them."""
        return self.start(*options, scenario="auction/pair", seats=("ann", "ben"))

    def rulings(self, game="ridge"):
        return self.club("game", "show", game).stdout
