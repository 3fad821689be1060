"""What the referee does within a transaction: store a game, and write to people."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from engine.core.chance import Seat
from pbem.club.caps import LAST_ANSWER, Cap
from pbem.home.paths import Home
from pbem.inbox.quoting import gist
from pbem.record.secret import digest
from pbem.record.subject import CLUB, find_tag, mailto, write_tag
from pbem.record.writer import LogWriter
from pbem.reports.compose import Draft, Paragraph, compose, notice
from pbem.reports.durations import when
from pbem.reports.report import Extras, Receipt, Referee, headline, report, who
from pbem.store.database import Store
from pbem.store.outbox import Owed, Urgency
from pbem.store.players import Player
from pbem.store.seats import StoredSeat


def seat_mark(seat: Seat) -> str:
    """It begins the seat's links, so that even a spent one says which seat a browser means."""
    return digest("seat", seat)[:4]


@dataclass(frozen=True, slots=True)
class Desk:
    home: Home
    now: datetime
    answering: str = ""
    """The id of the mail being handled, if there is one."""
    second_copy: bool = False
    """That mail has been handled before."""
    arrival: float | None = None
    before_restore: bool = False
    """That mail came before the home was restored, and may have been answered then."""

    @property
    def store(self) -> Store:
        return self.home.store

    @property
    def time(self) -> float:
        return self.now.timestamp()

    @property
    def arrived(self) -> float:
        """When the mail being handled reached the mailbox. Deadlines go by this."""
        return self.time if self.arrival is None else self.arrival

    # Games

    def keep(self, log: LogWriter) -> None:
        """Append the entries that the store does not have yet."""
        games, game_id = self.store.games, log.opening.id
        rows = [
            (n, log.lines[n], log.moves[n].line() if n in log.moves else None)
            for n in range(games.length(game_id), len(log.lines))
        ]
        games.append(game_id, rows)
        for seat, number in log.prompted_at.items():
            if rows and number >= rows[0][0]:  # A link lasts as long as the prompt beside it.
                self.store.seats.change(game_id, seat, link=None)
        turn = log.game.status(log.table.view(None)).turn
        players = ", ".join(who(log, seat) for seat in log.seats)
        summary = f"{players}; {turn}. {headline(log, None)}."
        over = log.closing is not None
        games.change(game_id, secret=log.secret_keys, summary=summary, over=over, saved=False)

    def paused(self, game_id: str) -> bool:
        stored = self.store.games.get(game_id)
        return bool(stored and stored.paused) or self.store.inbound.pauses(game_id)

    def player(self, game_id: str, seat: Seat) -> Player | None:
        stored = self.store.seats.of(game_id).get(seat)
        return self.store.players.numbered(stored.player) if stored else None

    # Mail

    def post(self, address: str, draft: Draft, *, answer: bool) -> None:
        """Queue a mail to an address that need not be a player's. The caller limits these."""
        raw = compose(draft, self.home.config, address, self.now, self._answers(answer))
        self.store.outbox.add(address, raw, Urgency.ANSWER, self.time)
        self._note_sent(address, draft)

    def write(
        self,
        player: Player,
        draft: Draft,
        urgency: Urgency,
        *,
        answer: bool,
        owed: Owed | None = None,
    ) -> None:
        """Queue a mail. It goes to the registered address, whoever may have asked for it."""
        if player.standing != "active":
            return
        if player.text_only:
            draft = replace(draft, html="", board=None)
        config = self.home.config
        stop = mailto(config.address, f"stop {player.stop_code}")
        raw = compose(draft, config, player.address, self.now, self._answers(answer), stop)
        self.store.outbox.add(player.address, raw, urgency, self.time, owed)
        self._note_sent(player.address, draft)

    def _note_sent(self, address: str, draft: Draft) -> None:
        topic, _ = find_tag(draft.subject) or (CLUB, "")
        words = gist(draft.text, draft.html)
        self.store.correspondence.note_sent(address, topic, draft.subject, words, self.time)

    def _answers(self, answer: bool) -> str | None:
        return self.answering if answer else None

    def club_mail(self, code: str, title: str, paragraphs: Sequence[Paragraph]) -> Draft:
        """A mail whose reply, carrying `code` in its subject, may hold commands."""
        tag = write_tag(CLUB, code)
        draft = notice(title, paragraphs, mailto(self.home.config.address, f"Commands {tag}"))
        return replace(draft, subject=f"{title} {tag}")

    def notify(self, player: Player, title: str, *paragraphs: Paragraph, game: str = "") -> None:
        """Tell a player of something that another has done."""
        code = self.store.codes.issue(player.address, player.id, self.time, game or None)
        self.write(player, self.club_mail(code, title, paragraphs), Urgency.NEWS, answer=False)

    def within(self, cap: Cap, player: Player, lines: list[str]) -> list[str]:
        """The lines of an answer that changes nothing, or none if the player has had his fill."""
        left = cap.take(self.store.tallies, player.address, self.time)
        return [] if not left else [*lines, LAST_ANSWER] if left == 1 else lines

    def tell(self, player: Player, cap: Cap, title: str, *lines: str) -> None:
        if allowed := self.within(cap, player, list(lines)):
            self.write(player, notice(title, allowed), Urgency.ANSWER, answer=True)

    def announce_pause(self, game_id: str, why: str) -> None:
        """Without a report, since making one may be what has failed."""
        text = f"{why} A report will come when the game goes on."
        draft = notice(f"The game '{game_id}' is paused", [text])
        for seat in self.store.seats.of(game_id).values():
            self.write(self.store.players.numbered(seat.player), draft, Urgency.NEWS, answer=False)

    # Reports

    def report(
        self,
        log: LogWriter,
        seat: Seat,
        receipt: Receipt | None = None,
        *,
        lead: str = "",
        owed_since: float | None = None,
    ) -> None:
        """Tell a seat what has happened since its last report; if nothing has, that one again.

        With `owed_since`, the seat's clock gets back the time from then until this is sent.
        """
        store, game_id, head = self.store, log.opening.id, len(log.entries) - 1
        stored = store.seats.of(game_id)[seat]
        since = stored.reported if stored.reported < head else stored.since
        store.seats.change(game_id, seat, since=since, reported=head, held_at=None, missed=False)
        player, clock = store.players.numbered(stored.player), store.clocks.to_show(game_id, seat)
        timed = clock is not None and clock.seat == seat
        paused = self.paused(game_id) and not log.closing
        code = (
            store.codes.issue(player.address, player.id, self.time, game_id) if log.closing else ""
        )
        extras = Extras(
            due=when(clock.due, player.timezone) if clock and not paused else "",
            receipt=receipt,
            news=store.seats.take_news(game_id, seat),
            lead=lead or "Paused. " * paused,
            tag=write_tag(CLUB, code) if code else "",
            pictured=not player.text_only,
            link=self._link(stored) if log.seatings[seat].policy == "replies" else "",
        )
        urgency = Urgency.TURN if log.closing or seat in log.to_act else Urgency.NEWS
        self.write(
            player,
            report(log, seat, since, self._referee, extras),
            Urgency.ANSWER if receipt and not receipt.accepted else urgency,
            answer=bool(receipt),
            owed=Owed(game_id, seat, owed_since) if owed_since and timed else None,
        )

    def gist_of_report(self, log: LogWriter, seat: Seat) -> str:
        since = self.store.seats.of(log.opening.id)[seat].since
        draft = report(log, seat, since, self._referee, Extras())
        return gist(draft.text, draft.html)

    def inform(
        self, log: LogWriter, seat: Seat, *, lead: str = "", owed_since: float | None = None
    ) -> None:
        """A report that nobody has asked for. It is held back while its reader is at the page."""
        seats, game_id = self.store.seats, log.opening.id
        held = seats.of(game_id)[seat]
        if held.muted:
            return
        if not log.closing and self.time < held.present_until:
            seats.change(game_id, seat, held_at=self.time, missed=True)
        else:
            self.report(log, seat, lead=lead, owed_since=owed_since)

    def _link(self, held: StoredSeat) -> str:
        """Its secret owes nothing to the game's, which everybody learns at the end."""
        if not (web := self.home.config.web):
            return ""
        secret = held.link or seat_mark(held.seat) + secrets.token_hex(16)
        self.store.seats.change(held.game, held.seat, link=secret)
        return f"{web.url}/games/{held.game}/#{secret}"

    def report_to_watchers(self, log: LogWriter, watchers: Mapping[int, int]) -> None:
        """`watchers` has each player's number, with the last entry that they were told of."""
        for number, since in watchers.items():
            draft = report(log, None, since, self._referee, Extras())
            self.write(self.store.players.numbered(number), draft, Urgency.ANSWER, answer=False)
            self.store.seats.watch(log.opening.id, number, len(log.entries) - 1)

    @property
    def _referee(self) -> Referee:
        return Referee(self.home.config.address, self.home.key)
