"""A referee with moves waiting in two games, and what an undisturbed run makes of them."""

import json
import mailbox
import os
import re
import shutil
from collections import Counter
from datetime import UTC, datetime, timedelta

from pbem.player.saves import verify_save
from tests.faults.runs import Call, Run, hook_calls
from tests.support.club import ALICE, BOB, Club, Mail, letter, pbem

SCENARIO = """
format = 1
game = "hulk"
title = "Duct"
briefing = "A small board is quick to draw."
turn_limit = 3
at_limit = "draw"
map = "....."
marines = [{ at = "1,1", facing = "east" }]
genestealers = [{ at = "4,1", facing = "west" }, { at = "5,1", facing = "west" }]
objectives.marines = { kind = "survive", turns = 3 }
"""
GAMES = ("ridge", "vale")
NOW = datetime.now(UTC)
LATER = NOW + timedelta(days=1)


def sent_mail(home):
    """Each distinct mail that went out. Copies that share a Message-ID must be the same bytes."""
    outbox, mails = mailbox.Maildir(home / "mail" / "out"), {}
    for raw in map(outbox.get_bytes, outbox.keys()):
        identity = re.search(rb"(?im)^Message-ID:\s*(\S+)", raw)[1]
        assert mails.setdefault(identity, raw) == raw
    return list(mails.values())


def outcome(home):
    """The logs, the reports and what is parked. saves/ must be current, and verify."""
    parked = pbem("--home", home, "parked", "list").output
    logs = {}
    for game in GAMES:
        pbem("--home", home, "export", game, "-o", home / "exported")
        logs[game] = (home / "exported").read_text().splitlines()[1:-1]
        assert verify_save(home / "saves" / f"{game}.pbem").save.log == logs[game]
    mails = map(Mail, sent_mail(home))
    return logs, Counter((mail.to, mail.subject, mail.text) for mail in mails), parked


class Morning:
    def __init__(self, folder):
        self.club = club = Club(folder)
        ridge = self._start("ridge", ALICE, BOB)
        vale = club.answer(self._start("vale", BOB, ALICE)[BOB], "end")
        self.before = {game: len(club.log(game)) for game in GAMES}
        self.letters = [
            letter(report.to, move_txt=club.signed(report, orders))
            for report, orders in [
                (vale[BOB], "reroll never"),
                (ridge[ALICE], "M1 shoot nearest\nend"),
                (vale[ALICE], "G1 turn left"),
            ]
        ]
        for number, message in enumerate(self.letters):
            key = mailbox.Maildir(club.home / "mail" / "in").add(bytes(message))
            arrived = NOW.timestamp() - 10 + number
            os.utime(club.home / "mail" / "in" / "new" / key, (arrived, arrived))
        home = self.copy(folder / "undisturbed")
        ended = Run(home, NOW, lambda: hook_calls(lambda call: print(json.dumps(call)))).wait()
        assert ended.code == 0, ended.output
        self.calls = [Call(*json.loads(line)) for line in ended.output.splitlines()]
        self.outcome = outcome(home)

    def _start(self, game, marines, genestealers):
        seats = ("--seat", f"marines={marines}", "--seat", f"genestealers={genestealers}")
        self.club("new", self.club.file(SCENARIO, ".toml"), "--id", game, *seats)
        return self.club.run_by_address()

    def copy(self, home):
        return shutil.copytree(self.club.home, home)

    def check_recovers(self, home, fault):
        """One more run must leave everything as if nothing had gone wrong."""
        assert pbem("--home", home, "run", "--now", LATER.isoformat()).output == "", fault
        assert outcome(home) == self.outcome, fault
