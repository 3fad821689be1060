"""The installed games, found through the `pbem.games` entry point."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from engine.core.bots import bots_of
from engine.core.game import AnyGame, Bot
from pbem.errors import Problem
from pbem.text import one_line


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="pbem.games")}


def game_ids() -> list[str]:
    return sorted(_entry_points())


@cache
def find_game(game_id: str) -> AnyGame:
    if game_id not in _entry_points():
        raise Problem(f"no game '{one_line(game_id)}' is installed; try {', '.join(game_ids())}")
    game: AnyGame = _entry_points()[game_id].load()()
    return game


def find_bot(game: AnyGame, name: str) -> Bot:
    bots = bots_of(game)
    if name not in bots:
        raise Problem(
            f"{game.title} has no computer player '{one_line(name)}'; try {', '.join(bots)}"
        )
    return bots[name]
