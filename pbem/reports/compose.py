"""From a draft to the bytes of a mail."""

from base64 import encodebytes
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from email.header import Header
from email.mime.base import MIMEBase
from email.mime.multipart import MIMEMultipart
from email.mime.nonmultipart import MIMENonMultipart
from email.policy import compat32
from email.utils import format_datetime, formataddr, make_msgid
from quopri import encodestring
from secrets import token_hex
from typing import Any, NamedTuple

from pbem.home.config import Config
from pbem.reports.templating import fill
from pbem.text import one_line, tidy

_POLICY = compat32.clone(linesep="\r\n", max_line_length=998)
"""Folding at 78 would break a long message id."""
_TYPES = {".txt": 'text/plain; charset="utf-8"', ".png": "image/png", ".gif": "image/gif"}


class Row(NamedTuple):
    """A line of a list, such as a command with what it does."""

    label: str
    note: str = ""
    command: str = ""
    """What a reply started by tapping it holds."""


Paragraph = str | list[Row]


@dataclass(frozen=True, slots=True)
class Draft:
    subject: str
    text: str
    html: str
    pictures: dict[str, bytes] = field(default_factory=dict)
    """By the id with which the HTML refers to each. A mail program may cache a picture under it."""
    attachments: dict[str, bytes] = field(default_factory=dict)
    thread: str = ""
    """The same in all mails that belong together."""


def notice(headline: str, paragraphs: Sequence[Paragraph], mailto: str = "") -> Draft:
    """A short mail with no board. With `mailto`, its commands are links."""
    values = {"headline": headline, "paragraphs": paragraphs, "mailto": mailto}
    return Draft(headline, fill("notice.txt", **values), fill("notice.html", **values))


def _text_part(subtype: str, text: str) -> MIMEBase:
    part = MIMENonMultipart("text", subtype, charset="utf-8")
    part.set_payload(encodestring(tidy(text).removesuffix("\n").encode() + b"\n").decode())
    part["Content-Transfer-Encoding"] = "quoted-printable"
    return part


def _file_part(name: str, data: bytes, disposition: str = "attachment") -> MIMEBase:
    """In base64, which keeps even a text file's line ends."""
    part = MIMENonMultipart(*_TYPES.get(name[-4:], "application/octet-stream").split("/"))
    part.set_payload(encodebytes(data).decode())
    part["Content-Transfer-Encoding"] = "base64"
    part.add_header("Content-Disposition", disposition, filename=name)
    return part


def _multipart(subtype: str, *parts: MIMEBase, **params: Any) -> MIMEBase:
    return MIMEMultipart(subtype, f"=_{token_hex(6)}", [*parts], **params)


def _body(draft: Draft) -> MIMEBase:
    """EmailMessage would parse each header several times over, which is slow."""
    body, html = _text_part("plain", draft.text), _text_part("html", draft.html)
    if draft.pictures:
        html = _multipart("related", html, type="text/html")
    for number, (cid, png) in enumerate(draft.pictures.items(), 1):
        picture = _file_part("board.png" if number == 1 else f"board-{number}.png", png, "inline")
        picture["Content-ID"] = f"<{cid}>"
        html.attach(picture)
    body = _multipart("alternative", body, html) if draft.html else body
    files = [_file_part(name, data) for name, data in draft.attachments.items()]
    return _multipart("mixed", body, *files) if files else body


def _header_text(text: str) -> str:
    """Anybody's text. A mail program would decode an encoded word in it, line breaks and all."""
    text = one_line(text, 300).replace("=?", "= ?")
    return text if text.isascii() else Header(text, "utf-8", 76, "Subject").encode()


def compose(
    draft: Draft,
    config: Config,
    recipient: str,
    now: datetime,
    answers: str | None,
    unsubscribe: str = "",
) -> bytes:
    """`answers` is the id of the mail that this one answers: empty if it had none."""
    if not f"{recipient}{answers}{unsubscribe}".isprintable():
        raise ValueError("a header cannot hold a line break or a control character")
    headers = {
        "From": formataddr((_header_text(config.name), config.address)),
        "To": recipient,
        "Subject": _header_text(draft.subject),
        "Date": format_datetime(now),
        "Message-ID": make_msgid(domain=config.address.partition("@")[2]),
        "Auto-Submitted": "auto-generated" if answers is None else "auto-replied",
        "X-Auto-Response-Suppress": "OOF, AutoReply",
    }
    if unsubscribe:
        headers["List-Unsubscribe"] = f"<{unsubscribe}>"
    root = [f"<{draft.thread}@{config.address.partition('@')[2]}>"] if draft.thread else []
    if answers and "=?" not in answers:
        headers["In-Reply-To"] = answers
        root.append(answers)
    if root:
        headers["References"] = " ".join(root)
    message = _body(draft)
    for name, value in headers.items():
        message[name] = value
    return message.as_bytes(policy=_POLICY)
