"""A whole game by mail, between people who send the hint for their seat."""

import math
from collections import Counter
from random import Random

from engine.core.bots import hint
from pbem.catalog.scenarios import load_scenario
from pbem.cli.operator.operating import open_store
from pbem.hosting.games import load_game
from tests.support.town import Town, address


class Postal:
    """Each player is named after their seat. `hidden(state, seat)` gives what it may not know."""

    def __init__(self, folder, scenario, hidden, *options, computer=()):
        self.town, self.hidden = Town(folder), hidden
        seats = load_scenario(scenario).seats
        self.people = [seat for seat in seats if seat not in computer]
        self.town.add(*self.people)
        pairs = [f"--seat={s}={'bot:tactical' if s in computer else address(s)}" for s in seats]
        self.town.club("new", scenario, "--id", "ridge", *pairs, *options)
        self.town.wait()
        self.mails, self.secrets_kept = Counter(), 0

    def report(self, seat):
        return self.town.report(seat)

    def send(self, seat, orders):
        self.mails[seat] += 1
        return self.town.play(seat, orders)

    @property
    def log(self):
        with open_store(self.town.club.home) as store:
            return load_game(store, "ridge")

    def check_secrets(self):
        log = self.log
        for seat in self.people:
            mail = self.report(seat)
            match = mail.save.match
            hidden = set(self.hidden(match.table.state, seat))
            assert not match.closing
            assert not hidden & match.dealer.known(seat).keys()
            sent = str(mail.files) + mail.text
            assert not [handle for handle in hidden if log.secret.handle_salt(handle) in sent]
            self.secrets_kept += len(hidden)

    def hinted(self, seat):
        return "\n".join(
            line.text for line in hint(self.log.table, seat, Random(self.mails.total()))
        )

    def finish(self, auto_after=math.inf):
        """Play to the end, with `auto` after so many mails. Returns the finished save's match."""
        while movers := [s for s in self.people if self.report(s).subject.startswith("Your move")]:
            seat = movers[0]
            if self.mails.total() in (2, 5, 11, 23, 47):
                self.check_secrets()
            if self.mails.total() == 4:  # Pictures take half of the time.
                for person in self.people:
                    self.town.ask(person, "settings mail text")
            text = "auto" if self.mails.total() >= auto_after else self.hinted(seat)
            (answer,) = self.send(seat, text)[seat]
            assert not answer.subject.startswith("Not played"), answer.text
        saves = [self.report(seat).save for seat in self.people]
        assert all(save.summary()["finished"] and not save.summary()["deferred"] for save in saves)
        assert saves[0].match.closing.by == "rules"
        assert self.secrets_kept, "no secret was checked"
        return saves[0].match
