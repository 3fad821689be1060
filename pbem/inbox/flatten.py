"""HTML as the lines that its reader sees, with ">" before each line of a quotation.

It builds no tree. Tree builders drop what is nested deeply, and an order must never be dropped.
"""

import re
from collections import Counter
from functools import lru_cache
from html.parser import HTMLParser
from typing import NamedTuple

from pbem.errors import Problem

_BLOCK = re.compile(r"p|div|li|[oud]l|d[dt]|tr|table|h[1-6r]|pre|blockquote|section|center|body")
_EMPTY = ("br", "hr", "img", "meta", "link", "input", "col", "wbr", "base", "area", "head")
_STYLE_OF = {"pre": "white-space:pre"} | dict.fromkeys(("s", "strike", "del"), "line-through")
_UNSEEN = re.compile(
    r"line-through|display:none|visibility:hidden|mso-hide:all|(?<!-)color:transparent"
    r"|(?:opacity|max-height):0(?![.\d])"
)
_COLOUR = re.compile(r"(?<!-)color:([^;]+)")
_BACKGROUND = re.compile(r"background(?:-color)?:([^;]+)")
_FONT_SIZE = re.compile(r"font-size:(0(?![.\d]))?")
_AT_RULE = re.compile(r"@[^{}@]*+\{(?:[^{}]*+\{[^{}]*+\})*+[^{}]*+\}")
_SPACE = re.compile(r"[ \t\r\n]+")


class Page(NamedTuple):
    text: str
    unseen: list[str]
    """What is struck out or hidden, outside any quotation."""


class _Element(NamedTuple):
    tag: str = ""
    depth: int = 0
    verbatim: bool = False
    unseen: bool = False
    sizeless: bool = False
    """Unlike `unseen`, an element within it can undo this."""


class _Look(NamedTuple):
    """What one style says."""

    verbatim: bool
    unseen: bool
    indent_only: bool
    sizeless: bool | None
    colour: str
    background: str


@lru_cache(maxsize=4096)
def _look(style: str) -> _Look:
    """A style sheet's rule may apply to every tag of a page, so it is read only once."""
    style = style.replace(" ", "")
    size = _FONT_SIZE.search(style)
    return _Look(
        "white-space:pre" in style,
        bool(_UNSEEN.search(style)),
        "border:none" in style.rpartition("border-left")[2],
        bool(size[1]) if size else None,
        ["", *_COLOUR.findall(style)][-1],
        ["", *_BACKGROUND.findall(style)][-1],
    )


@lru_cache(maxsize=1)  # One mail's body is asked for several times.
def flatten(html: str) -> Page:
    reader = _Reader()
    try:
        # Not closed, which takes quadratic time: as in a browser, an unfinished tag is the end.
        reader.feed(f"{html}<hr>")
    except (AssertionError, ValueError):
        raise Problem("its HTML is damaged; send it as plain text") from None
    reader.end_line()
    return Page("\n".join(reader.lines), reader.unseen)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self.unseen: list[str] = []
        self.words: list[str] = []
        self.open = [_Element()]
        self.counts: Counter[str] = Counter()
        self.styles: dict[str, str] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("p", "li") and self.open[-1].tag == tag:
            self.handle_endtag(tag)
        if tag == "br" or _BLOCK.fullmatch(tag):
            self.end_line(even_empty=tag == "br")
        elif tag in ("td", "th"):
            self.handle_data(" ")
        if tag in _EMPTY:
            return
        given, outer = {name: (value or "")[:2000].lower() for name, value in attrs}, self.open[-1]
        names = [f".{name}" for name in given.get("class", "").split()[:10]]
        rules = [self.styles.get(name, "") for name in (*names, f"#{given.get('id')}")]
        looks = [_look(s) for s in (given.get("style"), _STYLE_OF.get(tag), *rules) if s]
        colour = next((look.colour for look in looks if look.colour), None)
        unseen = any(look.unseen or (colour and look.background == colour) for look in looks)
        quotes = tag == "blockquote" and not any(look.indent_only for look in looks)
        element = _Element(
            tag,
            min(outer.depth + quotes, 9),
            outer.verbatim or any(look.verbatim for look in looks),
            outer.unseen or "hidden" in given or unseen,
            next((look.sizeless for look in looks if look.sizeless is not None), outer.sizeless),
        )
        self.open.append(element)
        self.counts[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        if _BLOCK.fullmatch(tag):
            self.end_line()
        while self.counts[tag]:
            closed = self.open.pop().tag
            self.counts[closed] -= 1
            if closed == tag:
                break

    def handle_data(self, data: str) -> None:
        element = self.open[-1]
        if element.tag == "style":
            for rule in _AT_RULE.sub("", data[:50_000].lower()).split("}"):
                selectors, _, style = rule.partition("{")
                names = re.findall(r"([.#][\w-]+)\s*(?:,|$)", selectors[-500:])
                self.styles |= dict.fromkeys(names, style[:500])
        elif element.tag in ("script", "title"):
            pass
        elif element.unseen or element.sizeless:
            if data.strip() and not element.depth:
                self.unseen.append(data)
        elif element.verbatim or self.words or data.strip(" \t\r\n"):
            self.words.append(data if element.verbatim else _SPACE.sub(" ", data))

    def end_line(self, even_empty: bool = False) -> None:
        if self.words or even_empty:
            margin = "> " * self.open[-1].depth
            self.lines.append(margin + "".join(self.words).strip(" ").replace("\n", f"\n{margin}"))
            self.words = []
