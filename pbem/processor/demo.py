"""A whole game between two made-up players, who know nothing but what their mails say."""

import mailbox
import time
from collections.abc import Callable
from email.message import EmailMessage
from email.utils import make_msgid
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from engine.core.bots import hint
from pbem.catalog.campaigns import load_campaign
from pbem.catalog.games import working_games
from pbem.club.members import add_player
from pbem.club.starting import start_game
from pbem.errors import Problem
from pbem.home.paths import Home
from pbem.player.saves import parse_save, sign_move
from pbem.processor.demo_page import Filed, file_away, write_index
from pbem.processor.run import run
from pbem.processor.setup import create_home
from pbem.record.secret import Secret
from pbem.record.signing.keys import PrivateKey, public_key, read_private_key, write_new_key
from pbem.record.verify import Verified, verify
from pbem.reports.pieces import Pieces
from pbem.store.database import Store

_SECRET = Secret(bytes([21]) * 32)
"""Fixed, so that the demo is the same game each time. With this one, the showcase is a fight."""
_QUESTIONS = {2: "options", 4: "hint"}
"""What is asked after so many moves."""


class Demo(NamedTuple):
    save: Path
    page: Path


def showcase() -> str:
    return next(f"{g.id}/{g.showcase}" for g in working_games() if g.showcase)


def play_demo(folder: Path, scenario_id: str, say: Callable[[str], None]) -> Demo:
    """Play it in `folder`. Every report is verified on arrival."""
    campaign = load_campaign(scenario_id)
    home = create_home(folder / "referee", "referee@example.org")
    with Store(home.store_file) as store:
        keys = {seat: write_new_key(folder / f"{seat}.key") for seat in campaign.missions[0].seats}
        addresses = {seat: f"{seat}@example.org" for seat in keys}
        with store.transaction():
            for number, (seat, key) in enumerate(keys.items(), 1):
                # They sign every move, but only a seat that may reply plainly is sent links.
                name = f"Player {number}"
                add_player(store.players, addresses[seat], name, public_key(key), replies=True)
            referee = public_key(read_private_key(home.key_file))
            start_game(store, time.time(), referee, "demo", campaign, addresses, secret=_SECRET)
        players = _Players(folder, home, store, keys, say)
        save = players.play()
    if not save.match.closing:
        raise Problem(f"the demo game stopped before its end; see {folder / 'mails'}")
    return Demo(home.saves / "demo.pbem", write_index(folder, save.match, players.mails))


def _place_in_story(save: Verified) -> tuple[int, bool, str]:
    """The report of a move comes before the call for the next."""
    return len(save.match.entries), save.seat in save.match.to_act, save.seat or ""


class _Players:
    def __init__(
        self,
        folder: Path,
        home: Home,
        store: Store,
        keys: dict[str, PrivateKey],
        say: Callable[[str], None],
    ) -> None:
        self.folder, self.home, self.store, self.keys, self.say = folder, home, store, keys, say
        self.mails: list[Filed] = []

    def play(self) -> Verified:
        """One move at a time, so that each answers its seat's latest report. Gives the last."""
        latest: dict[str, tuple[Verified, Filed]] = {}
        for moves in count():
            arrived = [(verify(parse_save(raw)), raw) for raw in self._collect()]
            for save, raw in sorted(arrived, key=lambda each: _place_in_story(each[0])):
                assert save.seat
                latest[save.seat] = save, (mail := self._file(raw, save.seat, "mails"))
            movers = [seat for seat, (held, _) in latest.items() if seat in held.match.to_act]
            if not movers:
                break
            if moves in _QUESTIONS:
                self._ask(*latest[movers[0]], _QUESTIONS[moves])
            self._move(*latest.pop(movers[0]))
        if save.match.closing:
            self._ask(save, mail, "history")
        return save

    def _ask(self, save: Verified, mail: Filed, question: str) -> None:
        if question == "options":
            actors = Pieces(save.match.game, save.match.table.view(save.seat)).actors
            question = f"options {actors[0].id}" if actors else question
        self._reply(mail, question)
        for raw in self._collect():
            self._file(raw, mail.seat, "answers").asked = question

    def _move(self, save: Verified, mail: Filed) -> None:
        orders = hint(save.match.table, mail.seat, Random(len(save.match.entries)))
        mail.orders = [line.text for line in orders]
        self._reply(mail, sign_move(save, orders, self.keys[mail.seat])[0].decode())

    def _reply(self, mail: Filed, text: str) -> None:
        message = EmailMessage()
        message["From"], message["To"] = f"{mail.seat}@example.org", self.home.config.address
        message["Subject"] = f"Re: {mail.subject}"
        message["Message-ID"] = make_msgid(domain="example.org")
        message.set_content(text)
        mailbox.Maildir(self.home.mail_in).add(message)

    def _collect(self) -> list[bytes]:
        for problem in run(self.home, self.store, time.time()):
            raise problem
        outbox = mailbox.Maildir(self.home.mail_out)
        arrived = [outbox.get_bytes(name) for name in outbox.iterkeys()]
        outbox.clear()
        return arrived

    def _file(self, raw: bytes, seat: str, kind: str) -> Filed:
        number = len(self.mails) + 1
        mail = file_away(raw, seat, self.folder, f"{kind}/{number:03}-{seat}")
        self.mails.append(mail)
        self.say(f"{number:3} to {seat}: {mail.title}")
        return mail
