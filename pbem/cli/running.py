"""The cron job."""

import atexit
import gc
from datetime import UTC, datetime
from pathlib import Path

import click

from pbem.cli.console import fail, say
from pbem.referee.home import Home
from pbem.referee.run import run as run_once


def _moment(_: click.Context, option: click.Parameter, text: str | None) -> datetime | None:
    if not text:
        return None
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise click.BadParameter("write it like 2030-01-31T18:00:00Z") from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


@click.command()
@click.option("--now", metavar="ISO-TIME", callback=_moment, help="Act as if this were the time.")
@click.option("--watch", is_flag=True, help="Keep running, and answer mail as it comes.")
@click.pass_obj
def run(path: Path, now: datetime | None, watch: bool) -> None:
    """Fetch mail, play the moves, and send the reports.

    Prints nothing when all is well. Exits with 75 when mail is unreachable for now.
    """
    if watch and now:
        raise click.UsageError("--watch goes by the clock, so it cannot be given --now")
    atexit.register(gc.freeze)  # Collecting garbage on the way out is a tenth of a quiet run.
    with Home(path) as home:
        if not watch and (problems := run_once(home, now or datetime.now(UTC))):
            fail(problems)
    if watch:
        from pbem.referee.watch import Watch

        Watch(path, lambda problem: say(f"pbem: {problem}", err=True)).until_signalled()
