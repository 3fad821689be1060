"""The flags and questions that these commands share."""

import sys

import click

from pbem.cli.options import PATH
from pbem.errors import Problem
from pbem.home.config import parse_address
from pbem.record.signing.keys import named_key


def _referee(_: click.Context, __: click.Parameter, text: str | None) -> str:
    if text and "@" in text and not text.endswith(".pub") and "ssh-" not in text:
        return parse_address(text)
    return named_key(text) if text else ""


mailbox_option = click.option(
    "--mailbox", metavar="PATH", type=PATH, help="A Maildir or an mbox. It is only read."
)
sendmail_option = click.option(
    "--sendmail",
    metavar="COMMAND",
    help="It gets the whole mail on standard input, as 'msmtp -t' does.",
)
referee_option = click.option(
    "--referee",
    metavar="KEY",
    callback=_referee,
    help="Which referee, if there are several: its fingerprint, .pub file or address.",
)


def choose(question: str, *answers: str) -> str:
    """One of the answers, of which the initial will do. Enter is the first, and Ctrl-C the last."""
    while True:
        try:
            typed = click.prompt(question, default="", show_default=False, prompt_suffix=" ")
        except click.Abort:
            click.echo()
            if sys.stdin.isatty():
                return answers[-1]
            raise Problem("nothing was sent; to send without being asked, add --yes") from None
        if found := [answer for answer in answers if answer.startswith(typed.strip().lower())]:
            return found[0]
