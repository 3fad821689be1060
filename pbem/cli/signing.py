"""What the commands that sign have in common."""

import sys
from collections.abc import Iterable
from pathlib import Path

import click

from pbem import files
from pbem.cli.console import say
from pbem.cli.options import PATH
from pbem.errors import Problem
from pbem.player.post.memory import Memory
from pbem.player.post.settings import usual_key
from pbem.player.saves import Preview
from pbem.record.signing.keys import PrivateKey, read_private_key
from pbem.text import one_line

key_option = click.option(
    "--key", metavar="FILE", type=PATH, help="Default: the one from 'pbem setup' or 'pbem keygen'."
)


def read_typed(path: Path) -> bytes:
    return sys.stdin.buffer.read() if str(path) == "-" else files.read(path, "a file to sign")


def check_has_key(key: Path) -> None:
    if key == usual_key() and not key.exists():
        raise Problem("name your key with --key, or make one with 'pbem setup' or 'pbem keygen'")


def unlock(key: Path) -> PrivateKey:
    check_has_key(key)
    return read_private_key(key, lambda: click.prompt("Passphrase", hide_input=True, err=True))


def tell_remarks(memory: Memory) -> None:
    for remark in memory.take_remarks():
        say(remark, err=True)


def tell_preview(preview: Preview, *, err: bool = False) -> None:
    for line in preview.story:
        say(f"  {one_line(line, 1000)}", err=err)
    for note in preview.notes:
        say(note, err=err)
    if preview.lacks_end:
        say("Warning: there is no 'end', so your turn stays open and your clock runs.", err=err)


def check_commands(lines: Iterable[str]) -> None:
    # Not at the top: it imports most of the referee.
    from pbem.club.commands.vocabulary import near_miss, read_command

    for line in lines:
        if not read_command(line):
            unknown = f"'{one_line(line, 60)}' is not a command; 'pbem club --help' lists them"
            raise Problem(near_miss(line, 0.6) or unknown)
