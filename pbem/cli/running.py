"""The cron job."""

from datetime import UTC, datetime
from pathlib import Path

import click

from pbem.cli.console import fail
from pbem.referee.home import Home
from pbem.referee.run import run as run_once


def _moment(_: click.Context, option: click.Parameter, text: str | None) -> datetime:
    try:
        moment = datetime.fromisoformat(text) if text else datetime.now(UTC)
    except ValueError:
        raise click.BadParameter("write it like 2030-01-31T18:00:00Z") from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


@click.command()
@click.option("--now", metavar="ISO-TIME", callback=_moment, help="Act as if this were the time.")
@click.pass_obj
def run(path: Path, now: datetime) -> None:
    """Fetch mail, play the moves, and send the reports.

    Prints nothing when all is well. Exits with 75 when mail is unreachable for now.
    """
    with Home(path) as home:
        if problems := run_once(home, now):
            fail(problems)
