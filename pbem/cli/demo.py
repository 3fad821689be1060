"""The command that shows everything at work."""

import tempfile
from pathlib import Path

import click

from pbem.cli.console import say
from pbem.cli.options import PATH
from pbem.cli.verifying import describe
from pbem.player.saves import verify_save
from pbem.processor.demo import play_demo, showcase


@click.command()
@click.argument("scenario", required=False)
@click.option("--dir", "folder", metavar="DIR", type=PATH, help="Default: a new scratch folder.")
def demo(scenario: str | None, folder: Path | None) -> None:
    """Play a whole game by signed mail, on this machine alone."""
    folder = folder or Path(tempfile.mkdtemp(prefix="pbem-demo-"))
    save, page = play_demo(folder, scenario or showcase(), say)
    say()
    describe(verify_save(save))
    say(f"\nTo go through the game again: pbem replay {save}")
    say(f"The reports are in {folder / 'mails'}. To read every mail as on a phone, open:")
    say(f"  {page.resolve().as_uri()}")
