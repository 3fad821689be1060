"""The operator's commands for mail that the referee failed on."""

from datetime import UTC, datetime
from pathlib import Path

import click

from pbem.cli.console import json_flag, say, say_json
from pbem.home.paths import Home
from pbem.processor import parked as actions
from pbem.reports.durations import iso_time
from pbem.text import decode, one_line, tidy

_number = click.argument("number", type=click.IntRange(1, 2**62))


@click.group()
def parked() -> None:
    """Deal with mail that the referee failed on."""


@parked.command("list")
@json_flag
@click.pass_obj
def list_parked(path: Path, as_json: bool) -> None:
    """List the parked mail."""
    with Home(path) as home:
        numbers = home.store.inbound.parked_ids()
        mails = {number: actions.find_parked(home, number) for number in numbers}
    rows = [
        {
            "number": number,
            "at": iso_time(mail.at),
            "game": mail.game or None,
            "cause": one_line(mail.cause.splitlines()[-1]),
        }
        for number, mail in mails.items()
    ]
    if as_json:
        say_json(rows)
        return
    for row in rows:
        pause = f" [pauses the game '{row['game']}']" if row["game"] else ""
        say(f"{row['number']}  {row['at']}{pause}  {row['cause']}")
    if not rows:
        say("No mail is parked.")


@parked.command()
@_number
@click.pass_obj
def show(path: Path, number: int) -> None:
    """Print a mail and how it failed. It may hold a player's orders."""
    with Home(path) as home:
        mail = actions.find_parked(home, number)
    say(f"{tidy(decode(mail.raw))}\n\nHow it failed:\n{mail.cause}")


@parked.command()
@_number
@click.pass_obj
def retry(path: Path, number: int) -> None:
    """Run a mail again, once the fault is mended."""
    with Home(path) as home:
        actions.retry(home, number, datetime.now(UTC))
    say("It went through. The next run sends the answers.")


@parked.command()
@_number
@click.option("--reason", default="The referee could not play it.", help="Told to the players.")
@click.pass_obj
def void(path: Path, number: int, reason: str) -> None:
    """Give a mail up. If it paused a game, that is a ruling in its log."""
    with Home(path) as home:
        actions.void(home, number, reason, datetime.now(UTC))
    say("It is void.")
