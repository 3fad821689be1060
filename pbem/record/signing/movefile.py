"""A move file: a header that ties it to one prompt of one game, and then orders."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from engine.core.syntax import Line, order_lines
from pbem.errors import Problem
from pbem.record.signing.frozen_decoder import decode_signed
from pbem.record.typed import clean
from pbem.text import visible

MAX_MOVE_FILE = 128_000
"""In bytes, with its comments. It limits what is taken in, and never what is replayed."""
CHECK = "check"
"""As the first order, it asks for a preview. No game reads it, so the file is never played."""
HEADER_LINE = re.compile(r"(game|seat|after|prompt) ?: ?(.*)", re.IGNORECASE)


class Prompt(NamedTuple):
    """The one question that a seat has open. Its fields are the header's keys."""

    game: str
    seat: str
    after: str
    """The number and hash of the entry that issued it."""
    prompt: str
    """The secret code."""

    def header(self) -> str:
        return "".join(f"{key}: {value}\n" for key, value in self._asdict().items())

    def answer(self, orders: Iterable[Line]) -> bytes:
        """A move file, in the form that is signed."""
        return (self.header() + "".join(f"{line.text}\n" for line in orders)).encode()


def split_header(text: str) -> tuple[dict[str, str], list[Line]]:
    """Tell the header's lines from the orders, wherever they stand."""
    header: dict[str, str] = {}
    orders = order_lines(text)
    # A line that needs cleaning only fills a gap in the header. Otherwise it may be an order.
    for read in (str, clean):
        given, lines, orders = set(header), orders, []
        for line in lines:
            match = ":" in line.text and HEADER_LINE.fullmatch(read(line.text).lower())
            if not match or (key := match[1].casefold()) in given:
                orders.append(line)
                continue
            value = visible(match[2]).replace(" ", "")
            if header.setdefault(key, value) != value:
                raise Problem(f"line {line.number} is a second '{key}:' line, and they differ")
    if orders and clean(orders[0].words) == CHECK:
        orders[0] = orders[0]._replace(text=CHECK)
    return header, orders


@dataclass(frozen=True, slots=True)
class MoveFile:
    prompt: Prompt
    orders: list[Line]

    @classmethod
    def parse(cls, data: bytes) -> Self:
        header, orders = split_header(decode_signed(data))
        for key in Prompt._fields:
            if not header.get(key):
                raise Problem(
                    f"the move file has no '{key}:' line; start from the orders.txt that came "
                    "with your report, or let 'pbem move' add the header"
                )
        return cls(Prompt(*(header[key] for key in Prompt._fields)), orders)
