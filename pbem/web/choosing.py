"""The page that `pbem play` opens when it is given nothing: a new game, or a saved one."""

import secrets
from collections.abc import Callable
from contextlib import ExitStack, suppress
from datetime import datetime
from functools import cached_property
from itertools import groupby
from pathlib import Path

from pydantic import BaseModel, ValidationError

from engine.core.bots import bots_of, stand_in
from pbem import files
from pbem.catalog.inventory import sound_scenarios
from pbem.catalog.scenarios import ScenarioFile
from pbem.errors import Problem
from pbem.player.draft import Sending
from pbem.player.game import LocalGame, game_name, set_up
from pbem.player.gamefile import hold_new
from pbem.player.hotseat import SharedScreen
from pbem.player.opening import Opened, open_save
from pbem.record.entries import ENTRY, Opening, read_record
from pbem.record.save import MAX_SAVE, Save
from pbem.record.secret import Secret
from pbem.text import one_line
from pbem.web.frames import Json
from pbem.web.session import Download, Session

_MOST_SAVES = 20
_KINDS = {
    "referee": "In progress",
    "seat": "A game by mail",
    "public": "A replay",
    "finished": "Finished",
}


class NewGame(BaseModel):
    scenario: str
    seat: str
    opponent: str
    """The computer player that takes every other seat. Empty for people at this screen."""


class Choosing(Session):
    """Games are found in the current folder, and saved there. Each is held until `held` closes."""

    mode = "choose"

    def __init__(self, sending: Sending, held: ExitStack, serve: Callable[[Opened], str]) -> None:
        """`serve` puts a game on a page of its own, and gives the address."""
        self._sending, self._held, self._serve = sending, held, serve
        self._tables: dict[Path, str] = {}
        """The address of each game at one table, which cannot be opened a second time."""

    @cached_property
    def _scenarios(self) -> dict[str, ScenarioFile]:
        return {file.id: file for file in sound_scenarios()}

    def stamp(self) -> str:
        return self.mode

    def frame(self) -> Json:
        by_game = groupby(self._scenarios.values(), lambda file: file.game.id)
        return {
            "can": ["begin", "resume"],
            "games": [_game(list(scenarios)) for _, scenarios in by_game],
            "saves": [_saved(path) for path in _saves()[:_MOST_SAVES]],
            "notice": f"Games are saved as you go, in {Path.cwd()}.",
        }

    def save(self) -> Download:
        raise Problem("no game has been chosen yet")

    def story(self, after: str) -> Json:
        raise Problem("no game has been chosen yet")

    def do(self, what: str, given: str) -> Json:
        if what == "begin":
            return {"address": self._open(self._begin(given))}
        if what == "resume":
            return {"address": self._resume(given)}
        return super().do(what, given)

    def _begin(self, given: str) -> Opened:
        try:
            wanted = NewGame.model_validate_json(given)
        except ValidationError:
            raise Problem("a new game needs a scenario, a seat and an opponent") from None
        if not (scenario := self._scenarios.get(wanted.scenario)):
            raise Problem(f"there is no scenario '{one_line(wanted.scenario, 60)}'")
        scenario.check_seats([wanted.seat])
        others = [seat for seat in scenario.seats if seat != wanted.seat and wanted.opponent]
        computers = dict.fromkeys(others, wanted.opponent)
        log = set_up(scenario, computers, {}, Secret(secrets.token_bytes(32)))
        file = self._held.enter_context(hold_new(None, game_name(scenario)))
        return SharedScreen(LocalGame.begin(log, file))

    def _resume(self, name: str) -> str:
        path = Path(name)
        if path not in _saves():
            raise Problem(f"this folder has no save '{one_line(name, 60)}'")
        return self._tables.get(path) or self._open(open_save(path, self._sending, self._held))

    def _open(self, opened: Opened) -> str:
        address = self._serve(opened)
        if isinstance(opened, SharedScreen):
            self._tables[opened.game.file.path] = address
        return address


def _game(scenarios: list[ScenarioFile]) -> Json:
    """What a newcomer should pick comes first in each list."""
    game = scenarios[0].game
    first = f"{game.id}/{game.tutorial or game.showcase}"
    return {
        "title": game.title,
        "opponents": sorted(bots_of(game), key=lambda name: name != stand_in(game)),
        "scenarios": [
            {
                "id": file.id,
                "title": file.scenario.title,
                "briefing": " ".join(file.scenario.briefing.split()),
                "seats": file.seats,
                "teaches": file.scenario.teaches,
            }
            for file in sorted(scenarios, key=lambda file: file.id != first)
        ],
    }


def _saves() -> list[Path]:
    """The latest first."""
    found = (path for path in Path().glob("*.pbem") if path.is_file())
    return sorted(found, key=lambda path: -path.stat().st_mtime)


def _saved(path: Path) -> Json:
    """Unverified, for speed. Whatever is wrong with the file is told when it is opened."""
    about = [f"{datetime.fromtimestamp(path.stat().st_mtime).astimezone():%Y-%m-%d %H:%M}"]
    with suppress(Problem):
        save = Save.parse(files.read(path, "a save", MAX_SAVE))
        opening = read_record(ENTRY, save.log[0]) if save.log else None
        if isinstance(opening, Opening):
            title = one_line(str(opening.scenario.get("title")), 80)
            about = [title, _KINDS[save.heading.kind], *about]
    return {"name": path.name, "about": " · ".join(about)}
