"""What the commands print, and how they fail."""

import json
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

import click

from pbem.errors import Problem, Unreachable
from pbem.text import printable

EX_TEMPFAIL = 75


def say(text: str = "", *, err: bool = False) -> None:
    """Print text that may hold other people's words, in whatever the terminal can show."""
    encoding = (sys.stderr if err else sys.stdout).encoding or "utf-8"
    click.echo(printable(text).encode(encoding, "replace").decode(encoding), err=err)


def say_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2))


def complain(problem: Problem) -> None:
    say(f"pbem: {problem}", err=True)


def fail(problems: Sequence[Problem], told: Sequence[Problem] | None = None) -> NoReturn:
    """All the problems decide the exit code, even if only some are `told`."""
    for problem in problems if told is None else told:
        complain(problem)
    sys.exit(EX_TEMPFAIL if all(isinstance(p, Unreachable) for p in problems) else 1)
