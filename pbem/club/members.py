"""Registering players and starting their games."""

from collections.abc import Mapping
from typing import Any

from engine.core.chance import Seat
from pbem.catalog.campaigns import Campaign
from pbem.catalog.games import find_bot
from pbem.club import nicknames
from pbem.club.series import plan_series
from pbem.errors import Problem
from pbem.home.config import parse_address
from pbem.hosting.course import begin, check_new_id, check_takes_games, open_leg
from pbem.hosting.notices import Desk
from pbem.store.players import Player, Players

BOT = "bot:"


def add_player(
    players: Players, address: str, name: str | None, key: str | None, replies: bool = False
) -> Player:
    address = parse_address(address)
    if known := players.at(address):
        raise Problem(f"{address} is already registered, as {known.name}")
    name = nicknames.made_up(players, address) if name is None else nicknames.checked(players, name)
    check_key_is_free(players, key)
    return players.add(address, name, key, replies)


def check_key_is_free(players: Players, key: str | None) -> None:
    """A signed command names nobody: its key says whose it is."""
    if key and players.with_key(key):
        raise Problem("that key is another player's")


def find_player(players: Players, address_or_name: str) -> Player:
    if "@" not in address_or_name and (named := players.named(address_or_name)):
        return named
    address = parse_address(address_or_name)
    if player := players.at(address):
        return player
    raise Problem(f"{address} is not registered; run 'pbem player add {address}' first")


def start_game(
    desk: Desk,
    game_id: str,
    campaign: Campaign,
    seats: Mapping[Seat, str],
    *,
    match: bool = False,
    **terms: Any,
) -> None:
    """`seats` gives each seat an address or `bot:NAME`. `terms` go into each game's opening."""
    check_new_id(desk, game_id)
    campaign.missions[0].check_seats(seats)
    sides: dict[Seat, int | str] = {}
    for seat in campaign.missions[0].seats:
        if seat not in seats:
            raise Problem(f"nobody has the seat '{seat}'; add --seat {seat}=ADDRESS")
        who = seats[seat].lower()
        if who.startswith(BOT):
            sides[seat] = who.removeprefix(BOT)
            find_bot(campaign.missions[0].game, who.removeprefix(BOT))
        else:
            player = find_player(desk.store.players, who)
            check_takes_games(player)
            sides[seat] = player.id
    series = plan_series(game_id, campaign, sides, terms, match=match)
    begin(desk, open_leg(desk, game_id, series), series, campaign.briefing)
