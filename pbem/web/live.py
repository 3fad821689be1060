"""A game that the referee hosts, as a seat plays it and as the public watches it."""

import logging
import sqlite3
from pathlib import Path

from engine.core.chance import Seat
from pbem.errors import Problem
from pbem.home.paths import Home
from pbem.hosting.games import LogCache, is_paused
from pbem.hosting.links import note_presence, seat_mark
from pbem.processor.accept.mail import accept_click
from pbem.processor.resolve import resolve
from pbem.processor.saves import write_saves
from pbem.record.interventions import interventions
from pbem.record.save import player_save
from pbem.record.secret import digest
from pbem.record.signing.keys import public_key, read_private_key
from pbem.record.views import before_last_orders, view_of
from pbem.record.writer import LogWriter
from pbem.reports.durations import when
from pbem.reports.report import save_name
from pbem.store.database import Store
from pbem.store.seats import StoredSeat
from pbem.web import frames
from pbem.web.frames import Json
from pbem.web.session import STALE, Download, Session
from pbem.web.story import story
from pbem.web.thinker import Thinker

_log = logging.getLogger(__name__)

DEAD_LINK = "this link opens nothing now; use the one in your latest report, or mail 'resend'"
_BROKE = (
    "The referee failed at this move. The move is kept, and if dice may have been rolled, the game "
    "and its clock wait for the operator, so that nobody gets a second roll."
)
_MOST_NEWS = 8
_MOST_NOTES = 25


class OpenHome:
    """A home, and what has been worked out from it."""

    def __init__(self, path: Path, version: tuple[int, int]) -> None:
        self.home, self.version = Home(path), version
        self.key, self.store = read_private_key(self.home.key_file), Store(self.home.store_file)
        # Apart, so that visitors cannot push the players' games out.
        self.played, self.watched = LogCache(self.store, 400), LogCache(self.store, 30)


class Watching(Session):
    """It lasts for one request."""

    mode = "watch"
    seat: Seat | None = None

    def __init__(self, opened: OpenHome, game_id: str) -> None:
        self._home, self._store, self._key = opened.home, opened.store, opened.key
        self._logs = opened.played if self.seat else opened.watched
        self._id = game_id

    def stamp(self) -> str:
        store = self._store
        dues = [clock.due for clock in store.clocks.of(self._id).values()]
        return digest(store.games.length(self._id), is_paused(store, self._id), str(dues))[:12]

    def frame(self) -> Json:
        return self._frame(self._logs.get(self._id), "UTC", [])

    def save(self) -> Download:
        log = self._logs.get(self._id)
        return Download(save_name(log, self.seat), player_save(log, self.seat).signed(self._key))

    def story(self, after: str) -> Json:
        log = self._logs.get(self._id)
        return story(log, view_of(log, self.seat), after)

    def _frame(self, log: LogWriter, timezone: str, news: list[str]) -> Json:
        web = self._home.config.web
        # A seat is told of its own last move and all since; the public, of everybody's last.
        seats = [self.seat] if self.seat else log.seats
        since = min(before_last_orders(log, seats), default=0)
        rulings = [text for text in interventions(log, since).values() if text != log.result]
        frame = {
            "can": ["save"],
            **frames.heading(log, self.seat),
            **frames.position(log.game, view_of(log, self.seat), log.events_after(since)),
            "news": [*rulings, *news][-_MOST_NEWS:],
        }
        clock = self._store.clocks.to_show(self._id, self.seat)
        if is_paused(self._store, self._id) and not log.closing:
            frame["notice"] = "The game is paused, and its clock with it."
        elif clock:
            frame["due"] = f"The turn is due by {when(clock.due, timezone)}."
        if web and web.public:
            frame["lobby"] = "../../"
        return frame


class Playing(Watching):
    mode = "live"
    seat: Seat
    device: tuple[str, str]

    def __init__(self, opened: OpenHome, held: StoredSeat, now: float, thinker: Thinker) -> None:
        self.seat = held.seat
        super().__init__(opened, held.game)
        self.device = (seat_mark(held.seat), self._store.seats.sign_in(held.game, held.seat))
        self._player, self._now, self._thinker = held.player, now, thinker
        self._clicked = ""
        note_presence(self._store, now, held)

    def stamp(self) -> str:
        """The seat's moment, its news, and the rest. Only the first makes a click stale."""
        with self._store.reading():
            return f"{self._moment()}.{self._news_mark()}.{super().stamp()}"

    def _moment(self) -> str:
        """Another seat's sealed move or standing order leaves it as it is."""
        log = self._logs.get(self._id)
        return digest(log.prompt(self.seat).prompt, self.seat in log.to_act)[:12]

    def _news_mark(self) -> str:
        return digest(*self._store.seats.news(self._id, self.seat))[:12]

    def is_stale(self, stamp: str) -> bool:
        self._clicked = stamp
        with self._store.reading():
            return stamp.partition(".")[0] != self._moment()

    def frame(self) -> Json:
        store, log = self._store, self._logs.get(self._id)
        timezone = store.players.numbered(self._player).timezone
        frame = self._frame(log, timezone, store.seats.news(self._id, self.seat))
        if not log.closing:
            frame |= frames.choices(log.game, view_of(log, self.seat))
            if not is_paused(store, self._id):
                frame["can"] += ["order", "undo"] if log.table.can_undo(self.seat) else ["order"]
        if (held := store.seats.of(self._id).get(self.seat)) and held.missed:
            with store.transaction():
                if store.games.length(self._id) == len(log.lines):
                    store.seats.change(self._id, self.seat, missed=False)
        return frame

    def aim(self, piece: str) -> Json:
        log = self._logs.get(self._id)
        return frames.aiming(log, view_of(log, self.seat), piece)

    def order(self, text: str) -> list[str]:
        store, news = self._store, self._news_mark()
        with store.reading():  # The prompt is that of the moment which the page showed.
            if self.is_stale(self._clicked):
                raise Problem(STALE)
            log = self._logs.get(self._id)
        number = accept_click(store, self._now, self._player, log, self.seat, text)
        referee, config = public_key(self._key), self._home.config
        receipt = resolve(store, self._logs, config, referee, self._now, number)
        if isinstance(receipt, Problem):
            raise Problem(_BROKE)
        notes = list(receipt.notes[:_MOST_NOTES]) if receipt else []
        if receipt and not receipt.accepted:
            raise Problem(" ".join([receipt.verdict, *notes]).strip())
        if self._id in store.games.thinking():
            self._thinker.answer(self._id, self._now)
        self._tidy_up(news)
        return notes

    def _tidy_up(self, news: str) -> None:
        """The move stands, whatever happens here: the next run writes a save that is behind."""
        store = self._store
        try:
            with store.transaction():
                if f".{news}." in self._clicked and news == self._news_mark():
                    store.seats.take_news(self._id, self.seat)  # He has read it.
            for problem in write_saves(self._home, store, self._key, self._now, only=self._id):
                raise problem
        except (Problem, OSError, sqlite3.OperationalError) as error:
            _log.warning("the game '%s' was not saved: %s", self._id, error)
