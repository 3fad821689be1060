"""Commands for finding and writing scenarios."""

import click

from pbem.cli.console import fail, json_flag, say, say_json
from pbem.errors import Problem
from pbem.library import BadScenario, load_scenario, scenario_ids


@click.command()
@json_flag
def scenarios(as_json: bool) -> None:
    """List the scenarios."""
    found = [load_scenario(scenario_id) for scenario_id in scenario_ids()]
    if as_json:
        say_json(
            [
                {"id": s.id, "game": s.game.id, "seats": s.seats, "title": s.scenario.title}
                for s in found
            ]
        )
        return
    width = max(len(s.id) for s in found)
    for s in found:
        say(f"{s.id:<{width}}  {s.scenario.title} ({', '.join(s.seats)})")


@click.group()
def scenario() -> None:
    """Tools for writing a scenario."""


@scenario.command()
@click.argument("file")
def check(file: str) -> None:
    """Explain what is wrong with a scenario."""
    try:
        found = load_scenario(file)
    except BadScenario as bad:
        fail([Problem(mistake) for mistake in bad.mistakes[:20]])
    say(f"OK: '{found.scenario.title}' is {found.game.title}, for {' and '.join(found.seats)}.")
