"""Whose words each line of a reply is: the sender's new ones, or those of an earlier mail."""

import re
from enum import Enum, auto
from typing import NamedTuple

OPENING, CLOSING = "::pbem::", "::end::"


class Place(Enum):
    OWN = auto()
    BELOW = auto()
    """The sender's, under a report that is quoted without ">"."""
    SIGNATURE = auto()
    INSIDE = auto()
    """Without ">", in the middle of a report that is quoted with it."""
    BURIED = auto()
    """In or under a quotation without ">", where new words cannot be told from old."""
    QUOTED = auto()


class Row(NamedTuple):
    text: str
    place: Place


_LANDMARK = re.compile(r"[> ]*(?:Your seat is \S+ in the game \W|== [A-Z ]{5,30} ==$)")
_FIELD = re.compile(r"\*?(?!game|seat|after|prompt|http)([^\W\d][\w -]{0,20}?) ?\*?[:\uff1a]", re.I)
_FROM = re.compile(
    r"from|von|de|da|van|från|fra|od|от|від|lähettäjä|feladó|kimden"
    r"|[发寄]件[人者]|差出人|보낸 ?사람",
    re.IGNORECASE,
)
_OTHER_FIELD = re.compile(r"date|sent|subject|to", re.IGNORECASE)
_DIVIDER = re.compile(
    r"\W?-{2,}+ ?[^-]{0,40}(?:origin|forward|message|nachricht|mensa[gj]|bericht|melding|meddel"
    r"|wiadomo|сообщен|邮件|On ).*--\W?$|begin forwarded message",
    re.IGNORECASE,
)
_WROTE = re.compile(
    r"\b(?:wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|geschreven|skrev"
    r"|kirjoitti|napisał|pisze|napsal|написал|пише)|写道|書きました",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
_WHEN = re.compile(r"\b(?:19|20)\d\d\b|\d:\d\d|\d/\d+/\d")
_STAMP = re.compile(r"\d{4}[-/]\d\d?[-/]\d\d? (?:\d\d?:\d\d GMT|.*@)")
_OPENS_ATTRIBUTION = re.compile(r"(?:On|Am|Le|El|Op|Em|Il|Den|Dnia|At) |\d")
_SIGNATURE = re.compile("--|\u2014|\u2013")
_LONGEST_INTRO = 300


def rows(text: str, sender: str) -> list[Row]:
    lines = [" ".join(line.split()) for line in text.split("\n")]
    places = [Place.QUOTED if line.startswith(">") else Place.OWN for line in lines]
    reports = _mark_reports(lines, places)
    if not reports:
        _mark_leftover_attribution(lines, places, sender)
    _mark_unmarked_quotes(lines, places, reports)
    signed_off = False
    for index, line in enumerate(lines):
        if places[index] not in (Place.OWN, Place.BELOW):
            signed_off = False
        elif signed_off := signed_off or bool(_SIGNATURE.fullmatch(line)):
            places[index] = Place.SIGNATURE
    return list(map(Row, lines, places))


def _mark_reports(lines: list[str], places: list[Place]) -> list[range]:
    """Mark the referee's mails, and return those that are quoted without ">"."""
    starts = [index for index, line in enumerate(lines) if OPENING in line]
    unmarked = []
    for start, stop in zip([0, *starts], [*starts, len(lines)], strict=True):
        # The last closing token, in case a name or a briefing holds another.
        last = next((i for i in reversed(range(start, stop)) if CLOSING in lines[i]), None)
        first: int | None = start
        if start == stop or OPENING not in lines[start]:
            first = _trimmed_start(lines, stop, last)
        if first is None:
            continue
        if lines[first].startswith(">"):
            if last is None:
                last = max(i for i in range(first, stop) if lines[i].startswith(">"))
            _mark_inside(lines, places, range(first, last + 1))
        else:
            unmarked.append(span := range(first, stop if last is None else last + 1))
            places[span.start : span.stop] = [Place.BURIED] * len(span)
    return unmarked


def _trimmed_start(lines: list[str], stop: int, last: int | None) -> int | None:
    """Where a report begins that has lost its first line."""
    landmark = next((i for i in range(last or stop) if _LANDMARK.match(lines[i])), None)
    if last is None or (landmark is not None and not lines[landmark].startswith(">")):
        return landmark
    if any(line.startswith(">") for line in lines[max(last - 1, 0) : last + 1]):
        return next(i for i, line in enumerate(lines) if line.startswith(">"))
    return next((i for i in range(last) if _intro(lines, i)), 0)


def _mark_inside(lines: list[str], places: list[Place], span: range) -> None:
    """Tell what the sender wrote within a quotation from line ends that were wrapped out of it."""
    width = max(len(lines[i]) for i in span if lines[i].startswith(">"))
    reach = range(span.start + 1, min(span.stop + 1, len(lines)))
    bare = [i for i in reach if places[i] is Place.OWN and lines[i]]
    # Spaces were squeezed out of these lines, so one that was full may now fall a little short.
    spilt = {
        i
        for i in bare
        if lines[i - 1] and len(lines[i - 1]) + len(lines[i].partition(" ")[0]) >= width - 10
    }
    rewrapped = len(spilt) > 2
    for i in bare:
        if i in span:
            places[i] = Place.QUOTED if rewrapped and i in spilt else Place.INSIDE
        elif rewrapped and i in spilt and CLOSING not in lines[i - 1]:
            places[i] = Place.INSIDE


def _mark_leftover_attribution(lines: list[str], places: list[Place], sender: str) -> None:
    """Drop an opening "X wrote:" whose report was deleted. If X is the sender, it is a quote."""
    first = next((index for index, line in enumerate(lines) if line), 0)
    size = _attribution(lines, first) if lines[first] and places[first] is Place.OWN else 0
    text = " ".join(lines[first : first + size]).lower()
    if _ADDRESS.search(text) and sender.lower() not in text:
        places[first : first + size] = [Place.QUOTED] * size


def _mark_unmarked_quotes(lines: list[str], places: list[Place], reports: list[range]) -> None:
    """Drop each "X wrote:" over a ">" quotation, and bury all that follows any other."""
    start = reports[0].start if reports else len(lines)
    authors = index = 0
    while index < len(lines):
        size = _intro(lines, index) if places[index] is Place.OWN else 0
        if size:
            following = _next_lines(lines, index + size, 1)
            places[index : index + size] = [Place.QUOTED] * size
            if not (following and following[0].startswith(">")):
                start = min(start, index)
                field = _FIELD.match(lines[index])
                is_author = field and _FROM.fullmatch(field[1])
                authors += bool(is_author or _attribution(lines, index))
        index += size or 1
    # Under two quoted mails may stand the sender's own older orders.
    below = reports[0].stop if len(reports) == 1 and authors <= 1 else len(lines)
    for index in range(start, len(lines)):
        if places[index] is Place.OWN:
            places[index] = Place.BURIED if index < below else Place.BELOW
        elif index >= below and not lines[index].startswith(">"):
            below = len(lines)


def _next_lines(lines: list[str], index: int, most: int) -> list[str]:
    return [line[:_LONGEST_INTRO] for line in lines[index : index + 4 * most + 4] if line][:most]


def _intro(lines: list[str], index: int) -> int:
    """How many lines from here on introduce a quotation."""
    line = lines[index]
    if not 3 < len(line) <= _LONGEST_INTRO:
        return 0
    if field := _FIELD.match(line):
        more = sum(bool(_FIELD.match(other)) for other in _next_lines(lines, index + 1, 3))
        if _FROM.fullmatch(field[1]) and (more or _ADDRESS.search(line)):
            return 1
        if more > 1 and (_OTHER_FIELD.fullmatch(field[1]) or _ADDRESS.search(line)):
            return 1
    return _attribution(lines, index) or int(bool(_DIVIDER.match(line)))


def _attribution(lines: list[str], index: int) -> int:
    """The number of lines in an "On Monday, X wrote:" that begins here."""
    line = lines[index][:_LONGEST_INTRO]
    dated = _WHEN.search(line)
    wraps = dated and (_OPENS_ATTRIBUTION.match(line) or _WROTE.search(line) or line[-1] == "<")
    text = ""
    for size, more in enumerate(lines[index : index + (4 if wraps else 1)], 1):
        text += f" {more[:_LONGEST_INTRO]}"
        if text.endswith((":", "\uff1a")):
            signs = [_WROTE.search(text), _ADDRESS.search(text), dated]
            named = signs[0] and len(text.split()) <= 4 and not re.search(r"\b(I|[Ww]e)\b", text)
            return size if named or sum(map(bool, signs)) > 1 else 0
        if not more:
            break
    return int(bool(_STAMP.match(line)))
