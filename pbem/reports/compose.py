"""From a draft to the bytes of a mail."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from email.utils import format_datetime, make_msgid
from typing import NamedTuple

from pbem.home.config import Config
from pbem.reports.templating import fill
from pbem.reports.wire import (
    Entity,
    file_part,
    header_text,
    message,
    multipart,
    named_address,
    text_part,
)

_TEXT_FILE = 'text/plain; charset="utf-8"'
_OTHER_FILE = "application/octet-stream"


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
    board: bytes | None = None
    attachments: dict[str, bytes] = field(default_factory=dict)
    board_id: str = ""
    """By which the HTML refers to the board. A mail program may cache a picture under it."""
    thread: str = ""
    """The same in all mails that belong together."""


def notice(headline: str, paragraphs: Sequence[Paragraph], mailto: str = "") -> Draft:
    """A short mail with no board. With `mailto`, its commands are links."""
    values = {"headline": headline, "paragraphs": paragraphs, "mailto": mailto}
    return Draft(headline, fill("notice.txt", **values), fill("notice.html", **values))


def _body(draft: Draft) -> Entity:
    body = text_part("plain", draft.text)
    if draft.html:
        html = text_part("html", draft.html)
        if draft.board:
            board = file_part("image/png", "board.png", draft.board, content_id=draft.board_id)
            html = multipart("related", [html, board], root="text/html")
        body = multipart("alternative", [body, html])
    files = [
        file_part(_TEXT_FILE if name.endswith(".txt") else _OTHER_FILE, name, data)
        for name, data in draft.attachments.items()
    ]
    return multipart("mixed", [body, *files]) if files else body


def compose(
    draft: Draft,
    config: Config,
    recipient: str,
    now: datetime,
    answers: str | None,
    unsubscribe: str = "",
) -> bytes:
    """`answers` is the id of the mail that this one answers: empty if it had none."""
    headers = {
        "From": named_address(config.name, config.address),
        "To": recipient,
        "Subject": header_text("Subject", draft.subject),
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
    return message(headers, _body(draft))
