"""A save that can only be looked at, on the page."""

from pbem.player.opening import ReadOnlySave
from pbem.text import sentence
from pbem.web.frames import Json
from pbem.web.history import History
from pbem.web.session import Download, Session
from pbem.web.story import story


class Viewing(Session):
    """Raises `Problem` if not even the save's first step holds up."""

    mode = "replay"

    def __init__(self, opened: ReadOnlySave) -> None:
        history = History(opened.data)
        heading = history.heading | _UNVERIFIED if history.failure else history.heading
        self._match, self._view = history.match, history.steps[-1].view
        self._download = Download(f"{heading['id']}.pbem", opened.data)
        self._frame = {
            "can": ["save"],
            "notice": f"{sentence(opened.reason)} Press Replay to step through the game.",
            **heading,
            **history.step(len(history.steps) - 1),
        }

    def stamp(self) -> str:
        return self.mode

    def frame(self) -> Json:
        return self._frame

    def save(self) -> Download:
        return self._download

    def story(self, after: str) -> Json:
        return story(self._match, self._view, after)


_UNVERIFIED = {
    "id": "unverified",
    "headline": "This save fails verification",
    "result": "",
    "to_move": False,
    "over": False,
}
