from random import Random
from types import SimpleNamespace
from uuid import uuid4

import pytest
from hypothesis import settings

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


def pytest_configure(config):
    config.addinivalue_line("markers", "quick: part of the subset that `make quick` runs")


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
        yield
