"""Each deck's win rate against each, for a two-seat scenario whose seats have deck settings.

python -m benchmarks.decks squads/skirmish [--games N] [--jobs N]

Every cell is the run `pbem sim SCENARIO --option FIRST=ROW --option SECOND=COLUMN`.
"""

import argparse
from collections.abc import Iterator

from pbem.library import load_scenario
from pbem.simulation import Trial, tally

SEED = 20_000
"""Tuning uses seeds below 1,000."""
UNFIXED = "choose"


def decks_on_offer(scenario: str) -> dict[str, list[str]]:
    found = load_scenario(scenario)
    settings = {setting.name: setting.words for setting in found.game.settings(found.scenario)}
    if len(found.seats) != 2 or any(seat not in settings for seat in found.seats):
        raise SystemExit(f"{scenario} needs two seats, each with a setting of its own name")
    return {seat: [deck for deck in settings[seat] if deck != UNFIXED] for seat in found.seats}


def table(scenario: str, games: int, bot: str, jobs: int) -> Iterator[str]:
    (first, rows), (second, columns) = decks_on_offer(scenario).items()
    yield f"| {first} \\ {second} | {' | '.join(columns)} | wins |"
    yield "|---" * (len(columns) + 2) + "|"
    for row in rows:
        cells, won = [], 0
        for column in columns:
            decks = {first: row, second: column}
            trial = Trial(scenario, SEED, dict.fromkeys(decks, bot), options=decks)
            wins = tally((first, second), trial.results(games, jobs))["wins"]
            cells.append(f"{wins[first]}-{wins[second]}")
            won += wins[first]
        yield f"| {row} | {' | '.join(cells)} | {won / games / len(columns):.0%} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario")
    parser.add_argument("--games", type=int, default=100, help="for each pair of decks")
    parser.add_argument("--bot", default="tactical")
    parser.add_argument("--jobs", type=int, default=1)
    given = parser.parse_args()
    for line in table(given.scenario, given.games, given.bot, given.jobs):
        print(line, flush=True)
