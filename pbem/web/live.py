"""A game that the referee hosts, as a seat plays it and as the public watches it."""

import logging
import sqlite3

from engine.core.chance import Seat
from pbem.errors import Problem
from pbem.hosting.games import write_save
from pbem.hosting.links import by_link, note_presence, play_click, sign_in
from pbem.hosting.notices import Desk, seat_mark
from pbem.record.interventions import interventions
from pbem.record.save import player_save
from pbem.record.secret import digest
from pbem.record.views import before_last_orders, view_of
from pbem.record.writer import LogWriter
from pbem.reports.durations import when
from pbem.store.seats import StoredSeat
from pbem.web import frames
from pbem.web.frames import Json
from pbem.web.positions import Positions, Recent
from pbem.web.session import STALE, Download, Session

_log = logging.getLogger(__name__)

DEAD_LINK = "this link opens nothing now; use the one in your latest report, or mail 'resend'"
_MOST_NEWS = 8
_MOST_NOTES = 25


class Watching(Session):
    """It lasts for one request."""

    mode = "watch"
    seat: Seat | None = None

    def __init__(self, desk: Desk, positions: Positions, game_id: str) -> None:
        self._desk = desk
        self._positions = positions
        self._id = game_id

    def stamp(self) -> str:
        store = self._desk.store
        dues = [clock.due for clock in store.clocks.of(self._id).values()]
        return digest(store.games.length(self._id), self._desk.paused(self._id), str(dues))[:12]

    def frame(self) -> Json:
        return self._frame(self._positions.current(self._id), "UTC", [])

    def save(self) -> Download:
        log = self._positions.current(self._id)
        name = f"{self._id}-{self.seat or 'public'}-{len(log.entries) - 1}.pbem"
        return Download(name, player_save(log, self.seat).signed(self._desk.home.key))

    def _frame(self, log: LogWriter, timezone: str, news: list[str]) -> Json:
        desk, web = self._desk, self._desk.home.config.web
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
        clock = desk.store.clocks.to_show(self._id, self.seat)
        if desk.paused(self._id) and not log.closing:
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

    def __init__(
        self, desk: Desk, positions: Positions, moments: Recent[str], held: StoredSeat
    ) -> None:
        super().__init__(desk, positions, held.game)
        self.seat = held.seat
        self._held = held
        self._moments = moments
        self._clicked = ""
        self.device = (seat_mark(held.seat), sign_in(desk.store, held))
        note_presence(desk, held)

    def stamp(self) -> str:
        """The seat's moment, its news, and the rest. Only the first makes a click stale."""
        with self._desk.store.reading():
            return f"{self._moment()}.{self._news_mark()}.{super().stamp()}"

    def _moment(self) -> str:
        """Another seat's sealed move or standing order leaves it as it is."""

        def work_out() -> str:
            log = self._positions.current(self._id)
            turn = log.game.status(log.table.view(None)).turn
            return digest(log.after(self.seat), self.seat in log.to_act, turn)[:12]

        length = self._desk.store.games.length(self._id)
        return self._moments.get((self._id, self.seat, length), work_out)

    def _news_mark(self) -> str:
        return digest(*self._desk.store.seats.news(self._id, self.seat))[:12]

    def is_stale(self, stamp: str) -> bool:
        self._clicked = stamp
        with self._desk.store.reading():
            return stamp.partition(".")[0] != self._moment()

    def frame(self) -> Json:
        store, log = self._desk.store, self._positions.current(self._id)
        timezone = store.players.numbered(self._held.player).timezone
        frame = self._frame(log, timezone, store.seats.news(self._id, self.seat))
        if not log.closing:
            frame |= frames.choices(log.game, view_of(log, self.seat))
            frame["can"] += ["order"] * (not self._desk.paused(self._id))
        if (held := store.seats.of(self._id).get(self.seat)) and held.missed:
            with store.transaction():
                if store.games.length(self._id) == len(log.lines):
                    store.seats.change(self._id, self.seat, missed=False)
        return frame

    def aim(self, piece: str) -> Json:
        log = self._positions.current(self._id)
        if log.closing:
            return super().aim(piece)
        return frames.aiming(log.game, view_of(log, self.seat), piece)

    def order(self, text: str) -> list[str]:
        desk, store = self._desk, self._desk.store
        try:
            with store.transaction():
                # Checked again, now that no run of the processor can come between.
                if not by_link(store, self._id, "", self.device[1:]):
                    raise Problem(DEAD_LINK)
                if self.is_stale(self._clicked):
                    raise Problem(STALE)
                log, news = self._positions.current(self._id), self._news_mark()
                receipt = play_click(desk, log, self.seat, text)
                if desk.paused(self._id):
                    self._positions.forget(self._id)
        except BaseException:
            self._positions.forget(self._id)  # It may hold a move that the store has not.
            raise
        notes = list(receipt.notes[:_MOST_NOTES])
        if not receipt.accepted:
            raise Problem(" ".join([receipt.verdict, *notes]).strip())
        self._tidy_up(news)
        return notes

    def _tidy_up(self, news: str) -> None:
        """The move stands, whatever happens here: the next run writes a save that is behind."""
        store = self._desk.store
        try:
            with store.transaction():
                if f".{news}." in self._clicked and news == self._news_mark():
                    store.seats.take_news(self._id, self.seat)  # He has read it.
                write_save(self._desk.home, self._id)
        except (Problem, OSError, sqlite3.OperationalError) as error:
            _log.warning("the game '%s' was not saved: %s", self._id, error)
