"""Cutting a mail into its parts.

The standard library reads the headers and undoes the transfer encodings. Its body parser tests
each line against each open boundary, and would take over half a minute on a mail within the
limits of size and depth, so the bodies are cut here.
"""

import codecs
import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import BytesHeaderParser
from email.utils import getaddresses
from itertools import islice, pairwise
from typing import cast

from asn1crypto.cms import ContentInfo

from pbem.errors import Problem
from pbem.home.config import parse_address
from pbem.text import decode

MAX_DEPTH = 20
MAX_PARTS = 500
MAX_OPAQUE = 1_000_000
"""Bytes in all opaque S/MIME signatures together, which are slow to open."""
ENCRYPTED = "it is encrypted, and the referee cannot decrypt mail; send it without encryption"

_MOST_HEAD = 200_000
_MOST_PART_HEAD = 10_000
_HEAD_END = re.compile(rb"^(?![!-9;-~]{1,200}+:|[ \t]|From )", re.MULTILINE)
_NAME_AND_ADDRESS = re.compile(r'(?:"[^"]*"|[^<>])*+<([^<>]+)>\s*')
_OPAQUE = ("application/pkcs7-mime", "application/x-pkcs7-mime")
_GUESSED = ("ascii", "utf-8", "utf-16", "idna", "punycode", "unicode-escape", "raw-unicode-escape")
_SUPERSETS = {"iso8859-1": "cp1252", "gb2312": "gb18030", "euc_kr": "cp949"}
_ALIASES = {"windows-874": "cp874", "iso-8859-8-i": "iso-8859-8"}


@dataclass(frozen=True, slots=True)
class Part:
    """A leaf of the message, with its transfer encoding undone."""

    kind: str
    filename: str
    charset: str | None
    data: bytes
    attached: bool = False
    enclosed: bool = False
    """It belongs to another mail, which this one carries."""
    embedded: bool = False
    """The HTML refers to it, as to a logo."""
    alternative: bool = False
    """Another part says the same in another form."""
    spare: bool = False
    """An alternative to a part that is easier to read."""
    soft_break: str | None = None
    """In format=flowed text, what a space at the end of a line stands for."""

    @property
    def text(self) -> str:
        return _decode(self.data, self.charset)

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


def _decode(data: bytes, charset: str | None) -> str:
    if charset and not data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        with suppress(LookupError, ValueError):
            name = codecs.lookup(_ALIASES.get(charset, charset)).name
            if name not in _GUESSED:
                text = data.decode(_SUPERSETS.get(name, name), "replace")
                # UTF-7 can yield half a surrogate pair, which nothing later could store.
                return text.encode(errors="replace").decode().removeprefix("\ufeff")
    return decode(data)


def header(message: Message, name: str) -> str:
    """A header's text on one line, whatever its encoding."""
    value = message.get(name, "")
    try:
        chunks = decode_header(value[:2000] if isinstance(value, str) else value)
    except (HeaderParseError, ValueError):
        chunks = [(str(value), None)]
    text = "".join(c if isinstance(c, str) else _decode(c, charset) for c, charset in chunks)
    return " ".join(text[:2000].split())


def sender(message: Message) -> str:
    # Undecoded, or a display name could decode to something that looks like an address.
    written = str(message.get("From", ""))[:1000]
    # People put an address or a comma into their name, and not every program then quotes it.
    if named := _NAME_AND_ADDRESS.fullmatch(written):
        written = named[1]
    try:
        found = [address for _, address in getaddresses([written]) if "@" in address]
        return parse_address(found[0]) if len(found) == 1 else ""
    except (Problem, RecursionError):
        return ""


def split(raw: bytes, most: int = _MOST_HEAD) -> tuple[Message, bytes]:
    """The headers and the body."""
    if b"\n" not in raw:
        raw = raw.replace(b"\r", b"\n")
    found = _HEAD_END.search(raw)
    end = found.start() if found else len(raw)
    # The compat32 policy, because the newer one raises on headers that real mail has.
    message = BytesHeaderParser().parsebytes(raw[: min(end, most)])
    for name in ("Content-Type", "Content-Disposition"):
        # Reading parameters takes quadratic time.
        if len(value := str(message.get(name, ""))) > 1000:
            message.replace_header(name, value[:1000])
    return message, raw[end:].removeprefix(b"\r").removeprefix(b"\n")


def leaves(message: Message, body: bytes) -> list[Part]:
    """Every part, in order. Raises `Problem` for a mail that is encrypted or beyond a limit."""
    return _Walk(sender(message)).parts(message, body, 0, alone=True)


def _parameter(message: Message, name: str, field: str = "content-type") -> str:
    try:
        value = message.get_param(name, "", field)
    except (TypeError, ValueError):
        return ""
    if isinstance(value, tuple):
        return _decode(value[2].encode("latin-1", "replace"), value[0])
    return value


def _filename(message: Message) -> str:
    name = _parameter(message, "filename", "content-disposition") or _parameter(message, "name")
    holder = Message()
    holder["Name"] = name.encode(errors="replace").decode()
    return header(holder, "Name")


def _undo_transfer(message: Message, body: bytes) -> bytes:
    part = Message()
    part["Content-Transfer-Encoding"] = header(message, "Content-Transfer-Encoding")
    part.set_payload(body)
    return cast(bytes, part.get_payload(decode=True))


def _signed_content(der: bytes) -> bytes:
    """The mail inside an opaque S/MIME signature (RFC 5652), which itself is not checked."""
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        content = ContentInfo.load(der)["content"]["encap_content_info"]["content"].native
        if isinstance(content, bytes):
            return content
    raise Problem(ENCRYPTED)


def _sections(body: bytes, boundary: str) -> list[bytes]:
    mark = re.escape(boundary.encode(errors="replace"))
    body = b"\n" + body
    cuts = []
    for cut in islice(re.finditer(rb"\n--%b(--)?[ \t\r]*+(?=\n|\Z)" % mark, body), MAX_PARTS + 2):
        cuts.append(cut.span())
        if cut[1]:
            break
    else:
        cuts.append((len(body), len(body)))
    return [body[a[1] + 1 : b[0]].removesuffix(b"\r") for a, b in pairwise(cuts)]


def _prefer_plain(choices: list[list[Part]]) -> list[Part]:
    def rank(parts: list[Part]) -> int:
        kinds = {part.kind for part in parts if not part.attached and part.data.strip()}
        return 0 if "text/plain" in kinds else 1 if "text/html" in kinds else 2

    best = min(choices, key=rank)
    return [
        part if part.attached else replace(part, alternative=True, spare=parts is not best)
        for parts in choices
        for part in parts
    ]


@dataclass(slots=True)
class _Walk:
    author: str
    seen: int = 0
    opaque: int = 0

    def parts(self, message: Message, body: bytes, depth: int, alone: bool) -> list[Part]:
        """`alone` says that all above this part is extras."""
        self.seen += 1
        if depth > MAX_DEPTH:
            raise Problem(f"its MIME parts are nested more than {MAX_DEPTH} deep")
        if self.seen > MAX_PARTS:
            raise Problem(f"it has more than {MAX_PARTS} MIME parts")
        kind = message.get_content_type()
        if kind == "multipart/encrypted":
            raise Problem(ENCRYPTED)
        if kind.startswith("multipart/"):
            if sections := _sections(body, _parameter(message, "boundary").rstrip()):
                alone &= len(sections) == 1 or kind == "multipart/signed"
                found = [self.parts(*split(s, _MOST_PART_HEAD), depth + 1, alone) for s in sections]
                if kind == "multipart/alternative":
                    return _prefer_plain(found)
                return [part for parts in found for part in parts]
            kind = "text/plain"
        data, name = _undo_transfer(message, body), _filename(message)
        if kind in _OPAQUE or name.lower() == "smime.p7m":
            self.opaque += len(data)
            if self.opaque > MAX_OPAQUE:
                raise Problem(
                    f"its S/MIME wrapper holds over {MAX_OPAQUE:,} bytes; send it without S/MIME"
                )
            return self.parts(*split(_signed_content(data), _MOST_PART_HEAD), depth + 1, alone)
        attached = bool(name) or message.get_content_disposition() == "attachment"
        if kind in ("message/rfc822", "message/global") or name.lower().endswith(".eml"):
            inner, rest = split(data, _MOST_PART_HEAD)
            own = alone and not attached and sender(inner) == self.author
            parts = self.parts(inner, rest, depth + 1, own)
            return parts if own else [replace(part, enclosed=True) for part in parts]
        soft_break = None
        if _parameter(message, "format").lower() == "flowed":
            soft_break = "" if _parameter(message, "delsp").lower() == "yes" else " "
        charset = _parameter(message, "charset").lower() or None
        embedded = "Content-ID" in message and message.get_content_disposition() != "attachment"
        return [Part(kind, name, charset, data, attached, embedded=embedded, soft_break=soft_break)]
