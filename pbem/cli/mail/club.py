"""Club commands, signed and sent in one step."""

from pathlib import Path

import click

from pbem.cli.console import say
from pbem.cli.mail.common import mailbox_option, referee_option, sendmail_option
from pbem.cli.options import output_option
from pbem.cli.signing import check_commands, key_option, tell_remarks, unlock
from pbem.errors import Problem
from pbem.home.config import parse_address
from pbem.home.outputs import write_output
from pbem.player.post.club import (
    find_address,
    find_key,
    lacks_nonce,
    signed_commands,
    with_opening,
)
from pbem.player.post.index import Index
from pbem.player.post.memory import Memory
from pbem.player.post.settings import Settings, player_folder
from pbem.record.signing.commandfile import command_lines

_NOT_THIS_WAY = {
    "register": "the club does not know your key yet, so join with 'pbem setup --club ADDRESS'",
    "confirm": "'confirm' answers one mail, so reply to that mail with it",
    "resign": "resigning is a move, so give 'resign' as your orders in 'pbem turn GAME --force'",
}


class _WithCommands(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from pbem.club.commands.vocabulary import COMMANDS  # It imports most of the referee.

        with formatter.section("Commands"):
            listed = (c for c in COMMANDS if c.meaning and c.word not in _NOT_THIS_WAY)
            formatter.write_dl([(command.usage, command.meaning) for command in listed])


@click.command(cls=_WithCommands)
@click.argument("words", metavar="COMMAND...", nargs=-1, required=True)
@mailbox_option
@sendmail_option
@key_option
@referee_option
@click.option("--to", metavar="ADDRESS", help="The referee's, if you play at several.")
@output_option(help="Write the mail here as an .eml, and send nothing.")
def club(
    words: tuple[str, ...],
    mailbox: Path | None,
    sendmail: str | None,
    key: Path | None,
    referee: str,
    to: str | None,
    output: Path | None,
) -> None:
    """Sign a club command and send it, as in: pbem club accept ridge

    The answer comes by mail. Accepting a challenge adds your nonce to its dice.
    """
    if not (lines := command_lines(" ".join(words))):
        raise Problem("give a command; 'pbem club --help' lists them")
    check_commands(lines)
    for line in lines:
        if advice := _NOT_THIS_WAY.get(line.lower().split()[0]):
            raise Problem(advice)
    settings, memory, mails = Settings.load(key, mailbox, sendmail), Memory(player_folder()), []
    if settings.mailbox:
        with settings.open_mailbox() as box:
            mails = Index(box, memory).mails
    if "@" in referee:
        to, referee = to or referee, ""
    to = parse_address(to) if to else find_address(mails, memory, referee)
    referee = find_key(mails, memory, to, referee)
    tell_remarks(memory)
    quoting = [with_opening(line, mails, referee) for line in lines]
    mail = signed_commands(settings.address, mails, to, referee, quoting, unlock(settings.key))
    if output or not settings.sending:
        output = output or Path("commands.eml")
        mailboxes = [settings.mailbox] if isinstance(settings.mailbox, Path) else []
        write_output(output, mail.as_file(), sources=mailboxes, private=True)
        say(f"Signed, and not yet sent. Open {output} in your mail program, and send it.")
    else:
        settings.send(to, mail.raw)
        say(f"Signed, and sent to {to}. The answer comes by mail.")
    if quoting != lines:
        say("Your nonce goes into every die and shuffle.")
    if any(map(lacks_nonce, quoting)):
        say("This adds no nonce: no mail of yours has that game's opening, as 'games' would.")
