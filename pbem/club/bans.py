"""Banning a player."""

from pbem.club.offers import withdraw_all
from pbem.errors import Problem
from pbem.hosting.games import games_of
from pbem.hosting.notices import inform
from pbem.hosting.rulings import note_in_games
from pbem.store.database import Store
from pbem.store.players import Player


def ban(store: Store, now: float, player: Player) -> None:
    """The referee neither reads nor writes the player's mail. Their seats stay, and run down."""
    if player.standing in ("banned", "forgotten"):
        raise Problem(f"{player.name} is already {player.standing}")
    store.players.change(player, standing="banned", next_key=None, next_key_at=None)
    store.outbox.drop(player.address)
    store.seats.revoke_links(player.id)
    withdraw_all(store, now, player)
    note_in_games(store, now, player, "ban", f"The operator banned {player.name}.", at_once=True)


def unban(store: Store, now: float, player: Player) -> None:
    """The ban ended the player's links and held back their reports, so each game sends one."""
    if player.standing != "banned":
        raise Problem(f"{player.name} is not banned")
    store.players.change(player, standing="active")
    text = f"The operator lifted the ban on {player.name}."
    note_in_games(store, now, player, "unban", text, at_once=False)
    for log, seat in games_of(store, player):
        inform(store, now, log, seat, "A new link. ")
