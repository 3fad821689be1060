"""What the referee does within a transaction: load a game, store it, and write to its players."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from engine.core.chance import Seat
from pbem import files
from pbem.errors import Problem
from pbem.mail.compose import Draft, compose, notice
from pbem.mail.report import Receipt, Referee, report
from pbem.record.keys import public_key
from pbem.record.save import referee_save
from pbem.record.scribe import Scribe
from pbem.record.secret import Secret
from pbem.referee.caps import LAST_ANSWER, Cap
from pbem.referee.home import KEY, Home
from pbem.store.outbox import Urgency
from pbem.store.players import Player
from pbem.text import one_line


def load_game(home: Home, game_id: str) -> Scribe:
    stored = home.store.games.get(game_id.lower())
    if stored is None:
        raise Problem(f"this referee has no game '{one_line(game_id, 60)}'")
    scribe = Scribe.resume(Secret(stored.secret), home.store.games.log(stored.id))
    if scribe.opening.referee != public_key(home.key):
        raise Problem(f"{KEY} is not the key that began the game '{stored.id}'; put that one back")
    return scribe


def write_saves(home: Home) -> None:
    """Bring saves/ up to date. The transaction keeps two writers from crossing."""
    home.saves.mkdir(mode=0o700, exist_ok=True)
    failure = None
    for game_id in home.store.games.unsaved():
        try:
            with home.store.transaction():
                save = referee_save(load_game(home, game_id)).signed(home.key)
                files.write(home.saves / f"{game_id}.pbem", save, private=True)
                home.store.games.mark_saved(game_id)
        except Problem as problem:  # One game that cannot be saved must not hold up the others.
            failure = failure or Problem(f"the game '{game_id}' was not saved: {problem}")
    if failure:
        raise failure


@dataclass(frozen=True, slots=True)
class Desk:
    home: Home
    now: datetime
    answering: str = ""
    """The id of the mail being handled, if there is one."""
    second_copy: bool = False
    """That mail has been handled before."""

    def store(self, scribe: Scribe, *, new_turn: bool) -> None:
        """Append the entries that the store does not have yet."""
        games, opening = self.home.store.games, scribe.opening
        rows = [
            (n, scribe.lines[n], scribe.moves[n].line() if n in scribe.moves else None)
            for n in range(games.length(opening.id), len(scribe.lines))
        ]
        games.append(opening.id, rows, over=scribe.closing is not None)
        if new_turn and opening.deadline:
            games.set_due(opening.id, self.now.timestamp() + opening.deadline)

    def player(self, game_id: str, seat: Seat) -> Player | None:
        stored = self.home.store.games.seats(game_id).get(seat)
        return self.home.store.players.numbered(stored.player) if stored else None

    def write(self, player: Player, draft: Draft, urgency: Urgency, *, answer: bool) -> None:
        """Queue a mail. It goes to the registered address, whoever may have asked for it."""
        answers = self.answering if answer else None
        raw = compose(draft, self.home.config, player.address, self.now, answers)
        self.home.store.outbox.add(player.address, raw, urgency, self.now.timestamp())

    def within(self, cap: Cap, player: Player, lines: list[str]) -> list[str]:
        """The lines of an answer that changes nothing, or none if the player has had his fill."""
        left = cap.take(self.home.store.tallies, player.address, self.now.timestamp())
        return [] if not left else [*lines, LAST_ANSWER] if left == 1 else lines

    def tell(self, player: Player, cap: Cap, headline: str, *lines: str) -> None:
        if allowed := self.within(cap, player, list(lines)):
            self.write(player, notice(headline, allowed), Urgency.ANSWER, answer=True)

    def report(self, scribe: Scribe, seat: Seat, receipt: Receipt | None = None) -> None:
        """Tell a seat what has happened since its last report; if nothing has, that one again."""
        store, game_id, head = self.home.store, scribe.opening.id, len(scribe.entries) - 1
        if store.games.seats(game_id)[seat].reported < head:
            store.games.mark_reported(game_id, seat, head)
        stored, game = store.games.seats(game_id)[seat], store.games.get(game_id)
        due = datetime.fromtimestamp(game.due, UTC) if game and game.due else None
        news = store.games.take_news(game_id, seat)
        referee = Referee(self.home.config.address, self.home.key)
        draft = report(scribe, seat, stored.since, referee, due, receipt, news)
        if receipt and not receipt.accepted:
            urgency = Urgency.ANSWER
        else:
            urgency = (
                Urgency.TURN if scribe.closing or seat in scribe.table.to_act else Urgency.NEWS
            )
        self.write(store.players.numbered(stored.player), draft, urgency, answer=bool(receipt))

    def report_to_all(self, scribe: Scribe, receipts: Mapping[Seat, Receipt] | None = None) -> None:
        for seat in self.home.store.games.seats(scribe.opening.id):
            self.report(scribe, seat, (receipts or {}).get(seat))
