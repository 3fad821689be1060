"""`verify` reads old move files again. `tools.compare_parsers` drew these samples."""

import json
import lzma

import pytest

from pbem.catalog.games import find_game
from tools.compare_parsers import SAMPLES, differences


@pytest.mark.parametrize("game", ["armada", "crusade", "hulk", "spacewar", "squads"])
def test_a_line_that_the_release_read_is_the_same_order(game):
    released = json.loads(lzma.decompress((SAMPLES / f"{game}.json.xz").read_bytes()))
    assert len(released) > 1000
    assert list(differences(find_game(game), released)) == []
