"""What the operator can do to a player."""

import re
import sqlite3
from contextlib import closing, suppress
from email.parser import BytesHeaderParser
from email.utils import parseaddr

from pbem import files
from pbem.club.offers import withdraw_all
from pbem.errors import Problem
from pbem.home.logfile import LOG
from pbem.home.paths import STORE
from pbem.hosting.notices import Desk
from pbem.hosting.rulings import note_in_games
from pbem.processor.backups import remove_drafts
from pbem.store.database import Store
from pbem.store.players import Player

_ADDRESS = re.compile(r"\w[\w.!#$%&'*+/=?^`{|}~-]*@[\w-]+(?:\.[\w-]+)+")


def ban(desk: Desk, player: Player) -> None:
    """The referee neither reads nor writes the player's mail. Their seats stay, and run down."""
    if player.standing in ("banned", "forgotten"):
        raise Problem(f"{player.name} is already {player.standing}")
    desk.store.players.change(player, standing="banned", next_key=None, next_key_at=None)
    desk.store.outbox.drop(player.address)
    desk.store.seats.revoke_links(player.id)
    withdraw_all(desk, player)
    note_in_games(desk, player, "ban", f"The operator banned {player.name}.", at_once=True)


def unban(desk: Desk, player: Player) -> None:
    if player.standing != "banned":
        raise Problem(f"{player.name} is not banned")
    desk.store.players.change(player, standing="active")
    text = f"The operator lifted the ban on {player.name}."
    note_in_games(desk, player, "unban", text, at_once=False)


def forget(desk: Desk, player: Player) -> None:
    """Erase a player's addresses, past and present. This makes its own transaction."""
    home, store = desk.home, desk.store
    with store.transaction():
        if held := store.seats.live(player.id):
            games = ", ".join(seat.game for seat in held)
            raise Problem(f"{player.name} still plays in {games}; end those, or find substitutes")
        withdraw_all(desk, player)
        erase(store, [player])
        kept = {*store.salvage.addresses_in_use(), home.config.address}
        store.salvage.rewrite_marks(lambda text: _blanked(text, kept))
    store.compact()
    remove_drafts(home.path)
    for path in home.path.glob(f"{LOG}*"):
        text = _blanked(path.read_text("utf-8", "replace"), kept)
        files.write(path, text.encode(), private=True)
    for path in home.path.glob(f"before-restore-*/{STORE}"):
        with suppress(Problem, sqlite3.DatabaseError), closing(Store(path)) as earlier:
            players = earlier.players
            same = players.with_stop_code(player.stop_code) or players.at(player.address)
            with earlier.transaction():
                erase(earlier, [same] if same else [])
            earlier.compact()


def erase(store: Store, players: list[Player]) -> None:
    """Nothing says whose an earlier address was, so every address that is not in use goes."""
    for player in players:
        store.seats.revoke_links(player.id)
        store.players.erase(player)
    if players:
        store.salvage.drop_unused_addresses(_sender)


def _sender(raw: bytes) -> str:
    """From the headers alone, as the rest of a parked mail may be what cannot be read."""
    return parseaddr(str(BytesHeaderParser().parsebytes(raw).get("From", "")))[1].lower()


def _blanked(text: str, kept: set[str]) -> str:
    return _ADDRESS.sub(lambda found: found[0] if found[0].lower() in kept else "(forgotten)", text)
