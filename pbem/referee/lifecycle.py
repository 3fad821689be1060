"""A game's course: its opening, what follows each change to it, and the next game of its series."""

import re
import secrets
from collections.abc import Mapping
from itertools import count

from engine.core.chance import Seat
from pbem.errors import Problem
from pbem.library import embedded_scenario
from pbem.mail.report import Receipt
from pbem.record.keys import public_key
from pbem.record.scribe import Scribe
from pbem.record.secret import Secret
from pbem.referee.desk import Desk
from pbem.referee.series import standing
from pbem.store.series import Series

_GAME_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")


def check_new_id(desk: Desk, game_id: str) -> None:
    if not _GAME_ID.fullmatch(game_id):
        raise Problem("a game's id is 1 to 40 letters, digits, '-' and '_', such as 'ridge'")
    if desk.home.store.games.get(game_id):
        raise Problem(f"there is already a game '{game_id}'")


def free_id(desk: Desk, stem: str, first: int) -> str:
    names = (f"{stem[:32]}-{number}" for number in count(first))
    return next(name for name in names if not desk.home.store.games.get(name))


def open_leg(desk: Desk, game_id: str, series: Series) -> Scribe:
    """The opening of a series' next game, with a fresh secret. Nothing is stored yet."""
    leg = series.legs[len(series.results)]
    scenario = embedded_scenario(leg.scenario_id, leg.document)
    secret = Secret(secrets.token_bytes(32))
    return Scribe.open(game_id, scenario, public_key(desk.home.key), secret, **series.terms)


def begin(desk: Desk, scribe: Scribe, series: Series, briefing: str = "") -> None:
    """Seat the sides, start the game, and queue its first reports."""
    store, game_id, people = desk.home.store, scribe.opening.id, {}
    for seat in scribe.seats:
        side = series.sides[series.legs[len(series.results)].sides[seat]]
        if isinstance(side, str):
            scribe.seat(seat, side, "bot")
            continue
        player = store.players.numbered(side)
        if scribe.opening.signed_only and not player.key:
            raise Problem(f"{player.name} has no key, and so cannot play a signed-only game")
        signs = scribe.opening.signed_only or (player.key and not player.replies)
        scribe.seat(seat, player.name, "signed" if signs else "replies", player.key)
        people[seat] = player.id
    scribe.start()
    store.games.add(game_id, scribe.secret.key, people)
    if len(series.legs) > 1:
        store.series.put(game_id, series)
        for text in filter(None, (" ".join(briefing.split()), standing(series, store.players))):
            store.games.add_news(game_id, people, text)
    carry_on(desk, scribe)


def carry_on(desk: Desk, scribe: Scribe, receipts: Mapping[Seat, Receipt] | None = None) -> None:
    """After a turn has ended: let the computer players move, store the log, and tell everyone."""
    store, game_id = desk.home.store, scribe.opening.id
    scribe.play_bots()
    desk.store(scribe, new_turn=True)
    series = store.series.take(game_id) if scribe.closing else None
    if series and scribe.closing:
        sides = series.legs[len(series.results)].sides
        series.results.append([sides[seat] for seat in scribe.closing.winners])
        store.games.add_news(game_id, store.games.seats(game_id), standing(series, store.players))
    desk.report_to_all(scribe, receipts)
    if series and len(series.results) < len(series.legs):
        next_id = free_id(desk, series.id, len(series.results) + 1)
        begin(desk, open_leg(desk, next_id, series), series)
