"""A game at one table, on the page: people who pass the screen round, or one against bots."""

from dataclasses import asdict

from pbem.player.hotseat import SharedScreen
from pbem.web import frames
from pbem.web.frames import Json
from pbem.web.session import Download, Session
from pbem.web.story import story


class HotSeat(Session):
    def __init__(self, screen: SharedScreen) -> None:
        self.mode = "solo" if screen.solo else "hotseat"
        self._screen = screen
        self._game = screen.game

    def stamp(self) -> str:
        screen = self._screen
        holder = "" if screen.awaited else screen.seat or ""
        return f"{self._game.log.hashes[-1][:16]}-{holder}"

    def frame(self) -> Json:
        screen, log = self._screen, self._game.log
        if screen.awaited:
            public = frames.heading(log, None)
            told = [asdict(line) for line in screen.public_account()]
            return {"can": ["sit"], "curtain": screen.awaited, "told": told, **public}
        view = screen.view()
        shown = frames.heading(log, screen.seat) | frames.position(log.game, view, screen.events())
        if log.closing:
            return {"can": ["save"], "notice": f"Saved in {self._game.file.path}.", **shown}
        if not log.batches[screen.seat or ""]:
            shown["notice"] = f"The game is saved as you go, in {self._game.file.path}."
        return {
            "can": [
                "order",
                "hint",
                "save",
                *(["undo"] if log.table.can_undo(screen.seat) else []),
            ],
            "news": screen.news,
            **shown,
            **frames.choices(log.game, view),
        }

    def save(self) -> Download:
        log, seat = self._game.log, self._screen.seat
        name = f"{log.opening.id}-{seat or 'finished'}-{len(log.lines) - 1}.pbem"
        return Download(name, self._game.save_of(seat))

    def download(self) -> Download:
        """The game's own file, which resumes it. The page warns that it holds every secret."""
        self._screen.view()  # It refuses during a hand-over.
        log = self._game.log
        return Download(f"{log.opening.id}-{len(log.lines) - 1}.pbem", self._game.file.data)

    def story(self, after: str) -> Json:
        return story(self._game.log, self._screen.view(), after)

    def aim(self, piece: str) -> Json:
        return frames.aiming(self._game.log, self._screen.view(), piece)

    def order(self, text: str) -> list[str]:
        return self._screen.order(text)

    def do(self, what: str, given: str) -> Json:
        if what == "hint":
            return {"hint": self._screen.hint()}
        if what == "sit":
            self._screen.sit(given)
            return {}
        return super().do(what, given)
