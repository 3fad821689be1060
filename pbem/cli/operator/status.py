"""The operator's look at how things are."""

import sys
import time
from dataclasses import asdict
from pathlib import Path

import click

from pbem.cli.console import say, say_json
from pbem.cli.options import json_flag, time_option
from pbem.home.paths import Home
from pbem.processor.health import health
from pbem.store.database import Store


@click.command()
@time_option(
    "--max-age",
    default="1h",
    show_default=True,
    help="How long ago the last good run, or the oldest unsent mail, may be.",
)
@json_flag
@click.pass_obj
def status(path: Path, max_age: int, as_json: bool) -> None:
    """Show how the referee is doing. Exits with 1 if it needs you."""
    home = Home(path)
    with Store(home.store_file) as store:
        found = health(home, store, time.time(), max_age)
    if as_json:
        say_json(asdict(found))
    else:
        quota = f" of {found.daily_quota}" if found.daily_quota else ""
        say(f"Last good run: {found.last_good_run or 'never'}")
        if found.last_problem:
            say(f"The latest run failed: {found.last_problem}")
        if found.clocks_stopped:
            say(f"Clocks stand still: {found.clocks_stopped}")
        say(f"Live games: {found.live_games}")
        say(f"Outbox: {found.outbox} waiting; {found.sent_in_a_day}{quota} sent in the last day")
        say(f"Parked: {found.parked}")
        say("\n".join(f"NEEDS YOU: {trouble}" for trouble in found.troubles) or "All is well.")
    sys.exit(0 if found.ok else 1)
