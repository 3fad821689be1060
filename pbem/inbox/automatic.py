"""Telling mail that a machine sent from mail that a person wrote."""

import re
from collections.abc import Sequence
from email.message import Message

from pbem.inbox.mime import Part, header

_ROBOT = dict.fromkeys(("X-Autoreply", "X-Autorespond", "X-Autoresponder", "X-Vacation"), "") | {
    "Auto-Submitted": r"auto-replied",
    "Precedence": r"auto.reply",
    "X-Apple-Action": r"vacation",
    "Content-Type": r"multipart/report",
    "Content-Disposition": r"reaction",
    "Subject": r"auto(matic|mated)?[ -]?(reply|response)|out of (the )?office",
}
_BULK = dict.fromkeys(("List-Id", "List-Post"), "") | {
    "Auto-Submitted": r"(?!no\b).",
    "Return-Path": r"< ?>|<?mailer-daemon\b",
    "Precedence": r"bulk|junk|list",
}
_DAEMON = re.compile(r"mail(er)?[-_. ]?daemon|mail delivery (sub)?system|^< ?>$", re.I)
_POSTMASTER = re.compile(r"\b(post_?master|no-?reply)@", re.I)
_REPLY = re.compile(r"\w{1,4} ?:")
_TROUBLE = re.compile(r"deliver|fail|error|return|notif|unknown|reject", re.I)
_FAILED = re.compile(
    r"\W*(undeliver(able|ed)|returned mail|failure notice|non-?delivery|(mail )?delivery "
    r"(has )?(status|fail|report|notif)|mail system error|message (not delivered|delivery))",
    re.I,
)
_DELAYED = re.compile(
    r"\bdelay(ed)?\b|warning message only|only a warning|will (be )?retr(y|ied)"
    r"|(do not|don't) (need|have) to resend|not yet been delivered",
    re.I,
)
_COPY = re.compile(r"^(?:received|return-path|message-id|dkim-signature):|::pbem::", re.I | re.M)
_ADDRESS = re.compile(r"(?<![\w.+'-])[\w.+'-]{1,64}+@[a-z0-9-]++(?:\.[a-z0-9-]++)++", re.I)
_MOST_TEXT = 20_000
_MOST_ADDRESSES = 20


def is_automatic(message: Message) -> bool:
    return _has_any(message, _ROBOT) or _is_bounce(message)


def is_bulk(message: Message) -> bool:
    return _has_any(message, _BULK)


def _has_any(message: Message, marks: dict[str, str]) -> bool:
    return any(n in message and re.match(v, header(message, n), re.I) for n, v in marks.items())


def _is_bounce(message: Message) -> bool:
    author, subject = header(message, "From"), header(message, "Subject")
    return bool(
        "X-Failed-Recipients" in message
        or "delivery-status" in header(message, "Content-Type").lower()
        or _DAEMON.search(author)
        or _FAILED.match(subject)
        # A person may play from the postmaster's address.
        or (_POSTMASTER.search(author) and not _REPLY.match(subject) and _TROUBLE.search(subject))
    )


def bounced(message: Message, parts: Sequence[Part]) -> tuple[str, ...]:
    """The addresses that a notice of permanent failure may be about."""
    if not _is_bounce(message):
        return ()
    own = [part for part in parts if not part.enclosed]
    status = "\n".join(part.text for part in own if part.kind.endswith("delivery-status"))
    blocks = re.split(r"\n\r?\n", status[:_MOST_TEXT].lower())
    if any(re.search(r"^action ?:", block, re.M) for block in blocks):
        failed = "\n".join(b for b in blocks if re.search(r"^action ?: *fail", b, re.M))
        found = _addresses(" ".join(re.findall(r"^\w+-recipient ?:.*(?:\n .*)?", failed, re.M)))
        if found or not failed:
            return found
    if listed := _addresses(header(message, "X-Failed-Recipients")):
        return listed
    text = "\n".join(part.text for part in own if part.kind.startswith("text/"))[:_MOST_TEXT]
    notice = _COPY.split(text, 1)[0]
    if _DELAYED.search(f"{header(message, 'Subject')} {notice}"):
        return ()
    ends = _addresses(f"{header(message, 'From')} {header(message, 'To')}")
    return tuple(a for a in _addresses(notice) or _addresses(text) if a not in ends)


def _addresses(text: str) -> tuple[str, ...]:
    found = (address.lower().lstrip("'") for address in _ADDRESS.findall(text))
    return tuple(dict.fromkeys(found))[:_MOST_ADDRESSES]
