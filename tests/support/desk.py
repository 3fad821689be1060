"""A player at their own machine, with a Maildir that the club's mail is put in."""

import json
import mailbox
import shlex

from tests.support.club import ALICE, BOB, Club, Mail, pbem


class Desk:
    """Alice's. In the cheap game 'ridge' she and Bob both have to bid, round after round."""

    def __init__(self, folder, like=None):
        """With `like`, this is a stranger's referee, which has that one's address and players."""
        folder.mkdir(exist_ok=True)
        self.folder, self.club, self.latest = folder, Club(folder, own_keys=bool(like)), {}
        self.key = like.key if like else self.club.key(ALICE)
        if like:
            self.club("player", "change", ALICE, "--key", f"{self.key}.pub")
        self.maildir = like.maildir if like else mailbox.Maildir(folder / "Maildir")
        self.mailbox, self.outbox = self.maildir._path, folder / "sent.eml"

    def start(self, *more, game="ridge", deliver=True):
        seats = (f"--seat=ann={ALICE}", f"--seat=ben={BOB}")
        self.club("new", "auction/pair", "--id", game, *seats, *more)
        return self.run(deliver=deliver)

    def run(self, deliver=True):
        """The referee gets what Alice has sent. Returns her last new mail."""
        if self.outbox.exists():
            self.club.deliver(self.outbox.read_bytes())
            self.outbox.unlink()
        mails = self.club.run()
        self.latest |= {mail.to: mail for mail in mails}
        for mail in mails:
            if deliver and mail.to == ALICE:
                self.maildir.add(mail.raw)
        return self.latest.get(ALICE)

    def bob_rolls(self, deliver=True):
        """The log grows. Returns Alice's report of it."""
        self.latest |= self.club.answer(self.latest[BOB], "roll")
        self.club("game", "resend", "ridge", "--seat", "ann")
        return self.run(deliver)

    def flags(self):
        sendmail = f"cat > {shlex.quote(str(self.outbox))}"
        return "--mailbox", self.mailbox, "--key", self.key, "--sendmail", sendmail

    def turn(self, *words, orders="roll", code=0):
        given = ("--orders", self.club.file(orders)) if orders else ()
        return pbem("turn", *self.flags(), *given, "--yes", *words, code=code).output

    def games(self, *words):
        return json.loads(pbem("games", *self.flags()[:4], "--json", *words).stdout)

    def states(self):
        return [(game["game"], game["state"]) for game in self.games()]

    def sent(self):
        return Mail(self.outbox.read_bytes())

    def answers(self, report):
        return self.sent().files["move.txt"].decode().startswith(report.header)

    def saved(self, report, bare=False):
        (save,) = (data for name, data in report.files.items() if name.endswith(".pbem"))
        return self.club.file(save, ".pbem") if bare else self.club.file(report.raw, ".eml")

    def move(self, path, code=0):
        return pbem("move", path, self.club.file("roll"), "--key", self.key, code=code)
