from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings

from pbem.render import draw_png
from tests.support.club import Club

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def club(tmp_path):
    """A referee on Maildirs, with Alice and Bob registered."""
    return Club(tmp_path)


@pytest.fixture(autouse=True)
def seeded_games(monkeypatch):
    """The same dice on every run, so that no test can fail by a game's ending early."""
    source = SimpleNamespace(token_bytes=Random(0).randbytes)
    monkeypatch.setattr("pbem.hosting.course.secrets", source)


@pytest.fixture(scope="session", autouse=True)
def pictures_drawn_once():
    """Hundreds of tests begin from the same position, and a picture depends on its scene alone."""
    pictures = {}

    def draw(scene):
        if (key := repr(scene)) not in pictures:
            pictures[key] = draw_png(scene)
        return pictures[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pbem.reports.report.draw_png", draw)
        yield
