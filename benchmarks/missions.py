"""How often the missions of Eldar Attack are achieved, which `pbem sim` does not count.

python -m benchmarks.missions [MISSION ...] [--alien BOT] [--games N] [--seed N] [--jobs N]
"""

import argparse
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from random import Random
from statistics import mean
from typing import NamedTuple

from engine.core.bots import bots_of, play_turn
from engine.core.chance import FastDealer
from engine.core.game import Setup
from engine.core.table import Table
from engine.crusade import EldarAttack
from engine.crusade.rules.model.figures import ALIEN, ELDAR
from engine.crusade.rules.model.mission import Mission
from engine.crusade.rules.model.state import State
from pbem.catalog.scenarios import load_scenario
from pbem.player.simulation import interval

SEED = 20_000
"""Tuning uses seeds below 1,000."""
MISSIONS = ("retrieval", "retreat", "search-and-destroy", "navigator")
GAME = EldarAttack()


class Result(NamedTuple):
    achiever: str | None
    eldar_won: bool
    home: int
    turns: int
    seconds: float


@cache
def _mission(name: str) -> Mission:
    mission: Mission = load_scenario(f"crusade/{name}").scenario
    return mission


def play(name: str, alien: str, seed: int) -> State:
    """A whole game of `tactical` squads against this Alien."""
    generator, bots = Random(seed), bots_of(GAME)
    table, _ = Table.start(GAME, Setup(_mission(name), GAME.rules, {}), FastDealer(generator))
    while table.to_act:
        seat = table.to_act[0]
        play_turn(table, seat, bots[alien if seat == ALIEN else "tactical"], generator)
    state: State = table.state
    return state


def _result(name: str, alien: str, seed: int) -> Result:
    began = time.process_time()
    state = play(name, alien, seed)
    won = state.outcome is not None and ELDAR in state.outcome.winners
    home = len(state.squads[ELDAR].home)
    return Result(state.primary, won, home, state.turn, time.process_time() - began)


def _rate(count: int, games: int) -> str:
    low, high = interval(count, games)
    return f"{count / games:.0%} ({low * 100:.0f}-{high * 100:.0f})"


def _row(name: str, alien: str, results: list[Result]) -> str:
    achieved = Counter(result.achiever for result in results)
    cells = [
        name,
        alien,
        ", ".join(
            f"{seat} {_rate(achieved[seat], len(results))}" for seat in _mission(name).squads
        ),
        _rate(sum(result.eldar_won for result in results), len(results)),
        f"{mean(result.home for result in results):.1f}",
        f"{mean(result.turns for result in results):.0f}",
        f"{mean(result.seconds for result in results):.1f}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("missions", nargs="*", default=MISSIONS)
    parser.add_argument("--alien", action="append", choices=list(bots_of(GAME)))
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=SEED, help="the first game's")
    parser.add_argument("--jobs", type=int, default=2)
    asked = parser.parse_args()
    seeds = range(asked.seed, asked.seed + asked.games)
    print("| Mission | Alien | Achieved | Eldar win on points | Eldar home | Turns | Seconds |")
    with ProcessPoolExecutor(asked.jobs) as pool:
        for name in asked.missions:
            for alien in asked.alien or ("random", "tactical"):
                results = list(pool.map(partial(_result, name, alien), seeds))
                print(_row(name, alien, results), flush=True)


if __name__ == "__main__":
    main()
