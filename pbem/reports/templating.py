"""Filling in the templates of mail."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from pbem.text import printable


def _unmarked(value: object) -> object:
    """Only a template may write the marks by which the referee knows its own words in a reply."""
    return value.replace("::", ": :") if isinstance(value, str) and "::" in value else value


_TEMPLATES = Environment(
    loader=PackageLoader("pbem.reports"),
    autoescape=select_autoescape(["html"]),
    undefined=StrictUndefined,
    finalize=_unmarked,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)


def fill(template: str, **values: Any) -> str:
    return printable(_TEMPLATES.get_template(template).render(**values))
