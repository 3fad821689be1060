"""A club in a folder of its own: `home/`, the players' keys, and the mail that they have had."""

import itertools
import os

from tests.support.club import Club, letter


class FrozenClub(Club):
    def __init__(self, folder, now):
        self.folder, self.home, self.now = folder, folder / "home", now
        self.club = self  # `serving` takes a town.
        self._numbers = itertools.count()
        self.reports = {}
        """The latest, by game and seat."""

    def post(self, *messages):
        """Deliver mail at `now`, whatever the date is today, and run the referee then."""
        for message in messages:
            self.deliver(message)
        for path in (self.home / "mail" / "in" / "new").iterdir():
            os.utime(path, (self.now.timestamp(),) * 2)
        mails = self.run("--now", self.now.isoformat())
        for mail in mails:
            if "orders.txt" in mail.files:
                header = dict(line.split(": ") for line in mail.header.splitlines())
                self.reports[header["game"], header["seat"]] = mail
        return mails

    def reply(self, mail, orders):
        """Signed by a player who has a key, and plain from any other."""
        subject = f"Re: {mail.subject}"
        if self.key(mail.to).exists():
            return letter(mail.to, "", subject, move_txt=self.signed(mail, orders))
        return letter(mail.to, orders, subject)
