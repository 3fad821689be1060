"""Spans and moments of time, as people write and read them."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from pbem.errors import Problem
from pbem.text import count, one_line

_UNITS = {"week": 604_800, "day": 86_400, "hour": 3600, "minute": 60}
_SPAN = re.compile(r"([0-9]{1,4}) ?(?:(w)(?:eeks?)?|(d)(?:ays?)?|(h)(?:ours?)?|(m)(?:in\w*)?)")


def parse_span(text: str, *, least: int = 60) -> int:
    """Seconds."""
    if found := _SPAN.fullmatch(text.strip().lower()):
        letter = found[found.lastindex or 0]
        seconds = int(found[1]) * next(n for unit, n in _UNITS.items() if unit[0] == letter)
        if least <= seconds <= 366 * _UNITS["day"]:
            return seconds
    raise Problem(f"'{one_line(text, 30)}' is not a time like 3d, 36h or 90m, of up to a year")


def span(seconds: int) -> str:
    unit = next((u for u in ("day", "hour") if seconds % _UNITS[u] == 0), "minute")
    return count(seconds // _UNITS[unit], unit)


def iso_time(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")


def when(moment: float, timezone: str = "UTC") -> str:
    zone = UTC if timezone == "UTC" else ZoneInfo(timezone)
    return datetime.fromtimestamp(moment, zone).strftime("%A %d %B, %H:%M %Z")
