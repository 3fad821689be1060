"""HTML as the lines that its reader sees, with ">" before each line of a quotation.

It builds no tree. Tree builders drop what is nested deeply, and an order must never be dropped.
"""

import re
from html import unescape

from pbem.errors import Problem

MAX_TAGS = 200_000
MAX_SHOWN = 2_000_000

_MARKUP = re.compile(
    r"<(?:!--.*?(?:-->|\Z)"
    r"|(style|script|title)\b.*?(?:</\1\s*+>|\Z)"
    r"|(/?)([a-z][a-z0-9:-]*+)(?=[\s/>])((?:[^>=]++|=\"[^\"]{0,2000}+\"|=)*+)(?:>|\Z)"
    r"|[!?][^>]*+(?:>|\Z))",
    re.IGNORECASE | re.DOTALL,
)
_BLOCK = re.compile(r"p|div|li|[oud]l|d[dt]|tr|table|h[1-6r]|pre|blockquote|section|center|body")
_INDENT_ONLY = re.compile(r"border: ?none(?!.*border-left)", re.IGNORECASE | re.DOTALL)
_KEEPS_BREAKS = re.compile(r"white-space: ?pre", re.IGNORECASE)
_SPACE = re.compile(r"[ \t\r\n]+")
_LONG_NUMBER = re.compile(r"&#(?=[0-9]{9})")


def flatten(html: str) -> str:
    page, at = _Page(), 0
    for number, found in enumerate(_MARKUP.finditer(html)):
        if number > MAX_TAGS:
            raise Problem(f"its HTML has more than {MAX_TAGS:,} tags")
        page.write(html[at : found.start()])
        at = found.end()
        if found[3]:
            page.tag(found[3].lower(), bool(found[2]), found[4][:1000])
    page.write(html[at:])
    page.end_line()
    return "\n".join(page.lines)


class _Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.words: list[str] = []
        self.written = 0
        self.quotes = [False]
        """For each open blockquote, whether it is in a quotation. Some only indent."""
        self.verbatim: list[str] = []
        """The element that keeps line breaks, and those of its name that are open inside it."""

    def write(self, text: str) -> None:
        self.written += len(text)
        if self.written > MAX_SHOWN:
            raise Problem(f"its HTML has more than {MAX_SHOWN:,} characters of text")
        if not self.verbatim:
            text = _SPACE.sub(" ", text)
        if self.words or text.strip(" "):
            # Python refuses to read a number of thousands of digits.
            self.words.append(unescape(_LONG_NUMBER.sub("&amp;#", text)))

    def end_line(self, even_empty: bool = False) -> None:
        if self.words or even_empty:
            margin = "> " if self.quotes[-1] else ""
            self.lines.append(margin + "".join(self.words).strip(" ").replace("\n", f"\n{margin}"))
            self.words = []

    def tag(self, name: str, closes: bool, attributes: str) -> None:
        if name == "br" or _BLOCK.fullmatch(name):
            self.end_line(even_empty=name == "br")
        elif name in ("td", "th"):
            self.write(" ")
        elif name in ("s", "strike", "del"):
            self.write("~~")
        if name == "blockquote" and not closes:
            self.quotes.append(self.quotes[-1] or not _INDENT_ONLY.search(attributes))
        elif name == "blockquote" and len(self.quotes) > 1:
            self.quotes.pop()
        if self.verbatim[-1:] == [name] and closes:
            self.verbatim.pop()
        elif self.verbatim[-1:] == [name] or (
            not closes and (name == "pre" or _KEEPS_BREAKS.search(attributes))
        ):
            self.verbatim.append(name)
