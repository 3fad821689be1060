"""Somebody at the page: what they see of a game, and what they may do to it."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from pbem.errors import Problem
from pbem.text import one_line
from pbem.web.frames import Json

STALE = "the game has moved on since this page was drawn, so nothing was done"


class Download(NamedTuple):
    name: str
    data: bytes


class Session(ABC):
    """A method that raises `Problem` or `Refused` has changed nothing, and the page shows why."""

    mode: str
    device: str = ""
    """The secret of the cookie that keeps this browser signed in."""

    @abstractmethod
    def stamp(self) -> str:
        """Changes whenever the frame would. The page asks often, so it must be cheap."""

    @abstractmethod
    def frame(self) -> Json:
        """Parts from `frames`, with `can`: the words that `do` takes now."""

    @abstractmethod
    def save(self) -> Download:
        """A save that holds no more than this person may know. The replay is made from it."""

    @abstractmethod
    def story(self, after: str) -> Json:
        """`story.story`, from this person's view."""

    def download(self) -> Download:
        """The file to keep."""
        return self.save()

    def is_stale(self, stamp: str) -> bool:
        """Whether a click on the frame with that stamp comes too late to mean what it meant."""
        return stamp != self.stamp()

    def aim(self, piece: str) -> Json:
        return {"options": [], "sight": []}

    def order(self, text: str) -> list[str]:
        """Play a batch of orders. Returns a note on each line that did not simply run."""
        raise Problem("this page only shows the game, and takes no orders")

    def do(self, what: str, given: str) -> Json:
        """Anything but an order, such as `undo`. `given` is its one argument, if it has one."""
        raise Problem(f"this page cannot '{one_line(what, 20)}' now")
