"""Testing a set-up."""

import sys
from pathlib import Path

import click

from pbem.cli.console import say
from pbem.processor.doctor import Verdict, examine
from pbem.text import count


@click.command()
@click.option("--no-cron", is_flag=True, help="Runs are not started by cron, so skip its test.")
@click.pass_obj
def doctor(path: Path, no_cron: bool) -> None:
    """Test the configuration, the store and the mail account, and say what to mend.

    Sends no mail and reads none. Exits with 1 if anything needs mending.
    """
    faults = 0
    for finding in examine(path, cron=not no_cron):
        say(f"{finding.verdict:<5} {finding.subject}: {finding.text}")
        faults += finding.verdict is Verdict.MEND
    say(f"{count(faults, 'thing')} to mend." if faults else "All is well.")
    sys.exit(1 if faults else 0)
