"""The cron job."""

import sys
from datetime import UTC, datetime
from pathlib import Path

import click

from pbem.cli.console import EX_TEMPFAIL, say
from pbem.errors import Unreachable
from pbem.home.paths import Home
from pbem.processor.run import run as run_once
from pbem.processor.run import worth_printing
from pbem.store.database import Store


def _moment(_: click.Context, option: click.Parameter, text: str | None) -> datetime | None:
    if not text:
        return None
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise click.BadParameter("write it like 2030-01-31T18:00:00Z") from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


@click.command()
@click.option(
    "--now",
    metavar="ISO-TIME",
    callback=_moment,
    help="Act as if cron had run until then.",
)
@click.option("--watch", is_flag=True, help="Keep running, and answer mail as it comes.")
@click.pass_obj
def run(path: Path, now: datetime | None, watch: bool) -> None:
    """Fetch mail, play the moves, and send the reports.

    Prints nothing when all is well. Exits with 75 when mail is unreachable for now, and says so
    when that starts, daily, and always on a terminal.
    """
    if watch and now:
        raise click.UsageError("--watch goes by the clock, so it cannot be given --now")
    home = Home(path)
    with Store(home.store_file) as store:
        if not watch:
            _once(home, store, now)
    if watch:
        from pbem.processor.watch import Watch

        Watch(path, lambda problem: say(f"pbem: {problem}", err=True)).until_signalled()


def _once(home: Home, store: Store, named: datetime | None) -> None:
    now = (named or datetime.now(UTC)).timestamp()
    problems = run_once(home, store, now, skipped=named is not None)
    fresh = worth_printing(store, problems, now)
    for problem in problems if sys.stderr.isatty() else fresh:
        say(f"pbem: {problem}", err=True)
    if problems:
        sys.exit(EX_TEMPFAIL if all(isinstance(p, Unreachable) for p in problems) else 1)
