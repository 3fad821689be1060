"""The time zone that somebody means."""

import re
from zoneinfo import available_timezones

from pbem.errors import Problem
from pbem.text import did_you_mean, one_line

_PLACES = {
    "America/New_York": "est edt et eastern",
    "America/Chicago": "cdt ct central",
    "America/Denver": "mst mdt mt mountain",
    "America/Los_Angeles": "pst pdt pt pacific",
    "America/Anchorage": "akst akdt",
    "Pacific/Honolulu": "hst",
    "Europe/London": "bst uk",
    "Europe/Berlin": "cet cest mez mesz",
    "Europe/Athens": "eet eest",
    "Europe/Lisbon": "wet west",
    "Europe/Moscow": "msk",
    "Asia/Tokyo": "jst",
    "Australia/Perth": "awst",
    "Australia/Sydney": "aedt",
    "Pacific/Auckland": "nzst nzdt",
}
"""Who says EST means New York's clocks, which go forward in summer. The zone EST does not."""
_AMBIGUOUS = {
    "gmt": "Europe/London or UTC",
    "cst": "America/Chicago or Asia/Shanghai",
    "ist": "Asia/Kolkata, Europe/Dublin or Asia/Jerusalem",
    "ast": "America/Halifax or Asia/Riyadh",
    "aest": "Australia/Sydney or Australia/Brisbane",
}
_OFFSET = re.compile(r"(?:utc|gmt)?_?([+-])_?(\d\d?)(?::?00)?")


def find_timezone(written: str) -> str:
    wanted, shown = written.lower().replace(" ", "_"), one_line(written, 40)
    if wanted in _AMBIGUOUS:
        raise Problem(f"'{shown}' is ambiguous; do you mean {_AMBIGUOUS[wanted]}?")
    zones = {name.lower(): name for name in sorted(available_timezones())}
    zones |= {key.rpartition("/")[2]: name for key, name in zones.items() if "etc/" not in key}
    zones |= {word: zone for zone, words in _PLACES.items() for word in words.split()}
    if offset := _OFFSET.fullmatch(wanted):
        # These zones are named with the opposite sign.
        wanted = f"etc/gmt{'-' if offset[1] == '+' else '+'}{int(offset[2])}"
    if wanted in zones:
        return zones[wanted]
    guess = "" if re.search(r"\d", wanted) else did_you_mean(wanted, zones)
    raise Problem(
        f"'{shown}' is not a time zone{guess or '; which city, such as Berlin, has yours?'}"
    )
