"""TOML as people save it, with the line on which a key stands."""

import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from pbem.errors import Problem
from pbem.text import decode, one_line, tidy, visible

KeyPath = tuple[str | int, ...]

_TABLE = re.compile(r"\s*(\[\[?)([\w.\-\"' ]+)\]\]?\s*(#.*)?$")
_KEY = re.compile(r"([\w.\-\"' ]+)=(.*)")
_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){65}""")
"""tomllib takes quadratic time over such a key. A row of a map is too short to look like one."""
_CURLY_QUOTES = set("\u201c\u201d\u201e\u2018\u2019")
_TEXT_OR_ODD = re.compile(
    r'"""(?:\\.|[^"\\]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:\\.|[^"\\\n])*+"?'
    r"|'[^'\n]*+'?|#[^\n]*+|(?P<odd>[^\x00-\x7f])",
    re.DOTALL,
)
"""Each kind of string, a comment, or a character that TOML allows only in those."""


def _ordinary(found: re.Match[str]) -> str:
    if not (odd := found["odd"]):
        return found[0]
    return " " if odd.isspace() else visible(odd)


class TomlFile:
    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        text = _TEXT_OR_ODD.sub(_ordinary, tidy(decode(data)))
        self._lines = text.split("\n")
        if long := _LONG_KEY.search(text):
            number = text.count("\n", 0, long.start()) + 1
            raise Problem(f"{name}, line {number}: a key has too many dotted parts")
        try:
            self.document: dict[str, Any] = tomllib.loads(text)
        except RecursionError:
            raise Problem(f"{name}: its brackets are nested too deeply") from None
        except ValueError as error:
            raise Problem(self._syntax_error(str(error))) from None

    def _syntax_error(self, message: str) -> str:
        match = _POSITION.fullmatch(message)
        if not match:
            return f"{self.name}: not valid TOML: {one_line(message)}"
        number = int(match[2] or len(self._lines))
        curly = _CURLY_QUOTES.intersection(self._lines[number - 1])
        hint = '; use straight quotes (") in place of curly ones' if curly else ""
        return f"{self.name}, line {number}: not valid TOML: {one_line(match[1])}{hint}"

    def check_not_slid(self, key: str) -> None:
        """For a key that is read before the rest, and so must be found at the top."""
        if key not in self.document and (below := [p for p in self._key_lines if p[-1] == key]):
            raise Problem(
                f"{self.where(below[0])}: '{key}' has slid into the table '{below[0][0]}'; "
                "move it up, above the first [table]"
            )

    def where(self, path: Sequence[str | int], row: int | None = None) -> str:
        """Name the line of a key, or of the table around it. `row` is a line of its text."""
        lines = self._key_lines
        # Validators add steps of their own to a path, which the file does not have.
        found: KeyPath = ()
        for step in path:
            if (*found, step) in lines:
                found = (*found, step)
        if not found:
            return self.name
        number = lines[found]
        if row is not None:
            number += row - (not self._lines[number - 1].endswith(('"""', "'''")))
        return f"{self.name}, line {number}"

    @cached_property
    def _key_lines(self) -> dict[KeyPath, int]:
        """tomllib keeps no positions, so find them again in text that is known to be valid."""
        lines: dict[KeyPath, int] = {}
        lengths: Counter[KeyPath] = Counter()
        table: KeyPath = ()
        array: KeyPath = ()
        quote = ""
        for number, line in enumerate(self._lines, 1):
            path: KeyPath = ()
            if quote:
                quote = "" if quote in line else quote
            elif array:
                if line.lstrip().startswith("]"):
                    array = ()
                elif line.partition("#")[0].strip():
                    path = (*array, lengths[array])
                    lengths[array] += 1
            elif header := _TABLE.match(line):
                table = ()
                *parents, last = _dotted(header[2])
                for key in parents:
                    table = (*table, key)
                    table = (*table, lengths[table] - 1) if lengths[table] else table
                table = (*table, last)
                if header[1] == "[[":
                    lengths[table] += 1
                    table = (*table, lengths[table] - 1)
                path = table
            elif pair := _KEY.match(line.lstrip()):
                path = (*table, *_dotted(pair[1]))
                quote = next((q for q in ('"""', "'''") if pair[2].count(q) == 1), "")
                array = path if pair[2].partition("#")[0].strip() == "[" else ()
            for length in range(1, len(path) + 1):
                lines.setdefault(path[:length], number)
        return lines


def _dotted(key: str) -> list[str]:
    return [part.strip(" \"'") for part in key.split(".")]
