"""The operator's commands for starting a game, and for taking copies of games."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

import click

from pbem import files
from pbem.campaigns import load_campaign
from pbem.cli.console import PATH, duration, option_pairs, pairs, say, sheet_pairs
from pbem.player import read_save
from pbem.record.save import player_save
from pbem.referee.backups import back_up, restore_game, restore_home
from pbem.referee.deadlines import CONSEQUENCES
from pbem.referee.desk import Desk
from pbem.referee.enrol import start_game
from pbem.referee.home import Home
from pbem.referee.rulings import check_seat
from pbem.referee.shelf import load_game, write_saves
from pbem.text import count

_seats = partial(
    click.option, "--seat", "seats", multiple=True, metavar="SEAT=ADDRESS", callback=pairs
)


@contextmanager
def at_desk(path: Path) -> Iterator[Desk]:
    """One transaction at a home. The mail that it queues goes with the next run."""
    with Home(path) as home:
        with home.store.transaction():
            yield Desk(home, datetime.now(UTC))
        write_saves(home)


@click.command()
@click.argument("scenario")
@click.option("--id", "game_id", required=True, metavar="NAME", help="The game's name.")
@_seats(help="Once for each seat: a registered address, or bot:NAME.")
@click.option(
    "--deadline", metavar="TIME", callback=duration, help="The time for a turn, such as 3d."
)
@click.option(
    "--grace", metavar="TIME", callback=duration, help="Default: a third of that, or at most a day."
)
@click.option(
    "--timeout",
    type=click.Choice(list(CONSEQUENCES)),
    default="claim",
    help="When time runs out: the others may claim the win, the turn is passed, or a bot plays it.",
)
@click.option("--signed-only", is_flag=True, help="Take no plain replies in this game.")
@click.option("--match", is_flag=True, help="Play each mission twice, with the sides swapped.")
@option_pairs
@sheet_pairs
@click.pass_obj
def new(
    path: Path,
    /,
    scenario: str,
    game_id: str,
    seats: dict[str, str],
    sheets: dict[str, Path],
    **terms: Any,
) -> None:
    """Start a game. SCENARIO is the id or file of a scenario, or of a campaign."""
    with at_desk(path) as desk:
        start_game(desk, game_id.lower(), load_campaign(scenario, sheets), seats, **terms)
    say(f"Started the game '{game_id.lower()}'. The next run mails the first reports.")


@click.command()
@click.argument("game")
@click.option("-o", "--output", required=True, metavar="FILE", type=PATH, help="Where to write.")
@click.option(
    "--seat", metavar="SEAT", type=str.lower, help="Write this seat's save, with its secrets."
)
@click.pass_obj
def export(path: Path, game: str, output: Path, seat: str | None) -> None:
    """Write a game's public save, or a seat's."""
    with Home(path) as home:
        scribe = load_game(home, game)
        if seat:
            check_seat(scribe, seat)
        files.write(output, player_save(scribe, seat or None).signed(home.key), private=bool(seat))


@click.command()
@click.argument("file", type=PATH)
@click.pass_obj
def backup(path: Path, file: Path) -> None:
    """Copy the store, key and configuration into one file. Cron may go on meanwhile."""
    with Home(path) as home:
        back_up(home, file)


@click.command()
@click.argument("file", type=PATH)
@_seats(help="For a save: who has a seat, where its nickname and key do not tell.")
@click.pass_obj
def restore(path: Path, file: Path, seats: dict[str, str]) -> None:
    """Restore the home from a backup, or one game from the referee's save."""
    resuming = "until the players confirm, or you run 'pbem game resume'"
    if is_zipfile(file):
        paused, aside = restore_home(path, file, datetime.now(UTC))
        say(f"Restored {path}, with {count(paused, 'game')} paused {resuming}.")
        if aside:
            say(f"What it held is in {aside}. Restore any newer game from the saves there.")
        say("If you have banned or forgotten anyone since the backup, do that again.")
        with Home(path) as home:
            write_saves(home)
        return
    with at_desk(path) as desk:
        scribe = restore_game(desk, read_save(file), seats)
        people = {seat: desk.player(scribe.opening.id, seat) for seat in scribe.seats}
    say(f"Restored '{scribe.opening.id}'" + ("." if scribe.closing else f", paused {resuming}."))
    for seat, person in people.items():
        if person:
            say(f"{seat}: {person.address}")
