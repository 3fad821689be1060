import pytest

from tests.support.servers import Provider


@pytest.fixture
def provider(tmp_path):
    provider = Provider(tmp_path)
    yield provider
    provider.close()
