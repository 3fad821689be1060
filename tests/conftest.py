import gc
import os
from random import Random
from types import SimpleNamespace
from uuid import uuid4

import pytest
from hypothesis import settings

from pbem.catalog import scenarios
from pbem.render.phone import draw_for_phone
from tests.support.club import Club

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

QUICK = {
    # The rules of the five games
    *("action_points", "assault", "blips", "cards", "combat", "flamer", "movement", "orders"),
    *("batches", "order_words", "rules", "shooting", "standard"),
    # The referee and its mail
    *("deadlines", "moves", "outbox", "plain_replies", "replies"),
    # Saves, the page's server and the docs
    *("cheats", "frozen_saves", "saves", "signatures", "guards", "local_table", "svg", "pages"),
}
"""`make quick` runs each test_NAME.py, in whatever folder."""
MEMORY = "/dev/shm"


def pytest_configure(config):
    config.addinivalue_line("markers", "quick: part of the subset that `make quick` runs")
    # Each command syncs a store, which costs far less in memory than on a disk.
    if os.access(MEMORY, os.W_OK):
        room = os.statvfs(MEMORY)
        if room.f_bavail * room.f_frsize > 2**31 and not room.f_flag & os.ST_NOEXEC:
            os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", MEMORY)
    # Hypothesis would search our source for constants to try. That takes seconds, and makes the
    # examples depend on which tests ran before.
    patch = pytest.MonkeyPatch()
    patch.setattr("hypothesis.internal.conjecture.providers.is_local_module_file", lambda _: False)
    config.add_cleanup(patch.undo)


def pytest_ignore_collect(collection_path, config):
    """Loading the other files would take a fifth of the time of `make quick`."""
    if config.option.markexpr == "quick" and collection_path.match("test_*.py"):
        return collection_path.stem.removeprefix("test_") not in QUICK or None
    return None


def pytest_collection_finish():
    gc.freeze()  # Or each search for cycles would go through thousands of tests.


def pytest_itemcollected(item):
    if item.path.stem.removeprefix("test_") in QUICK:
        item.add_marker("quick")


@pytest.fixture
def club(tmp_path):
    """A referee on Maildirs, with Alice and Bob registered."""
    return Club(tmp_path)


@pytest.fixture(scope="session", autouse=True)
def no_real_user(tmp_path_factory):
    """For the fixtures that outlast a test."""
    folder = tmp_path_factory.mktemp("users")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(folder / "session"))
        yield folder


@pytest.fixture(autouse=True)
def player_folder(no_real_user, monkeypatch):
    """Each test's player has settings and a memory of their own, which begin empty."""
    folder = no_real_user / uuid4().hex
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder))
    return folder / "pbem"


@pytest.fixture(autouse=True)
def seeded_games(monkeypatch):
    """The same dice on every run, so that no test can fail by a game's ending early."""
    source = SimpleNamespace(token_bytes=Random(0).randbytes)
    monkeypatch.setattr("pbem.hosting.course.secrets", source)


@pytest.fixture(scope="session", autouse=True)
def pictures_drawn_once():
    """Hundreds of tests begin from the same position, and a picture depends on its scene alone."""
    pictures = {}

    def draw(scene, actors):
        if (key := repr((scene, sorted(map(str, actors))))) not in pictures:
            pictures[key] = draw_for_phone(scene, actors)
        return pictures[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pbem.reports.report.draw_for_phone", draw)
        patch.setattr("pbem.reports.answers.draw_for_phone", draw)
        yield


@pytest.fixture(scope="session", autouse=True)
def shipped_scenarios_read_once():
    """Only pbem's own: tests change plug-ins and other files as they go."""
    read, found = scenarios.read_scenario, {}
    own = tuple(f"{game}/" for game in ("armada", "crusade", "hulk", "spacewar", "squads"))

    def read_once(source, scenario_id, folder=None, sheets=None):
        if folder or sheets or not scenario_id.startswith(own):
            return read(source, scenario_id, folder, sheets)
        if scenario_id not in found:
            found[scenario_id] = read(source, scenario_id)
        return found[scenario_id]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scenarios, "read_scenario", read_once)
        yield
