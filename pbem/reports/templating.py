"""Filling in the templates of mail."""

import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from pbem.text import printable


def _unmarked(value: object) -> object:
    """Only a template may write the marks by which the referee knows its own words in a reply."""
    return value.replace("::", ": :") if isinstance(value, str) and "::" in value else value


@cache
def _line(width: int, whole_words: bool) -> re.Pattern[str]:
    long_word = "[^ ]+" if whole_words else f"[^ ]{{{width}}}"
    return re.compile(f"[^ ].{{0,{width - 1}}}(?<! )(?= |$)|{long_word}")


def _wrap(text: str, width: int, margin: str = "", whole_words: bool = False) -> str:
    """Each line but the first begins with `margin`. Jinja's own filter is ten times slower."""
    pattern = _line(width, whole_words)
    lines = [line for given in text.splitlines() for line in pattern.findall(given) or [""]]
    return f"\n{margin}".join(lines)


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("pbem.reports"),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        finalize=_unmarked,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters["wrap"] = _wrap
    return environment


def fill(template: str, **values: Any) -> str:
    return printable(_templates().get_template(template).render(**values))
