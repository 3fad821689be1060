"""Output and option types that the commands share."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

import click

from pbem.errors import Problem, Unreachable
from pbem.text import printable

EX_TEMPFAIL = 75

PATH = click.Path(path_type=Path)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def say(text: str = "", *, err: bool = False) -> None:
    """Print text that may hold other people's words, in whatever the terminal can show."""
    encoding = (sys.stderr if err else sys.stdout).encoding or "utf-8"
    click.echo(printable(text).encode(encoding, "replace").decode(encoding), err=err)


def say_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2))


def fail(problems: Sequence[Problem]) -> NoReturn:
    for problem in problems:
        say(f"pbem: {problem}", err=True)
    sys.exit(EX_TEMPFAIL if all(isinstance(p, Unreachable) for p in problems) else 1)


def pairs(_: click.Context, option: click.Parameter, values: Sequence[str]) -> dict[str, str]:
    """Read a repeated NAME=VALUE option."""
    found: dict[str, str] = {}
    for pair in values:
        name, _equals, value = (part.strip() for part in pair.partition("="))
        if not name or not value:
            raise click.BadParameter(f"write it as {option.metavar}")
        if name.lower() in found:
            raise click.BadParameter(f"'{printable(name)}' is given twice")
        found[name.lower()] = value
    return found


option_pairs = click.option(
    "--option",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=pairs,
    help="An optional rule. 'pbem scenario check' lists a scenario's.",
)
sheet_pairs = click.option(
    "--sheet",
    "sheets",
    multiple=True,
    metavar="KEY=FILE",
    callback=lambda *given: {key: Path(file) for key, file in pairs(*given).items()},
    help="Your own CSV in place of the scenario's, such as cards=my-pack.csv.",
)


def duration(_: click.Context, option: click.Parameter, text: str | None) -> int | None:
    """Read an option such as 3d, as seconds."""
    from pbem.reports.durations import (
        parse_span,  # Not at the top: every run would load the time zones.
    )

    if text is None:
        return None
    try:
        return parse_span(text, least=0 if option.name == "grace" else 60)
    except Problem as problem:
        raise click.BadParameter(str(problem)) from None
