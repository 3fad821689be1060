"""The operator's commands for players and their games."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

from pbem import files
from pbem.campaigns import load_campaign
from pbem.cli.console import PATH, duration, say, seat_pairs
from pbem.errors import Problem
from pbem.record.keys import fingerprint, read_public_key
from pbem.record.save import player_save
from pbem.referee.desk import Desk, load_game, write_saves
from pbem.referee.enrol import add_player, start_game
from pbem.referee.home import Home


@click.group()
def player() -> None:
    """Register players."""


@player.command()
@click.argument("address")
@click.option("--name", metavar="NICK", help="Public. Default: the address up to its '@'.")
@click.option("--key", metavar="FILE.pub", type=PATH, help="The key that signs their moves.")
@click.option("--allow-replies", is_flag=True, help="Take plain replies too, despite the key.")
@click.pass_obj
def add(path: Path, address: str, name: str | None, key: Path | None, allow_replies: bool) -> None:
    """Register a player. One without a key plays by plain replies."""
    public = read_public_key(key) if key else None
    with Home(path) as home, home.store.transaction():
        added = add_player(home.store.players, address, name, public, allow_replies)
    how = f"with the key {fingerprint(added.key)}" if added.key else "to play by plain replies"
    say(f"Registered {added.address} as {added.name}, {how}.")


@click.command()
@click.argument("scenario")
@click.option("--id", "game_id", required=True, metavar="NAME", help="The game's name.")
@click.option(
    "--seat",
    "seats",
    multiple=True,
    metavar="SEAT=ADDRESS",
    callback=seat_pairs,
    help="Once for each seat: a registered address, or bot:NAME.",
)
@click.option("--deadline", callback=duration, help="The time for a turn, such as 3d.")
@click.option("--signed-only", is_flag=True, help="Take no plain replies in this game.")
@click.option("--match", is_flag=True, help="Play each mission twice, with the sides swapped.")
@click.pass_obj
def new(path: Path, /, scenario: str, game_id: str, seats: dict[str, str], **terms: Any) -> None:
    """Start a game. SCENARIO is the id or file of a scenario, or of a campaign."""
    with Home(path) as home:
        with home.store.transaction():
            desk = Desk(home, datetime.now(UTC))
            start_game(desk, game_id.lower(), load_campaign(scenario), seats, **terms)
        say(f"Started the game '{game_id.lower()}'. The next run mails the first reports.")
        write_saves(home)


@click.command()
@click.argument("game")
@click.option("-o", "--output", required=True, metavar="FILE", type=PATH, help="Where to write.")
@click.option("--seat", help="Write this seat's save, with its secrets.")
@click.pass_obj
def export(path: Path, game: str, output: Path, seat: str | None) -> None:
    """Write a game's public save, or a seat's."""
    with Home(path) as home:
        scribe = load_game(home, game)
        seat = seat.lower() if seat else None
        if seat and seat not in scribe.seats:
            raise Problem(f"the game has no seat '{seat}'; its seats are {', '.join(scribe.seats)}")
        files.write(output, player_save(scribe, seat).signed(home.key), private=bool(seat))
