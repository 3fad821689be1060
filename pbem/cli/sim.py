"""The command for computer against computer."""

import os
from pathlib import Path

import click
from rich.console import Console
from rich.progress import track

from pbem.catalog.games import find_bot
from pbem.catalog.scenarios import load_scenario
from pbem.cli.console import say, say_json
from pbem.cli.options import PATH, bot_pairs, json_flag, number_option, option_pairs, sheet_pairs
from pbem.player.simulation import Trial, tally
from pbem.text import count


@click.command()
@click.argument("scenario")
@number_option(
    "--games", default=100, type=click.IntRange(1), show_default=True, help="How many to play."
)
@number_option("--seed", default=1, show_default=True, help="The same seed gives the same games.")
@bot_pairs(help="Default: random.")
@option_pairs
@sheet_pairs
@click.option("--saves", metavar="DIR", type=PATH, help="Write each game's save into this folder.")
@number_option("--jobs", type=click.IntRange(1), help="Processes. Default: one for each core.")
@json_flag
def sim(
    scenario: str,
    games: int,
    seed: int,
    bots: dict[str, str],
    options: dict[str, str],
    sheets: dict[str, Path],
    saves: Path | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Let computer players play each other."""
    found = load_scenario(scenario, sheets)
    found.check_seats(bots)
    for name in bots.values():
        find_bot(found.game, name)
    if saves:
        saves.mkdir(parents=True, exist_ok=True)
    trial = Trial(scenario, seed, bots, saves, found.settle(options), sheets)
    results = trial.results(games, jobs or os.cpu_count() or 1)
    console = Console(stderr=True)
    quiet = not console.is_terminal
    watched = track(results, "Playing", games, console=console, transient=True, disable=quiet)
    totals = tally(found.seats, watched)
    if as_json:
        say_json(totals)
        return
    say(f"{count(games, 'game')}, {count(totals['actions'], 'action')}, {totals['seconds']:.1f} s")
    for seat, wins in totals["wins"].items():
        low, high = totals["intervals"][seat]
        rate = f"{wins / games:.0%} (95% interval {low:.0%} to {high:.0%})"
        say(f"{seat} ({bots.get(seat, 'random')}): {count(wins, 'win')}, {rate}")
    say(f"draws: {totals['draws']}")
    say("turns each: median {median:g}, from {least} to {most}".format(**totals["turns"]))
