"""Generated spellings of real turns."""

import pytest

from tests.support.spellings import SCENARIOS, trial


@pytest.mark.parametrize("game", SCENARIOS)
def test_hurried_orders_play_as_their_clean_form_or_not_at_all(game):
    results = list(trial(game, 3))
    assert [text for kind, text in results if kind == "different"] == []
    refused = [text for kind, text in results if kind == "refused"]
    assert len(refused) <= len(results) // 20 > 0, refused
