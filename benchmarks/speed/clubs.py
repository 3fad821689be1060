"""Homes full of games, and signed moves that wait to be played in them."""

import copy
import mailbox
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from email.message import EmailMessage
from email.utils import make_msgid
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from engine.core.bots import hint, play_turn
from engine.core.syntax import Line, order_lines
from engine.core.table import Refused, Table
from pbem.catalog.campaigns import Campaign
from pbem.catalog.games import find_bot
from pbem.club.members import add_player, start_game
from pbem.home.paths import Home
from pbem.hosting.course import advance_game
from pbem.hosting.games import load_game
from pbem.hosting.notices import Desk
from pbem.record.keys import PrivateKey, public_key
from pbem.record.secret import Secret
from pbem.record.sshsig import MOVES, Signature
from pbem.record.writer import LogWriter

REFEREE = "referee@club.test"
_PLAYERS = 100
_DEADLINE = 3 * 86400


def _twin(log: LogWriter) -> Table:
    """A table on which the next entry can be tried, with the dice that it will have."""
    dealer = copy.deepcopy(log.dealer)
    dealer.begin()
    return Table(log.game, log.table.setup, log.game.copy(log.table.state), dealer)


def whole_turn(log: LogWriter) -> list[Line]:
    """The hint, if that closes the turn; otherwise the tactical player's turn, step by step."""
    seat, twin = log.to_act[0], _twin(log)
    orders = hint(log.table, seat, Random(0))
    try:
        if twin.play(seat, orders).ended or twin.to_act != log.to_act:
            return orders
    except Refused:
        pass
    played = play_turn(_twin(log), seat, find_bot(log.game, "tactical"), Random(0))
    return order_lines("\n".join(map(log.game.spell, played.actions)))


def _unmailed(desk: Desk, log: LogWriter, seat: str, *_: object, **__: object) -> None:
    """In place of `Desk.report`: the seat counts as told."""
    head = len(log.entries) - 1
    desk.store.seats.change(log.opening.id, seat, since=head, reported=head)


class Club:
    def __init__(self, folder: Path, replies: bool = False) -> None:
        self.path, self.now = folder / "home", datetime.now(UTC)
        self.home = Home.create(self.path, REFEREE)
        self._generator, self._games = Random(0), 0
        self._keys = {f"p{n}@club.test": PrivateKey.generate() for n in range(_PLAYERS)}
        for address, key in self._keys.items():
            add_player(self.home.store.players, address, None, public_key(key), replies)

    @contextmanager
    def setting_up(self) -> Iterator[Desk]:
        """Games that are started or played on here cause no mail, and have seeded dice."""
        with (
            patch.object(Desk, "report", _unmailed),
            patch("pbem.hosting.course.fresh_secret", self._secret),
            self.home.store.transaction(),
        ):
            yield Desk(self.home, self.now)
            for game_id in self.home.store.games.unsaved():
                self.home.store.games.change(game_id, saved=True)

    def _secret(self) -> Secret:
        return Secret(self._generator.randbytes(32))

    def start(self, desk: Desk, campaign: Campaign) -> str:
        self._games += 1
        game_id, seats = f"game{self._games}", campaign.missions[0].seats
        people = dict(zip(seats, self._generator.sample(list(self._keys), len(seats)), strict=True))
        start_game(desk, game_id, campaign, people, deadline=_DEADLINE)
        return game_id

    def _signed(self, log: LogWriter, orders: list[Line]) -> tuple[str, bytes, Signature]:
        seat, store = log.to_act[0], self.home.store
        address = store.players.numbered(store.seats.of(log.opening.id)[seat].player).address
        data = log.prompt(seat).answer(orders)
        return address, data, Signature.make(self._keys[address], MOVES, data)

    def play_on(self, desk: Desk, game_id: str, turns: int, write=whole_turn) -> LogWriter:
        log = load_game(self.home, game_id)
        for _ in range(turns):
            if log.to_act:
                log.play(*self._signed(log, write(log))[1:])
        advance_game(desk, log)
        return log

    def next_move(self, log: LogWriter, write=whole_turn) -> bytes:
        address, data, signature = self._signed(log, write(log))
        message = EmailMessage()
        message["From"], message["To"] = address, REFEREE
        message["Subject"], message["Message-ID"] = "Re: Your move", make_msgid(domain="club.test")
        message.set_content("Here is my move.")
        move = data + signature.armour().encode()
        message.add_attachment(move, "text", "plain", filename="move.txt")
        return bytes(message)

    def deliver(self, mail: bytes) -> None:
        mailbox.Maildir(self.home.mail_in).add(mail)

    def collect(self) -> list[bytes]:
        sent = mailbox.Maildir(self.home.mail_out)
        mails = [sent.get_bytes(key) for key in sent.iterkeys()]
        sent.clear()
        return mails


@contextmanager
def scratch_club(replies: bool = False) -> Iterator[Club]:
    with TemporaryDirectory(prefix="pbem-bench") as folder:
        club = Club(Path(folder), replies)
        with club.home:
            yield club
