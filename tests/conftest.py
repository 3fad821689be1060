import pytest
from hypothesis import settings

from tests.support.club import Club

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def club(tmp_path):
    """A referee on Maildirs, with Alice and Bob registered."""
    return Club(tmp_path)
