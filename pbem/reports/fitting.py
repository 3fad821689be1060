"""Fitting a report's HTML to a phone, by leaving out what matters least."""

import re
from collections.abc import Sequence
from typing import Any

from engine.core.game import View
from engine.core.report import Told
from pbem.reports.templating import fill

_MOST_WORDS = 420
"""In a short report. Past that, it shows the next of `_SECTIONS`, and in the end only the story's
notable lines. A file has the rest."""
_LEAST_STORY = 70
"""Words that the story gets even where a large force's options have taken all the room."""
_SECTIONS = (("echo", "story", "facts"), ("story", "facts"), ("story",))
_ID = re.compile(r"\b[A-Z][A-Z\d]+")
_TAG = re.compile(r"<style>.*</style>|<[^>]*>", re.DOTALL)


def fitted_html(values: dict[str, Any], view: View[Any]) -> tuple[str, bool]:
    """The HTML with as many sections as fit, and whether nothing is left for the file."""
    if values["full"]:
        return fill("report.html", shown=_SECTIONS[0], **values), True
    long_story = sum(len(line.text.split()) for line in values["told"]) > _MOST_WORDS
    for shown in () if long_story else _SECTIONS:
        html = fill("report.html", shown=shown, **values)
        if _room(html) >= 0:
            return html, shown == _SECTIONS[0]
    room = _room(fill("report.html", shown=("highlights",), **values | {"told": []}))
    room = max(room, _LEAST_STORY)
    own, news = values["game"].vocabulary(view).own, " ".join(values["summary"])
    told = _highlights(values["told"], own, news, room)
    story = ("highlights",) if told else ()
    html = fill("report.html", shown=(*story, "facts"), **values | {"told": told})
    if _room(html) < 0:
        html = fill("report.html", shown=story, **values | {"told": told})
    return html, False


def _room(html: str) -> int:
    """The words that a short report still has to spare."""
    return _MOST_WORDS - len(_TAG.sub(" ", html).split())


def _highlights(told: Sequence[Told], own: str, news: str, room: int) -> list[Told]:
    """The notable lines that fit, by rank: the latest about each of the reader's `own` pieces that
    the `news` names, any about his pieces, the first, the latest."""
    notable = [at for at, line in enumerate(told) if line.notable and not line.heading]
    mine = {
        at: [name for name in _ID.findall(told[at].text) if re.fullmatch(own, name.lower())]
        for at in notable
    }
    latest = {name: at for at in notable for name in mine[at]}
    explaining = {latest.get(name) for name in _ID.findall(news)}

    def rank(at: int) -> tuple[bool, bool, bool, int]:
        # The story begins with what the reader's last orders did.
        return at in explaining, bool(mine[at]), at == notable[0], at

    kept = []
    for at in sorted(notable, key=rank, reverse=True):
        if (words := len(told[at].text.split()) + 1) <= room:  # Its bullet counts too.
            kept.append(at)
            room -= words
    return [told[at] for at in sorted(kept)]
