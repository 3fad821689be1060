"""A player's mail to a referee."""

import re
from email import policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from typing import NamedTuple

from pbem.player.reports import Mail
from pbem.text import one_line

_POLICY = policy.SMTP.clone(max_line_length=998)
"""Folding at 78 would break a long message id."""
_MESSAGE_ID = re.compile(r"<[\w.$%+-]{1,250}@[\w.-]{1,250}>", re.ASCII)


class Reply(NamedTuple):
    recipient: str
    message_id: str
    raw: bytes

    def as_file(self) -> bytes:
        """Outlook and Thunderbird open a mail with this header as one to send."""
        return b"X-Unsent: 1\r\n" + self.raw


def is_ours(message_id: str) -> bool:
    return ".pbem@" in message_id


def write_mail(
    sender: str, answered: Mail, subject: str, text: str, signed: tuple[str, bytes] | None = None
) -> Reply:
    """`signed` is a file's name and bytes. `subject` serves if the answered mail has none."""
    mail, sender = EmailMessage(_POLICY), sender or answered.recipient
    if sender:
        mail["From"] = sender
    mail["To"] = answered.sender
    subject = f"Re: {answered.subject}" if answered.subject else subject
    mail["Subject"] = one_line(subject, 400).replace("=?", "= ?")
    mail["Date"] = formatdate(localtime=True)
    mail["Message-ID"] = message_id = make_msgid("pbem", sender.partition("@")[2] or "pbem.invalid")
    if _MESSAGE_ID.fullmatch(answered.message_id):
        mail["In-Reply-To"] = answered.message_id
        thread = [*_MESSAGE_ID.findall(answered.references)[:1], answered.message_id]
        mail["References"] = " ".join(thread)
    mail.set_content(text, cte="quoted-printable")
    if signed:  # As text, its line ends would be changed, and its signature broken.
        mail.add_attachment(signed[1], "application", "octet-stream", filename=signed[0])
    return Reply(answered.sender, message_id, mail.as_bytes())
