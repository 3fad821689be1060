"""Forgetting a player's addresses."""

import re
import sqlite3
from contextlib import suppress
from email.parser import BytesHeaderParser
from email.utils import parseaddr

from pbem import files
from pbem.club.offers import withdraw_all
from pbem.errors import Problem
from pbem.home.logfile import LOG
from pbem.home.paths import STORE, Home
from pbem.processor.recovery.backups import remove_drafts
from pbem.store.database import Store
from pbem.store.players import Player

_ADDRESS = re.compile(r"\w[\w.!#$%&'*+/=?^`{|}~-]*@[\w-]+(?:\.[\w-]+)+")


def forget(home: Home, store: Store, now: float, player: Player) -> None:
    """Erase a player's addresses, past and present. This makes its own transaction."""
    with store.transaction():
        if held := store.seats.live(player.id):
            games = ", ".join(seat.game for seat in held)
            raise Problem(f"{player.name} still plays in {games}; end those, or find substitutes")
        withdraw_all(store, now, player)
        erase(store, [player])
        kept = {*store.salvage.addresses_in_use(), home.config.address}
        store.salvage.rewrite_marks(lambda text: _blanked(text, kept))
    store.compact()
    remove_drafts(home.path)
    for path in home.path.glob(f"{LOG}*"):
        text = _blanked(path.read_text("utf-8", "replace"), kept)
        files.write(path, text.encode(), private=True)
    for path in home.path.glob(f"before-restore-*/{STORE}"):
        with suppress(Problem, sqlite3.DatabaseError), Store(path) as earlier:
            players = earlier.players
            same = players.with_stop_code(player.stop_code) or players.at(player.address)
            with earlier.transaction():
                erase(earlier, [same] if same else [])
            earlier.compact()


def erase(store: Store, players: list[Player]) -> None:
    """Nothing says whose an earlier address was, so every address that is not in use goes."""
    for player in players:
        store.seats.revoke_links(player.id)
        store.seats.erase_messages(player.id)
        store.outbox.drop(player.address)
        store.players.erase(player)
    if players:
        store.salvage.drop_unused_addresses(_sender, [player.address for player in players])


def _sender(raw: bytes) -> str:
    """From the headers alone, as the rest of a parked mail may be what cannot be read."""
    return parseaddr(str(BytesHeaderParser().parsebytes(raw).get("From", "")))[1].lower()


def _blanked(text: str, kept: set[str]) -> str:
    return _ADDRESS.sub(lambda found: found[0] if found[0].lower() in kept else "(forgotten)", text)
