"""Output and option types that the commands share."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

import click

from pbem.durations import parse_span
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


def seat_pairs(_: click.Context, option: click.Parameter, values: Sequence[str]) -> dict[str, str]:
    """Read a repeated SEAT=VALUE option."""
    pairs: dict[str, str] = {}
    for value in values:
        seat, _equals, who = (part.strip() for part in value.partition("="))
        if not seat or not who:
            raise click.BadParameter(f"write it as {option.metavar}")
        if seat.lower() in pairs:
            raise click.BadParameter(f"the seat '{printable(seat)}' is given twice")
        pairs[seat.lower()] = who
    return pairs


def duration(_: click.Context, option: click.Parameter, text: str | None) -> int | None:
    """Read an option such as 3d, as seconds."""
    if text is None:
        return None
    try:
        return parse_span(text, least=0 if option.name == "grace" else 60)
    except Problem as problem:
        raise click.BadParameter(str(problem)) from None
