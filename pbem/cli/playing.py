"""A player's commands for making a move."""

import sys
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import click
from platformdirs import user_config_path

from engine.core import bots
from engine.core.game import Option
from pbem import files
from pbem.cli.console import say, say_json
from pbem.cli.options import PATH, json_flag, output_option
from pbem.errors import Problem
from pbem.home.outputs import write_output
from pbem.player.saves import open_prompt, read_orders, sign_move, verify_save
from pbem.record.signing.commandfile import sign_commands
from pbem.record.signing.keys import (
    PrivateKey,
    fingerprint,
    public_key,
    read_private_key,
    write_new_key,
)
from pbem.reports.report import grouped
from pbem.text import decode, tidy


def usual_key() -> Path:
    return user_config_path("pbem") / "key"


@click.command()
@output_option(help="Default: your settings folder.")
@click.option("--passphrase", is_flag=True, help="Ask for a passphrase to lock the key with.")
def keygen(output: Path | None, passphrase: bool) -> None:
    """Make a key to sign moves with, in OpenSSH format."""
    path = output or usual_key()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    phrase = (
        click.prompt("Passphrase", hide_input=True, confirmation_prompt=True) if passphrase else ""
    )
    key = public_key(write_new_key(path, phrase))
    say(f"Your key is {path}. Keep it to yourself. Its fingerprint is {fingerprint(key)}.")
    say(f"Give your referee's operator {path}.pub, which holds this line:\n{key}")


def list_options(found: list[Option]) -> None:
    for group in grouped(found):
        say(f"# {group.title}")
        for option in (option for option in found if option.group == group.title):
            about = ", ".join(filter(None, (option.cost, option.note)))
            say(f"{option.order:<30}  # {about}" if about else option.order)


@click.command()
@click.argument("save", type=PATH)
@json_flag
def options(save: Path, as_json: bool) -> None:
    """List the legal orders. SAVE is your save, or the report as .eml."""
    checked = verify_save(save)
    match = checked.match
    found = [] if match.closing else match.game.options(match.table.view(open_prompt(checked).seat))
    if as_json:
        say_json(
            [{"order": o.order, "group": o.group, "cost": o.cost, "note": o.note} for o in found]
        )
        return
    list_options(found)
    if not found:
        say("# The game is over." if match.closing else "# There is nothing to do but wait.")


@click.command()
@click.argument("save", type=PATH)
def hint(save: Path) -> None:
    """Print a whole turn of orders, ready to send."""
    checked = verify_save(save)
    seat, table = open_prompt(checked).seat, checked.match.table
    if seat not in table.to_act:
        raise Problem(f"it is not your turn: the game waits for {' and '.join(table.to_act)}")
    for line in bots.hint(table, seat, Random(open_prompt(checked).prompt)):
        say(line.text)


_TYPED = click.Path(path_type=Path, allow_dash=True)
_key = click.option(
    "--key", metavar="FILE", type=PATH, help="Default: the one that 'pbem keygen' made."
)
_output = output_option(help="Default: print it.")


def _typed(path: Path) -> bytes:
    return sys.stdin.buffer.read() if str(path) == "-" else files.read(path, "a file to sign")


def _unlock(key: Path | None) -> PrivateKey:
    if key is None and not usual_key().exists():
        raise Problem("name your key with --key, or make one with 'pbem keygen'")
    return read_private_key(
        key or usual_key(), lambda: click.prompt("Passphrase", hide_input=True, err=True)
    )


def _hand_over(signed: bytes, output: Path | None, *sources: Path) -> None:
    if output:
        write_output(output, signed, sources=sources, private=True)
        say(f"Signed. Attach {output} to your mail.", err=True)
    else:
        click.echo(signed, nl=False)


@click.command()
@click.argument("save", type=PATH)
@click.argument("orders", type=_TYPED)
@_key
@_output
def move(save: Path, orders: Path, key: Path | None, output: Path | None) -> None:
    """Check orders and sign them. ORDERS is a file, or - to type them."""
    checked = verify_save(save)
    signed, notes = sign_move(checked, read_orders(checked, _typed(orders)), _unlock(key))
    for note in notes:
        say(note, err=True)
    _hand_over(signed, output, save)


@click.command()
@click.argument("commands", type=_TYPED)
@click.option("--referee", metavar="FINGERPRINT", help="Unless the file has a 'referee:' line.")
@_key
@_output
def sign(commands: Path, referee: str | None, key: Path | None, output: Path | None) -> None:
    """Sign club commands. COMMANDS is a file, or - to type them."""
    text = tidy(decode(_typed(commands)))
    _hand_over(sign_commands(text, referee, _unlock(key), datetime.now(UTC).date()), output)
