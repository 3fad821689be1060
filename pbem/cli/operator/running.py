"""The cron job."""

import sys
from datetime import UTC, datetime
from pathlib import Path

import click

from pbem.cli.console import complain, fail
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
            moment = (now or datetime.now(UTC)).timestamp()
            problems = run_once(home, store, moment, skipped=now is not None)
            fresh = worth_printing(store, problems, moment)
            if problems:
                fail(problems, problems if sys.stderr.isatty() else fresh)
    if watch:
        from pbem.processor.watch import Watch

        Watch(path, complain).until_signalled()
