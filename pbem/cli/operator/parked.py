"""The operator's commands for mail that the referee failed on."""

import time
from pathlib import Path

import click

from pbem.cli.console import say, say_json
from pbem.cli.operator.operating import catch_up, changing, open_store
from pbem.cli.options import json_flag
from pbem.home.paths import Home
from pbem.processor.recovery import parked as actions
from pbem.processor.saves import referee_key
from pbem.record.signing.keys import public_key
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
    with open_store(path) as store:
        numbers = store.inbound.parked_ids()
        mails = {number: actions.find_parked(store, number) for number in numbers}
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
    with open_store(path) as store:
        mail = actions.find_parked(store, number)
    say(f"{tidy(decode(mail.raw))}\n\nHow it failed:\n{mail.cause}")


@parked.command()
@_number
@click.pass_obj
def retry(path: Path, number: int) -> None:
    """Run a mail again, once the fault is mended."""
    home = Home(path)
    with open_store(path) as store:
        before = set(store.games.thinking())
        actions.retry(store, time.time(), home.config, public_key(referee_key(home, store)), number)
        catch_up(home, store, set(store.games.thinking()) - before)
    say("It went through. The next run sends the answers.")


@parked.command()
@_number
@click.option("--reason", default="The referee could not play it.", help="Told to the players.")
@click.pass_obj
def void(path: Path, number: int, reason: str) -> None:
    """Give a mail up. If it paused a game, that is a ruling in its log."""
    with changing(path) as (store, now):
        actions.void(store, now, number, reason)
    say("It is void.")
