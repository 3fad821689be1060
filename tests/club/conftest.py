import pytest

from tests.support.town import Town


@pytest.fixture
def town(tmp_path):
    """Ann, Ben and Cat, who have no keys."""
    town = Town(tmp_path)
    town.add("ann", "ben", "cat")
    return town


@pytest.fixture
def keyed(tmp_path):
    """Ann and Ben, who sign."""
    town = Town(tmp_path)
    town.add("ann", "ben", keys=True)
    return town
