"""What the operator can do to a player."""

from pbem import files
from pbem.errors import Problem
from pbem.referee.club.offers import withdraw_all
from pbem.referee.desk import Desk
from pbem.referee.journal import LOG
from pbem.referee.rulings import note_in_games
from pbem.store.players import Player, mentions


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
    """Erase an address from the store and the log file. This makes its own transaction."""
    with desk.store.transaction():
        if held := desk.store.seats.live(player.id):
            games = ", ".join(seat.game for seat in held)
            raise Problem(f"{player.name} still plays in {games}; end those, or find substitutes")
        withdraw_all(desk, player)
        desk.store.seats.revoke_links(player.id)
        desk.store.players.erase(player)
    desk.store.compact()
    for path in desk.home.path.glob(f"{LOG}*"):
        kept = mentions(player.address).sub(b"(forgotten)", path.read_bytes())
        files.write(path, kept, private=True)
