"""A game at one table, on the page: people who pass the screen round, or one against bots."""

from pbem.local.screen import Screen
from pbem.web import frames
from pbem.web.frames import Json
from pbem.web.sitting import Download, Sitting


class HotSeat(Sitting):
    mode = "hotseat"

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._game = screen.game

    def stamp(self) -> str:
        screen = self._screen
        holder = "" if screen.awaited else screen.seat or ""
        return f"{self._game.scribe.hashes[-1][:16]}-{holder}"

    def frame(self) -> Json:
        screen, scribe = self._screen, self._game.scribe
        if screen.awaited:
            public = frames.heading(scribe, None)
            told = frames.narration(screen.public_account())
            return {"can": ["sit"], "curtain": screen.awaited, "told": told, **public}
        view = screen.view()
        shown = frames.heading(scribe, screen.seat) | frames.position(
            scribe.game, view, screen.events()
        )
        if scribe.closing:
            return {"can": ["save"], "notice": f"Saved in {self._game.file.path}.", **shown}
        if not scribe.batches[screen.seat or ""]:
            shown["notice"] = f"The game is saved as you go, in {self._game.file.path}."
        return {
            "can": ["order", "hint", "save"],
            "news": screen.news,
            **shown,
            **frames.choices(scribe.game, view),
        }

    def save(self) -> Download:
        scribe, seat = self._game.scribe, self._screen.seat
        name = f"{scribe.opening.id}-{seat or 'finished'}-{len(scribe.lines) - 1}.pbem"
        return Download(name, self._game.save_of(seat))

    def aim(self, piece: str) -> Json:
        view = self._screen.view()
        if self._game.scribe.closing:
            return super().aim(piece)
        return frames.aiming(self._game.scribe.game, view, piece)

    def order(self, text: str) -> list[str]:
        return self._screen.order(text)

    def do(self, what: str, given: str) -> Json:
        if what == "hint":
            return {"hint": self._screen.hint()}
        if what == "sit":
            self._screen.sit(given)
            return {}
        return super().do(what, given)


class Solo(HotSeat):
    mode = "solo"
