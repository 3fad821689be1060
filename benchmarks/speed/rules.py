"""Listing the legal actions and applying one, in random play, beside python-chess."""

import cProfile
import pstats
import sys
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from time import perf_counter

import chess

from benchmarks.speed.rows import GAMES, Row, by_turns
from engine.core.chance import FastDealer
from engine.core.game import Setup
from engine.core.table import Table
from pbem.catalog.scenarios import ScenarioFile, load_scenario

_SECONDS = 0.4
_PLIES = 160
"""Random chess runs on into bare endings, which are quicker than any real game."""


def _our_game(found: ScenarioFile, generator: Random) -> int:
    setup, actions = Setup(found.scenario, found.game.rules), 0
    table, _ = Table.start(found.game, setup, FastDealer(generator))
    while seats := table.to_act:
        table.apply(seats[0], generator.choice(found.game.actions(table.view(seats[0]))))
        actions += 1
    return actions


def _chess_game(generator: Random) -> int:
    board = chess.Board()
    while len(board.move_stack) < _PLIES and (moves := list(board.legal_moves)):
        board.push(generator.choice(moves))
    return len(board.move_stack)


def _rate(play_game: Callable[[], int]) -> float:
    began, actions = perf_counter(), 0
    while perf_counter() - began < _SECONDS:
        actions += play_game()
    return actions / (perf_counter() - began)


def play(name: str, profile: int) -> Iterator[Row]:
    ours = partial(_our_game, load_scenario(GAMES[name].scenario), Random(0))
    yield Row(GAMES[name].title, "", *by_turns(5, _rate, [ours, partial(_chess_game, Random(0))]))
    if profile:
        with cProfile.Profile() as profiler:
            _rate(ours)
        pstats.Stats(profiler, stream=sys.stderr).sort_stats("cumulative").print_stats(profile)
