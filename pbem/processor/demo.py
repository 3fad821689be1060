"""A whole game between two made-up players, who know nothing but what their mails say."""

import mailbox
import re
import time
from collections.abc import Callable
from email.message import EmailMessage
from email.utils import make_msgid
from pathlib import Path
from random import Random

from engine.core.bots import hint
from pbem.catalog.campaigns import load_campaign
from pbem.catalog.games import working_games
from pbem.club.members import add_player
from pbem.club.starting import start_game
from pbem.errors import Problem
from pbem.home.paths import Home
from pbem.inbox.letter import Letter
from pbem.player.saves import parse_save, sign_move
from pbem.processor.run import run
from pbem.processor.setup import create_home
from pbem.record.signing.keys import PrivateKey, public_key, read_private_key, write_new_key
from pbem.record.verify import Verified, verify
from pbem.store.database import Store


def showcase() -> str:
    return next(f"{g.id}/{g.showcase}" for g in working_games() if g.showcase)


def play_demo(folder: Path, scenario_id: str, say: Callable[[str], None]) -> Path:
    """Play it in `folder`, and return the finished save. Every report is verified on arrival."""
    campaign = load_campaign(scenario_id)
    home = create_home(folder / "referee", "referee@example.org")
    with Store(home.store_file) as store:
        keys = {seat: write_new_key(folder / f"{seat}.key") for seat in campaign.missions[0].seats}
        addresses = {seat: f"{seat}@example.org" for seat in keys}
        with store.transaction():
            for number, (seat, key) in enumerate(keys.items(), 1):
                add_player(store.players, addresses[seat], f"Player {number}", public_key(key))
            referee = public_key(read_private_key(home.key_file))
            start_game(store, time.time(), referee, "demo", campaign, addresses)
        outbox, number = mailbox.Maildir(home.mail_out), 0
        while True:
            for problem in run(home, store, time.time()):
                raise problem
            if not (names := sorted(outbox.keys())):
                break
            for name in names:
                raw, number = outbox.get_bytes(name), number + 1
                outbox.remove(name)
                save, letter = verify(parse_save(raw)), Letter.parse(raw)
                assert save.seat
                _file_away(raw, letter, folder / "mails" / f"{number:03}-{save.seat}")
                say(f"{number:3} to {save.seat}: {letter.subject.rpartition(' [')[0]}")
                if save.seat in save.match.to_act:
                    _reply(home, save, keys[save.seat], addresses[save.seat], letter.subject)
        if not save.match.closing:
            raise Problem(f"the demo game stopped before its end; see {folder / 'mails'}")
        return home.saves / "demo.pbem"


def _reply(home: Home, save: Verified, key: PrivateKey, address: str, subject: str) -> None:
    assert save.seat
    orders = hint(save.match.table, save.seat, Random())
    message = EmailMessage()
    message["From"], message["To"] = address, home.config.address
    message["Subject"], message["Message-ID"] = f"Re: {subject}", make_msgid(domain="example.org")
    message.set_content(sign_move(save, orders, key)[0].decode())
    mailbox.Maildir(home.mail_in).add(message)


def _file_away(raw: bytes, letter: Letter, stem: Path) -> None:
    """As a mail, and as a page for those with no mail program at hand."""
    stem.parent.mkdir(exist_ok=True)
    stem.with_suffix(".eml").write_bytes(raw)
    parts = {part.kind: part for part in letter.parts}
    if "image/png" in parts:
        stem.with_suffix(".png").write_bytes(parts["image/png"].data)
    page = re.sub(r"cid:[^\"]+", f"{stem.name}.png", parts["text/html"].text)
    stem.with_suffix(".html").write_text(page, encoding="utf-8")
