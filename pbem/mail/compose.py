"""From a draft to the bytes of a mail."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, make_msgid
from functools import cache
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from pbem.config import Config
from pbem.text import one_line, printable

BOARD_ID = "board@pbem.invalid"

_BODY_POLICY = SMTP.clone(cte_type="7bit")
# Folding at the usual width would mangle a long id in In-Reply-To.
_POLICY = _BODY_POLICY.clone(max_line_length=998)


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


def _unmarked(value: object) -> object:
    """Only a template may write the marks by which the referee knows its own words in a reply."""
    return value.replace("::", ": :") if isinstance(value, str) else value


@cache
def _templates() -> Environment:
    return Environment(
        loader=PackageLoader("pbem.mail"),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        finalize=_unmarked,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def fill(template: str, **values: Any) -> str:
    return printable(_templates().get_template(template).render(**values))


def notice(headline: str, paragraphs: Sequence[Paragraph], mailto: str = "") -> Draft:
    """A short mail with no board. With `mailto`, its commands are links."""
    values = {"headline": headline, "paragraphs": paragraphs, "mailto": mailto}
    return Draft(headline, fill("notice.txt", **values), fill("notice.html", **values))


def _html_part(draft: Draft) -> EmailMessage:
    html = EmailMessage(_BODY_POLICY)
    html.set_content(draft.html, subtype="html", cte="quoted-printable")
    if draft.board:
        cid, name = f"<{BOARD_ID}>", "board.png"
        html.add_related(draft.board, "image", "png", cid=cid, filename=name, disposition="inline")
    return html


def compose(
    draft: Draft,
    config: Config,
    recipient: str,
    now: datetime,
    answers: str | None,
    unsubscribe: str = "",
) -> bytes:
    """`answers` is the id of the mail that this one answers: empty if it had none."""
    message = EmailMessage(_BODY_POLICY)
    message.set_content(draft.text, cte="quoted-printable")
    if draft.html:
        message.make_alternative()
        message.attach(_html_part(draft))
    for name, data in draft.attachments.items():
        # Given as bytes, so that base64 keeps even a text file's line ends.
        kind = ("text", "plain") if name.endswith(".txt") else ("application", "octet-stream")
        charset = {"charset": "utf-8"} if name.endswith(".txt") else {}
        message.add_attachment(data, *kind, filename=name, params=charset)
    message["From"] = Address(_header_text(config.name), addr_spec=config.address)
    message["To"] = recipient
    message["Subject"] = _header_text(draft.subject)
    message["Date"] = format_datetime(now)
    message["Message-ID"] = make_msgid(domain=config.address.partition("@")[2])
    message["Auto-Submitted"] = "auto-generated" if answers is None else "auto-replied"
    message["X-Auto-Response-Suppress"] = "OOF, AutoReply"
    if unsubscribe:
        message["List-Unsubscribe"] = f"<{unsubscribe}>"
    if answers and "=?" not in answers:
        message["In-Reply-To"] = message["References"] = answers
    return message.as_bytes(policy=_POLICY)


def _header_text(text: str) -> str:
    """The email package would decode an encoded word in it, line breaks and all."""
    return one_line(text, 300).replace("=?", "= ?")
