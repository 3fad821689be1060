"""Saves that earlier code wrote must replay to the same hashes for ever."""

from pathlib import Path

import pytest

import pbem
from pbem.catalog.games import game_ids

SAVES = sorted((Path(__file__).parents[2] / "saves").glob("*.pbem"))


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.name)
def test_a_frozen_save_verifies(path):
    summary = pbem.verify_save(path).summary()
    assert summary["finished"] == path.stem.endswith("finished")
    assert summary["actions"] > 0


@pytest.mark.parametrize("game", sorted(set(game_ids()) - {"auction"}))
def test_every_game_has_a_finished_and_a_mid_game_save(game):
    stages = {path.stem.rpartition("-")[2] for path in SAVES if path.name.startswith(game)}
    assert stages == {"finished", "midgame"}
