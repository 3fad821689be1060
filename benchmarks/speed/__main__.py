"""python -m benchmarks.speed [WORK ...] [--game GAME] [--profile LINES]"""

import os
import platform
import time
from functools import partial

import click

from benchmarks.speed import rules, scale, turns
from benchmarks.speed.figures import Watch

SCENARIOS = {
    "hulk": "hulk/first-contact",
    "crusade": "crusade/retrieval",
    "squads": "squads/skirmish",
    "spacewar": "spacewar/standard",
    "armada": "armada/sector",
}
FOR_EACH_GAME = {"play": rules.play, "verify": rules.verifying, "turn": turns.whole_turns}
ONCE = {"quiet": scale.quiet, "long": turns.long_game, "crowd": scale.crowd, "size": turns.sizes}


@click.command()
@click.argument("work", nargs=-1, type=click.Choice([*FOR_EACH_GAME, *ONCE]))
@click.option("--game", "games", multiple=True, type=click.Choice(list(SCENARIOS)))
@click.option("--profile", default=0, metavar="LINES", help="Profile, which spoils the figures.")
@click.option("--cpu", is_flag=True, help="Count processor time, for tuning on a busy machine.")
def main(work: tuple[str, ...], games: tuple[str, ...], profile: int, cpu: bool) -> None:
    """Print each figure, its peer's, their ratio and the target."""
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    watch = Watch(time.process_time if cpu else time.perf_counter)
    for name in work or [*FOR_EACH_GAME, *ONCE]:
        scenarios = [SCENARIOS[game] for game in games or SCENARIOS]
        each = (
            [ONCE[name]] if name in ONCE else [partial(FOR_EACH_GAME[name], s) for s in scenarios]
        )
        for measure in each:
            with watch.profiling(profile):
                for figure in measure(watch):
                    print(figure, flush=True)


main()
