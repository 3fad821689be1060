import pytest

from tests.faults.morning import Morning


@pytest.fixture(scope="session")
def morning(tmp_path_factory):
    return Morning(tmp_path_factory.mktemp("morning"))
