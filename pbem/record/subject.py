"""The tag in a report's subject, which comes back in a plain reply's."""

import re
from urllib.parse import quote

CLUB = "club"
"""In place of a game's id, on mail whose reply holds commands."""
_TAG = re.compile(r"\[ ?([a-z0-9][a-z0-9_-]{0,39}) ?([a-z2-7]{16}) ?\]")


def write_tag(game: str, code: str) -> str:
    return f"[{game} {code}]"


def find_tag(subject: str) -> tuple[str, str] | None:
    """The game's id and the prompt code, whatever mail programs have put around them."""
    found = _TAG.findall(subject.lower())
    return found[-1] if found else None


def mailto(address: str, subject: str) -> str:
    return f"mailto:{quote(address, '@')}?subject={quote(subject)}"
