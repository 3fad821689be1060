"""Sending mail through a command, such as sendmail or msmtp."""

import shlex
import shutil
import subprocess
from pathlib import Path

from pbem.errors import Problem
from pbem.text import decode, one_line
from pbem.transport.base import Rejected

_NEED_A_FLAG = ("sendmail", "msmtp")
"""Named alone, these would not look for the recipient in the mail."""


class SendmailSender:
    """The shell runs the command, which gets the whole mail on standard input."""

    def __init__(self, command: str) -> None:
        alone = Path(command).name in _NEED_A_FLAG and len(command.split()) == 1
        self._command = f"{command} -t -i" if alone else command

    def check(self) -> None:
        """All that can be tested without sending a mail."""
        try:
            program = next(word for word in shlex.split(self._command) if "=" not in word)
        except (ValueError, StopIteration):
            raise Problem(f"'{one_line(self._command)}' is not a whole command") from None
        if not shutil.which(Path(program).expanduser()):
            raise Problem(f"there is no program '{one_line(program)}' to send mail with")

    def send(self, recipient: str, raw: bytes) -> None:
        mail = raw.replace(b"\r\n", b"\n")
        done = subprocess.run(self._command, shell=True, input=mail, capture_output=True)
        if done.returncode:
            said = one_line(decode(done.stderr or done.stdout), 400) or "no message"
            raise Rejected(f"'{one_line(self._command)}' ended with {done.returncode}: {said}")

    def close(self) -> None:
        pass
