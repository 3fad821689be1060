"""Writing MIME, in seven bits and with CRLF.

The standard library's generator parses each header many times over and encodes in Python, which
took a third of a turn.
"""

import binascii
import re
from collections.abc import Mapping, Sequence
from email.header import Header
from email.utils import formataddr
from struct import Struct
from typing import NamedTuple
from urllib.parse import quote

from pbem.text import one_line, tidy

_HEADER_VALUE = re.compile(r"[ -~]*(?:\r\n [ -~]+)*")
_BASE64_LINE = 76


class Entity(NamedTuple):
    """A part of a mail, already encoded."""

    headers: dict[str, str]
    body: list[bytes]


def text_part(subtype: str, text: str) -> Entity:
    # binascii would make a line too long by escaping a space at its end.
    lines = tidy(text).removesuffix("\n").replace("\n", "\r\n") + "\r\n"
    headers = {
        "Content-Type": f'text/{subtype}; charset="utf-8"',
        "Content-Transfer-Encoding": "quoted-printable",
    }
    return Entity(headers, [binascii.b2a_qp(lines.encode())])


def file_part(kind: str, name: str, data: bytes, content_id: str = "") -> Entity:
    """In base64, which keeps even a text file's line ends. With an id, it is shown inline."""
    escaped = quote(name, safe="")
    named = f'filename="{name}"' if escaped == name else f"filename*=utf-8''{escaped}"
    headers = {
        "Content-Type": kind,
        "Content-Transfer-Encoding": "base64",
        "Content-Disposition": f"{'inline' if content_id else 'attachment'}; {named}",
    }
    if content_id:
        headers["Content-ID"] = f"<{content_id}>"
    coded = binascii.b2a_base64(data, newline=False)
    whole, rest = divmod(len(coded), _BASE64_LINE)
    lines = Struct(f"{_BASE64_LINE}s" * whole + f"{rest}s" * bool(rest)).unpack(coded)
    return Entity(headers, [b"\r\n".join(lines), b"\r\n"])


def multipart(subtype: str, parts: Sequence[Entity], root: str = "") -> Entity:
    """A subtype may be used once in a mail. `root` is the type of a related part's first."""
    boundary = f"=_pbem_{subtype}"  # Neither base64 nor quoted-printable can hold "=_".
    body = []
    for part in parts:
        body += [f"--{boundary}\r\n".encode(), _head(part.headers), *part.body, b"\r\n"]
    kind = f'multipart/{subtype}; boundary="{boundary}"' + f'; type="{root}"' * bool(root)
    return Entity({"Content-Type": kind}, [*body, f"--{boundary}--\r\n".encode()])


def message(headers: Mapping[str, str], content: Entity) -> bytes:
    return b"".join([_head({**headers, "MIME-Version": "1.0", **content.headers}), *content.body])


def _head(headers: Mapping[str, str]) -> bytes:
    for name, value in headers.items():
        if not _HEADER_VALUE.fullmatch(value):
            raise ValueError(f"the header {name} cannot hold {value!r}")
    return "".join([*(f"{name}: {value}\r\n" for name, value in headers.items()), "\r\n"]).encode()


def _plain(text: str) -> str:
    """A mail program would decode an encoded word in it, line breaks and all."""
    return one_line(text, 300).replace("=?", "= ?")


def header_text(name: str, text: str) -> str:
    """Anybody's text as the value of a header."""
    text = _plain(text)
    return text if text.isascii() else Header(text, "utf-8", 76, name).encode(linesep="\r\n")


def named_address(name: str, address: str) -> str:
    if name.isascii():
        return formataddr((_plain(name), address))
    return f"{header_text('From', name)} <{address}>"
