"""The engine and the verifier, with no mail."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.speed import peers
from benchmarks.speed.figures import Figure, Watch, by_turns
from engine.core.bots import play_turn
from engine.core.chance import FastDealer, Seat
from engine.core.game import Action, Setup
from engine.core.table import Table
from pbem.catalog.games import find_bot
from pbem.catalog.scenarios import ScenarioFile, load_scenario, scenario_ids
from pbem.player.saves import parse_save
from pbem.record.verify import verify

SAVES = Path(__file__).parents[2] / "saves"
_ROUNDS = 5
_STEPS = 6000
_FLAGSHIP = "hulk"
_WHOLE_TURN = 10
"""Actions to an entry, at the least."""


def _scenarios(scenario: str) -> list[ScenarioFile]:
    """Every mission of Space Hulk, or else the one scenario."""
    if not scenario.startswith(f"{_FLAGSHIP}/"):
        return [load_scenario(scenario)]
    return [load_scenario(name) for name in scenario_ids() if name.startswith(f"{_FLAGSHIP}/")]


def _table(found: ScenarioFile, seed: int) -> Table:
    setup = Setup(found.scenario, found.game.rules)
    return Table.start(found.game, setup, FastDealer(Random(seed)))[0]


def _at_random(scenarios: list[ScenarioFile], generator: Random, watch: Watch) -> float:
    """Each round plays new games, so that no table is warm from the same positions."""
    steps = 0
    with watch:
        while steps < _STEPS:
            for found in scenarios:
                table = _table(found, generator.getrandbits(32))
                while seats := table.to_act:
                    table.apply(
                        seats[0], generator.choice(found.game.actions(table.view(seats[0])))
                    )
                    steps += 1
    return steps / watch.seconds


Fought = tuple[ScenarioFile, int, list[tuple[Seat, Action]]]


def _fight(scenarios: list[ScenarioFile]) -> list[Fought]:
    """Games between tactical players. The same seed gives the same dice when they are replayed."""
    games: list[Fought] = []
    while len(games) < max(len(scenarios), 6):
        found, seed, steps = scenarios[len(games) % len(scenarios)], len(games), []
        table, bot = _table(found, seed), find_bot(found.game, "tactical")
        while seats := table.to_act:
            played = play_turn(table, seats[0], bot, Random(len(steps)))
            steps += [(seats[0], action) for action in played.actions]
        games.append((found, seed, steps))
    return games


def _along(games: list[Fought], listing: str, watch: Watch) -> float:
    with watch:
        for found, seed, steps in games:
            table, list_them = _table(found, seed), getattr(found.game, listing)
            for seat, action in steps:
                list_them(table.view(seat))
                table.apply(seat, action)
            assert table.outcome, "the game came out otherwise than when it was fought"
    return sum(len(steps) for _, _, steps in games) / watch.seconds


def play(scenario: str, watch: Watch) -> Iterator[Figure]:
    scenarios = _scenarios(scenario)
    games, game = _fight(scenarios), scenario.partition("/")[0]
    random, fought, peer = by_turns(
        _ROUNDS,
        partial(_at_random, scenarios, Random(0), watch),
        partial(_along, games, "actions", watch),
        partial(peers.chess_play, watch.unprofiled()),
    )
    target = 1.5 * (game == _FLAGSHIP)
    yield Figure(f"{game}: list and apply, random play", random, peer, "/s", least=target)
    yield Figure(f"{game}: list and apply, fought-out games", fought, peer, "/s", least=target)
    worded = _along(games[:6], "options", watch.unprofiled())
    yield Figure(f"{game}: the same, worded with odds and shorthands", worded, peer, "/s")


def _verify_all(saves: list[bytes], watch: Watch) -> float:
    with watch:
        actions = sum(verify(parse_save(data)).summary()["actions"] for data in saves * 3)
    return actions / watch.seconds


def _by_whole_turns(save: bytes) -> bool:
    summary = verify(parse_save(save)).summary()
    return summary["actions"] >= _WHOLE_TURN * summary["entries"]


def verifying(scenario: str, watch: Watch) -> Iterator[Figure]:
    """Each mail costs a signature and a hash, so the rate depends on how much a mail holds."""
    game = scenario.partition("/")[0]
    saves = [path.read_bytes() for path in sorted(SAVES.glob(f"{game}-*-finished.pbem"))]
    sets = {"signed games": saves}
    if game == _FLAGSHIP:
        sets["those with a turn to a mail"] = list(filter(_by_whole_turns, saves))
    for name, chosen in sets.items():
        ours, peer = by_turns(
            _ROUNDS,
            partial(_verify_all, chosen, watch),
            partial(peers.chess_reading, watch.unprofiled()),
        )
        yield Figure(f"{game}: verify {name}", ours, peer, "/s", least=int(game == _FLAGSHIP))
