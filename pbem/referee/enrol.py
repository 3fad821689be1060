"""Registering players and starting their games."""

import re
import secrets
from collections.abc import Mapping
from itertools import count

from engine.core.chance import Seat
from pbem.config import parse_address
from pbem.errors import Problem
from pbem.library import ScenarioFile
from pbem.record.keys import public_key
from pbem.record.scribe import Scribe
from pbem.record.secret import Secret
from pbem.referee.desk import Desk
from pbem.store.players import Player, Players

BOT = "bot:"
_GAME_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_LONGEST_NAME = 32


def add_player(
    players: Players, address: str, name: str | None, key: str | None, replies: bool = False
) -> Player:
    address = parse_address(address)
    if known := players.at(address):
        raise Problem(f"{address} is already registered, as {known.name}")
    if name is None:
        stem = address.partition("@")[0][: _LONGEST_NAME - 4]
        names = (stem if number == 1 else f"{stem}{number}" for number in count(1))
        name = next(name for name in names if not players.named(name))
    name = " ".join(name.split())
    if not 0 < len(name) <= _LONGEST_NAME or not name.isprintable() or "@" in name:
        raise Problem(
            f"a nickname is 1 to {_LONGEST_NAME} printable characters, without '@': it is public"
        )
    if players.named(name):
        raise Problem(f"the nickname '{name}' is taken")
    return players.add(address, name, key, replies)


def start_game(
    desk: Desk,
    game_id: str,
    scenario: ScenarioFile,
    seats: Mapping[Seat, str],
    deadline: int | None = None,
    signed_only: bool = False,
) -> Scribe:
    """`seats` gives each seat an address or `bot:NAME`. The first reports are queued."""
    store, game_id = desk.home.store, game_id.lower()
    if not _GAME_ID.fullmatch(game_id):
        raise Problem("a game's id is 1 to 40 letters, digits, '-' and '_', such as 'ridge'")
    if store.games.get(game_id):
        raise Problem(f"there is already a game '{game_id}'")
    scenario.check_seats(seats)
    secret = Secret(secrets.token_bytes(32))
    scribe = Scribe.open(game_id, scenario, public_key(desk.home.key), secret, deadline=deadline)
    people = {}
    for seat in scenario.seats:
        if seat not in seats:
            raise Problem(f"nobody has the seat '{seat}'; add --seat {seat}=ADDRESS")
        if seats[seat].lower().startswith(BOT):
            scribe.seat(seat, seats[seat].lower().removeprefix(BOT), "bot")
            continue
        address = parse_address(seats[seat])
        player = store.players.at(address)
        if player is None:
            raise Problem(f"{address} is not registered; run 'pbem player add {address}' first")
        if signed_only and not player.key:
            raise Problem(f"{address} has no key, and so cannot play a signed-only game")
        signs = signed_only or (player.key and not player.replies)
        scribe.seat(seat, player.name, "signed" if signs else "replies", player.key)
        people[seat] = player.id
    scribe.start()
    scribe.play_bots()
    store.games.add(game_id, secret.key, people)
    desk.store(scribe, new_turn=True)
    desk.report_to_all(scribe)
    return scribe
