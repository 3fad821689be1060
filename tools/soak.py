"""Play games while things go wrong: python -m tools.soak [SIZE [SEED]].

First SIZE working runs are killed. Then the mail servers fail at random, for twice SIZE runs.
The seed fixes the delays, the faults and the players' choices. Dice and the scheduler still vary.
"""

import mailbox
import os
import signal
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from pbem.player.saves import verify_save
from tests.faults.runs import Run, hook_steps
from tests.support.club import Club, Mail, letter
from tests.support.games import random_orders
from tests.support.proxy import Proxy
from tests.support.servers import DOVECOT, Provider, dovecot, pymap
from tools.outages import FAULTS, Outages

GAMES_AT_ONCE = 3


class Soak:
    def __init__(self, folder, seed):
        self.club, self.generator = Club(folder), Random(seed)
        self.now = datetime.now(UTC)
        self.sent = defaultdict(list)
        """The move files of each game, in order."""
        self.mails, self.answered, self.finished = {}, set(), set()
        self.games, self.copies = [], 0

    def play(self):
        """Answer every report that asks for a move, and replace the games that have ended."""
        while len(self.games) - len(self.finished) < GAMES_AT_ONCE:
            self.games.append(f"game{len(self.games)}")
            self.club.new(game=self.games[-1])
        outbox = mailbox.Maildir(self.club.home / "mail" / "out")
        for key in outbox.keys():  # noqa: SIM118 (a mailbox iterates over its messages)
            mail = Mail(outbox.get_bytes(key))
            outbox.remove(key)
            if (identity := mail.message["Message-ID"]) in self.mails:
                assert self.mails[identity] == mail.raw, "a mail was sent again with other bytes"
                self.copies += 1
            else:
                self.mails[identity] = mail.raw
                self._answer(mail)

    def _answer(self, mail):
        assert "not played" not in mail.prose, f"a move was refused:\n{mail.text}"
        save = mail.save
        table, game = save.match.table, save.match.opening.id
        if save.match.closing:
            self.finished.add(game)
        elif save.seat in table.to_act:
            assert save.prompt not in self.answered, "one turn was reported in two mails"
            self.answered.add(save.prompt)
            orders = random_orders(table, save.seat, self.generator)
            self.sent[game].append(f"{mail.header}{orders}\n")
            self.club.deliver(letter(mail.to, move_txt=self.club.signed(mail, orders)))

    def run(self, delay, after=1):
        """Kill a run this long after so many writes. Returns its last step, if it was killed."""
        self.now += timedelta(hours=6)
        reader, writer = os.pipe()

        def tell_steps():
            hook_steps(lambda name: os.write(writer, f"{name}\n".encode()))

        run = Run(self.club.home, self.now, tell_steps)
        os.close(writer)
        with os.fdopen(reader) as stream:
            first = "".join(stream.readline() for _ in range(after))
            if delay is not None and first.count("\n") == after:
                time.sleep(delay)
                os.kill(run.pid, signal.SIGKILL)
            steps = (first + stream.read()).splitlines()
        ended = run.wait()
        assert ended in ((0, ""), (-signal.SIGKILL, "")), ended
        return steps[-1] if ended.code and steps else None

    def check(self):
        """After one whole run, the logs hold just what was sent, and no game is left waiting."""
        self.run(None)
        saves = [verify_save(self.club.home / "saves" / f"{game}.pbem") for game in self.games]
        for game, save in zip(self.games, saves, strict=True):
            assert save.save.log == self.club.log(game), f"the save of {game} is behind"
            closing = save.match.closing
            moves = closing.moves if closing else save.save.private[1:]
            assert [move.file for move in moves] == self.sent[game], f"{game} differs"
        before = {game: len(self.sent[game]) for game in self.games}
        self.play()
        for game, moves in before.items():
            told = game in self.finished or len(self.sent[game]) == moves + 1
            assert told, f"the last report of {game} was never sent"
        return sum(before.values())


def kill_runs(kills, seed):
    with tempfile.TemporaryDirectory() as folder:
        soak, hit, runs, moments = Soak(Path(folder), seed), Counter(), 0, Random(seed)
        while hit.total() < kills:
            soak.play()
            # By the clock alone, most kills would fall while a board is being drawn.
            delay = moments.uniform(0, moments.choice((0.001, 0.05)))
            step = soak.run(delay, after=moments.randint(1, 70))
            runs += 1
            hit.update([step] if step else [])
        moves = soak.check()
    print(f"{hit.total()} kills hit a working run, in {runs} runs. The last step begun was:")
    for step, number in hit.most_common():
        print(f"{number:6}  {step}")
    print(f"All {moves} moves were applied once. {len(soak.finished)} games were finished.")
    print(f"{len(soak.mails)} mails arrived, and {soak.copies} second copies, each the same bytes.")


def break_servers(runs, seed):
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Provider(Path(folder), dovecot if DOVECOT else pymap)) as provider,
        Proxy(provider.imap_port) as imap,
        Proxy(provider.smtp_port) as smtp,
    ):
        soak = Outages(Path(folder), provider, imap, smtp, seed)
        soak.play(runs)
        moves, counts = soak.check(), soak.counts
    print(f"{counts['failed runs']} of {counts['runs']} runs failed, in these spells of trouble:")
    for fault in FAULTS:
        print(f"{counts[fault]:6}  {fault}")
    print(f"All {moves} moves were played once, each in its own turn, in {len(soak.games)} games.")
    print(f"{len(soak.lost)} turns were slept through, each after a report and a warning.")
    print(f"{len(soak.seen)} mails arrived, and {counts['second copies']} second copies.")


def main(size=200, seed=1):
    kill_runs(size, seed)
    break_servers(2 * size, seed)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
