"""Commands for finding and writing scenarios."""

import secrets
from pathlib import Path
from random import Random

import click

from engine.core.chance import FastDealer
from engine.core.game import Setup
from engine.core.scene import Scene
from engine.core.table import Table
from pbem.catalog.campaigns import load_campaign
from pbem.catalog.games import find_game, working_games
from pbem.catalog.inventory import faults, sound_campaigns, sound_scenarios
from pbem.catalog.scenarios import (
    BadScenario,
    ScenarioFile,
    load_scenario,
    read_scenario,
    shipped_file,
    shipped_sheets,
)
from pbem.cli.console import fail, say, say_json
from pbem.cli.options import PATH, json_flag, number_option, output_option, sheet_pairs
from pbem.errors import Problem
from pbem.home.outputs import write_output
from pbem.render import draw_png, draw_text
from pbem.tomlfile import TomlFile


@click.command()
@json_flag
def scenarios(as_json: bool) -> None:
    """List the scenarios."""
    found = sound_scenarios()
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
    for fault in faults():
        say(f"Left out: {fault}", err=True)


@click.command()
@json_flag
def campaigns(as_json: bool) -> None:
    """List the campaigns, which 'new' starts as linked series."""
    found = sound_campaigns()
    if as_json:
        say_json(
            [{"id": c.id, "title": c.title, "missions": [m.id for m in c.missions]} for c in found]
        )
        return
    for campaign in found:
        say(f"{campaign.id}: {campaign.title}")
        for number, mission in enumerate(campaign.missions, 1):
            say(f"  {number}. {mission.id}")


@click.group()
def scenario() -> None:
    """Tools for writing a scenario."""


def opening_table(found: ScenarioFile, options: dict[str, str]) -> Table:
    setup = Setup(found.scenario, found.game.rules, found.settle(options))
    return Table.start(found.game, setup, FastDealer(Random(0)))[0]


def _opening_scene(found: ScenarioFile) -> Scene | None:
    return found.game.scene(opening_table(found, {}).view(None), [])


def _preview(found: ScenarioFile) -> str:
    scene = _opening_scene(found)  # Also for a map, since it shows that the game can start.
    return found.scenario.annotated_map() or (draw_text(scene) if scene else "")


@scenario.command()
@click.argument("file")
@sheet_pairs
@click.option("--png", metavar="FILE", type=PATH, help="Also draw the map into this file.")
def check(file: str, sheets: dict[str, Path], png: Path | None) -> None:
    """Explain what is wrong with a scenario or a campaign, or else draw it."""
    try:
        missions = load_campaign(file, sheets).missions
    except BadScenario as bad:
        fail([Problem(mistake) for mistake in bad.mistakes[:20]])
    for found in missions:
        if preview := _preview(found):
            say(preview)
        say(f"OK: '{found.scenario.title}' is {found.game.title}, for {' and '.join(found.seats)}.")
        for setting in found.game.settings(found.scenario):
            say(f"  --option {setting.usage}: {setting.help}")
    if png:
        sources = [Path(file), *sheets.values()]
        write_output(png, draw_png(_opening_scene(missions[0])), sources=sources)


@scenario.command()
@click.argument("name", metavar="SCENARIO")
@click.argument("folder", metavar="DIR", type=PATH)
def copy(name: str, folder: Path) -> None:
    """Write a scenario that ships with pbem, and its sheets, into a folder for editing."""
    game = load_scenario(name).game
    if not (shipped := shipped_file(name)):
        raise Problem(f"{name} is a file of your own already")
    named = TomlFile(name, shipped.read_bytes()).document.values()
    originals = [shipped, *(file for name, file in shipped_sheets(game).items() if name in named)]
    if taken := [folder / file.name for file in originals if (folder / file.name).exists()]:
        raise Problem(f"{taken[0]} exists already; choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for file in originals:
        write_output(folder / file.name, file.read_bytes())
        say(f"Wrote {folder / file.name}")


@scenario.command()
@click.option(
    "--game", "game_id", metavar="NAME", help="Default: the first game that can make scenarios."
)
@number_option(
    "--seed", type=int, help="The same seed gives the same scenario. Default: a new one."
)
@output_option(help="Default: print it.")
def generate(game_id: str | None, seed: int | None, output: Path | None) -> None:
    """Make a fresh scenario, and check it."""
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    games = [find_game(game_id)] if game_id else working_games()
    text = next(filter(None, (game.generate(Random(seed)) for game in games)), None)
    if text is None:
        raise Problem(f"{game_id or 'no installed game'} has no way to make scenarios")
    data = f"# Made by: pbem scenario generate --seed {seed}\n{text}".encode()
    found = read_scenario(TomlFile("the new scenario", data), "generated")
    if output:
        write_output(output, data)
        say(f"{_preview(found)}\nWrote '{found.scenario.title}' to {output}.")
    else:
        click.echo(data, nl=False)
