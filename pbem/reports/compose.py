"""From a draft to the bytes of a mail."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, formataddr, make_msgid
from typing import NamedTuple

from pbem.home.config import Config
from pbem.reports.templating import fill
from pbem.text import one_line, tidy

_POLICY = SMTP.clone(max_line_length=76, refold_source="none")
"""A header that is set raw stays as it is, since folding would break a long message id."""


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


def _body(draft: Draft) -> EmailMessage:
    message = EmailMessage(_POLICY)
    message.set_content(tidy(draft.text), cte="quoted-printable")
    if draft.html:
        message.add_alternative(tidy(draft.html), "html", cte="quoted-printable")
        if draft.board:
            *_, html = message.iter_parts()
            cid = f"<{draft.board_id}>"
            html.add_related(
                draft.board, "image", "png", disposition="inline", filename="board.png", cid=cid
            )
            html.set_param("type", "text/html")
    # Bytes go in base64, which keeps even a text file's line ends.
    for name, data in draft.attachments.items():
        is_text = name.endswith(".txt")
        kind = ("text", "plain") if is_text else ("application", "octet-stream")
        params = {"charset": "utf-8"} if is_text else {}
        message.add_attachment(data, *kind, filename=name, params=params)
    return message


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
        message.set_raw(name, Header(value, header_name=name).encode(maxlinelen=998))
    return message.as_bytes()
