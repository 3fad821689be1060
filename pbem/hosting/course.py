"""A game's course: its opening, what follows each change to it, and the next game of its series."""

import re
import secrets
from collections.abc import Mapping
from itertools import count

from engine.core.chance import Seat
from pbem.catalog.scenarios import embedded_scenario
from pbem.club.careers import carried_in, carry_out
from pbem.club.ladder import rate
from pbem.club.series import standing
from pbem.errors import Problem
from pbem.hosting.clocks import set_clocks
from pbem.hosting.games import note_position
from pbem.hosting.notices import Desk
from pbem.record.entries import Acceptance
from pbem.record.keys import public_key
from pbem.record.secret import Secret
from pbem.record.subject import CLUB
from pbem.record.writer import LogWriter
from pbem.reports.report import Receipt
from pbem.store.players import Player
from pbem.store.series import Series

_GAME_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")


def _taken(desk: Desk, game_id: str) -> bool:
    return bool(game_id == CLUB or desk.store.games.get(game_id) or desk.store.offers.get(game_id))


def check_new_id(desk: Desk, game_id: str) -> None:
    if not _GAME_ID.fullmatch(game_id):
        raise Problem("a game's id is 1 to 40 letters, digits, '-' and '_', such as 'ridge'")
    if _taken(desk, game_id):
        raise Problem(f"the id '{game_id}' is taken")


def free_id(desk: Desk, stem: str, first: int) -> str:
    names = (f"{stem[:32]}-{number}" for number in count(first))
    return next(name for name in names if not _taken(desk, name))


def fresh_secret() -> Secret:
    return Secret(secrets.token_bytes(32))


def open_leg(desk: Desk, game_id: str, series: Series, secret: Secret | None = None) -> LogWriter:
    """The opening of a series' next game. Nothing is stored yet."""
    scenario = embedded_scenario(series.leg.scenario_id, series.leg.document)
    options = carried_in(desk.store, scenario, series) | series.terms["options"]
    referee, terms = public_key(desk.home.key), series.terms | {"options": options}
    return LogWriter.open(game_id, scenario, referee, secret or fresh_secret(), **terms)


def check_takes_games(player: Player) -> None:
    if player.standing != "active":
        raise Problem(f"{player.name} takes no games at present")


def check_may_sit(signed_only: bool, player: Player) -> None:
    if signed_only and not player.key:
        raise Problem(f"{player.name} has no key, and so cannot play a signed-only game")


def seat_player(
    log: LogWriter, seat: Seat, player: Player, acceptance: Acceptance | None = None
) -> None:
    check_may_sit(log.opening.signed_only, player)
    signs = log.opening.signed_only or (player.key and not player.replies)
    log.seat(seat, player.name, "signed" if signs else "replies", player.key, acceptance)


def begin(
    desk: Desk,
    log: LogWriter,
    series: Series,
    briefing: str = "",
    acceptances: Mapping[Seat, Acceptance] | None = None,
) -> None:
    """Seat the sides, start the game, and queue its first reports."""
    store, game_id = desk.store, log.opening.id
    store.games.add(game_id, log.opening.scenario_id)
    for seat in log.seats:
        side = series.sides[series.leg.sides[seat]]
        if isinstance(side, str):
            log.seat(seat, side, "bot")
        else:
            seat_player(log, seat, store.players.numbered(side), (acceptances or {}).get(seat))
            store.seats.fill(game_id, seat, side)
    log.start()
    if len(series.legs) > 1:
        store.series.put(game_id, series)
        for text in filter(None, (" ".join(briefing.split()), standing(series, store.players))):
            tell_table(desk, game_id, text)
    advance_game(desk, log)


def tell_table(desk: Desk, game_id: str, text: str, but: Seat | None = None) -> None:
    """Put a paragraph into the players' next reports."""
    seats = [seat for seat in desk.store.seats.of(game_id) if seat != but]
    desk.store.seats.add_news(game_id, seats, text)


def decline_draw(desk: Desk, game_id: str, seat: Seat) -> None:
    """The others' offers lapse when a seat's turn ends, however it ends."""
    for other in desk.store.seats.of(game_id).keys() - {seat}:
        desk.store.seats.change(game_id, other, offers_draw=False)


def advance_game(
    desk: Desk, log: LogWriter, receipts: Mapping[Seat, Receipt] | None = None
) -> None:
    """After a turn or a ruling: let the computer players move, store the log, tell everyone."""
    store, game_id = desk.store, log.opening.id
    if not desk.paused(game_id):
        log.play_bots()
    desk.keep(log)
    started = set_clocks(desk, log)
    series = _conclude(desk, log) if log.closing else None
    for seat in store.seats.of(game_id):
        owed_since = desk.time if seat in started else None
        if receipts and seat in receipts:
            desk.report(log, seat, receipts[seat], owed_since=owed_since)
        else:
            desk.inform(log, seat, owed_since=owed_since)
    desk.report_to_watchers(log, store.seats.watchers(game_id))
    note_position(store, log)
    if series:
        next_id = free_id(desk, series.id, len(series.results) + 1)
        begin(desk, open_leg(desk, next_id, series), series)


def _conclude(desk: Desk, log: LogWriter) -> Series | None:
    """Note a result. Returns the game's series, if that goes on."""
    assert log.closing
    store, game_id = desk.store, log.opening.id
    store.offers.remove(game_id)
    if places := rate(store, log):
        tell_table(desk, game_id, f"On the {log.game.title} ladder, {'; '.join(places)}.")
    for text in carry_out(store, log):
        tell_table(desk, game_id, text)
    series = store.series.take(game_id)
    if series is None:
        return None
    series.results.append([series.leg.sides[seat] for seat in log.closing.winners])
    tell_table(desk, game_id, standing(series, store.players))
    if len(series.results) == len(series.legs):
        return None
    people = [store.players.numbered(side) for side in series.sides if isinstance(side, int)]
    unfit = any(p.standing != "active" or (log.opening.signed_only and not p.key) for p in people)
    if unfit or log.closing.by in ("claim", "operator"):
        tell_table(desk, game_id, "The series stops here.")
        return None
    return series
