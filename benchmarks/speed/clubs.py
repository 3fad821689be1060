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
from pbem.campaigns import Campaign
from pbem.games import find_bot
from pbem.record.keys import PrivateKey, public_key
from pbem.record.scribe import Scribe
from pbem.record.secret import Secret
from pbem.record.sshsig import MOVES, Signature
from pbem.referee.desk import Desk
from pbem.referee.enrol import add_player, start_game
from pbem.referee.home import Home
from pbem.referee.lifecycle import carry_on
from pbem.referee.shelf import load_game

REFEREE = "referee@club.test"
_PLAYERS = 100
_DEADLINE = 3 * 86400


def _twin(scribe: Scribe) -> Table:
    """A table on which the next entry can be tried, with the dice that it will have."""
    dealer = copy.deepcopy(scribe.dealer)
    dealer.begin()
    return Table(scribe.game, scribe.table.setup, scribe.game.copy(scribe.table.state), dealer)


def whole_turn(scribe: Scribe) -> list[Line]:
    """The hint, if that closes the turn; otherwise the tactical player's turn, step by step."""
    seat, twin = scribe.to_act[0], _twin(scribe)
    orders = hint(scribe.table, seat, Random(0))
    try:
        if twin.play(seat, orders).ended or twin.to_act != scribe.to_act:
            return orders
    except Refused:
        pass
    played = play_turn(_twin(scribe), seat, find_bot(scribe.game, "tactical"), Random(0))
    return order_lines("\n".join(map(scribe.game.spell, played.actions)))


def _unmailed(desk: Desk, scribe: Scribe, seat: str, *_: object, **__: object) -> None:
    """In place of `Desk.report`: the seat counts as told."""
    head = len(scribe.entries) - 1
    desk.store.seats.change(scribe.opening.id, seat, since=head, reported=head)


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
            patch("pbem.referee.lifecycle.fresh_secret", self._secret),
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

    def _signed(self, scribe: Scribe, orders: list[Line]) -> tuple[str, bytes, Signature]:
        seat, store = scribe.to_act[0], self.home.store
        address = store.players.numbered(store.seats.of(scribe.opening.id)[seat].player).address
        data = scribe.prompt(seat).answer(orders)
        return address, data, Signature.make(self._keys[address], MOVES, data)

    def play_on(self, desk: Desk, game_id: str, turns: int, write=whole_turn) -> Scribe:
        scribe = load_game(self.home, game_id)
        for _ in range(turns):
            if scribe.to_act:
                scribe.play(*self._signed(scribe, write(scribe))[1:])
        carry_on(desk, scribe)
        return scribe

    def next_move(self, scribe: Scribe, write=whole_turn) -> bytes:
        address, data, signature = self._signed(scribe, write(scribe))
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
