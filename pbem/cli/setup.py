"""Setting up a referee."""

import shlex
import sys
from pathlib import Path

import click

from pbem.cli.console import PATH, say
from pbem.record.keys import fingerprint, public_key
from pbem.referee.home import CONFIG, Home


@click.command()
@click.argument("folder", metavar="DIR", type=PATH)
@click.option("--address", required=True, help="The referee's own mail address.")
def init(folder: Path, address: str) -> None:
    """Make a referee's home."""
    with Home.create(folder.expanduser(), address) as home:
        command = [sys.executable, "-m", "pbem", "--home", str(home.path.resolve()), "run"]
        say(f"Made a referee's home in {home.path}.")
        say(f"Its key is {fingerprint(public_key(home.key))}; tell your players.")
        say(f"To use a mail account, edit {home.path / CONFIG}. Then give cron this line:")
        say(f"*/2 * * * * {shlex.join(command)}")
