"""Scenarios: those that ship with a game, by id, and anybody's own, by path."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.resources import files as package_files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from engine.core.errors import Fault, ScenarioError
from engine.core.game import AnyGame
from pbem import files
from pbem.errors import Problem
from pbem.games import find_game, game_ids
from pbem.text import did_you_mean, one_line
from pbem.tomlfile import KeyPath, TomlFile


@dataclass(frozen=True, slots=True)
class ScenarioFile:
    id: str
    game: AnyGame
    document: dict[str, Any]
    """The file's contents, as a game's log embeds them."""
    scenario: Any

    @property
    def seats(self) -> tuple[str, ...]:
        return self.game.seats(self.scenario)

    def check_seats(self, named: Iterable[str]) -> None:
        for seat in named:
            if seat not in self.seats:
                seats = ", ".join(self.seats)
                raise Problem(f"{self.id} has no seat '{one_line(seat)}'; its seats are {seats}")


class BadScenario(Problem):
    """The first mistake is the message, and `mistakes` has them all."""

    def __init__(self, source: TomlFile, faults: list[Fault]) -> None:
        self.mistakes = [
            f"{source.where(fault.path, fault.row)}: {one_line(fault.cause, 400)}"
            for fault in faults
        ]
        super().__init__(self.mistakes[0])


def shipped_files(*subfolder: str) -> dict[str, Traversable]:
    """The TOML files in each game's folder, or in a folder below it, by id."""
    folders = {g: package_files(find_game(g).library).joinpath(g, *subfolder) for g in game_ids()}
    return {
        f"{game_id}/{file.name.removesuffix('.toml')}": file
        for game_id, folder in folders.items()
        if not subfolder or folder.is_dir()
        for file in folder.iterdir()
        if file.name.endswith(".toml")
    }


def scenario_ids() -> list[str]:
    return sorted(shipped_files())


def load_scenario(id_or_path: str) -> ScenarioFile:
    shipped = shipped_files()
    if id_or_path.lower() in shipped:
        scenario_id = id_or_path.lower()
        return read_scenario(TomlFile(scenario_id, shipped[scenario_id].read_bytes()), scenario_id)
    path = Path(id_or_path)
    if not path.exists():
        advice = did_you_mean(id_or_path, shipped) or "; 'pbem scenarios' lists them"
        raise Problem(f"'{one_line(id_or_path)}' is neither a scenario nor a file{advice}")
    return read_scenario(
        TomlFile(id_or_path, files.read(path, "a scenario")), one_line(path.stem, 80)
    )


def read_scenario(source: TomlFile, scenario_id: str) -> ScenarioFile:
    document = source.document
    if document.get("game") not in game_ids():
        cause = f"the key 'game' must be one of: {', '.join(game_ids())}"
        raise BadScenario(source, [Fault(("game",), cause)])
    if faults := list(_unloggable(document, ())):
        raise BadScenario(source, faults)
    game = find_game(document["game"])
    try:
        scenario = game.read_scenario(document)
    except ScenarioError as error:
        raise BadScenario(source, list(error.faults)) from None
    if faults := game.review(scenario):
        raise BadScenario(source, faults)
    return ScenarioFile(scenario_id, game, document, scenario)


def embedded_scenario(scenario_id: str, document: dict[str, Any]) -> ScenarioFile:
    """One that was checked when it was stored."""
    game = find_game(document["game"])
    return ScenarioFile(scenario_id, game, document, game.read_scenario(document))


def _unloggable(value: Any, path: KeyPath) -> Iterator[Fault]:
    """TOML has fractions and dates, and a log has neither."""
    if len(path) > 20:
        yield Fault(path, "tables and lists may be nested at most 20 deep")
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _unloggable(item, (*path, key))
    elif not isinstance(value, str | int):
        yield Fault(path, f"{value} must be a whole number, or text in quotes")
