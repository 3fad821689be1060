"""All that the installed games ship: what can be played, and what is wrong with the rest."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar

from pbem.catalog.campaigns import Campaign, campaign_ids, load_campaign
from pbem.catalog.games import find_game, game_ids, package_faults, package_of
from pbem.catalog.scenarios import ScenarioFile, game_folder, load_scenario, scenario_ids
from pbem.errors import Problem

_T = TypeVar("_T")


def sound_scenarios() -> list[ScenarioFile]:
    return list(_sound(load_scenario, scenario_ids()))


def sound_campaigns() -> list[Campaign]:
    return list(_sound(load_campaign, campaign_ids()))


def _sound(load: Callable[[str], _T], names: list[str]) -> Iterator[_T]:
    for name in names:
        with suppress(Problem):
            yield load(name)


def faults() -> Iterator[str]:
    """Each names the package and the cause."""
    yield from package_faults()
    names = {*scenario_ids(), *campaign_ids()}
    for game_id in game_ids():
        try:
            game = find_game(game_id)
            game_folder(game)
            names |= {f"{game_id}/{name}" for name in (game.showcase, game.tutorial) if name}
        except Problem as problem:
            yield str(problem)
    for name in sorted(names):
        try:
            load_campaign(name)
        except Problem as problem:
            package = package_of(name.partition("/")[0])
            yield f"'{name}' of the package '{package}' cannot be played: {problem}"
