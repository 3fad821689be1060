import tomllib
from random import Random

import pytest

from engine.core.bots import bots_of, play_turn
from engine.core.chance import FastDealer
from engine.core.game import Setup
from engine.core.grid import FACINGS, ahead
from engine.core.table import Table
from engine.hulk.rules.missions.generator import JOBS, generate
from engine.hulk.rules.missions.reachability import faults
from tests.engine.hulk.drawn import GAME


@pytest.fixture(scope="module")
def missions():
    return [GAME.read_scenario(tomllib.loads(generate(Random(seed)))) for seed in range(100)]


def test_a_generated_mission_passes_every_check_and_fits_a_phone(missions):
    for mission in missions:
        assert faults(mission) == []
        assert max(mission.board.width, mission.board.height) <= 24
        assert len(mission.board.entries) >= 3


def test_a_seed_always_gives_the_same_mission():
    assert generate(Random(7)) == generate(Random(7))


def test_seeds_differ_in_their_maps_and_their_jobs(missions):
    assert len({mission.map for mission in missions}) == len(missions)
    assert {mission.objectives.marines.kind for mission in missions} == set(JOBS)


def test_every_deck_is_in_one_piece_and_has_loops(missions):
    for mission in missions:
        floor = mission.board.floor
        assert mission.board.walk(min(floor)).keys() == floor
        joins = sum(ahead(square, way) in floor for square in floor for way in FACINGS) // 2
        blocks = sum({(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= floor for x, y in floor)
        # By Euler's formula, this counts the pieces of wall that the floor goes right round.
        assert joins - len(floor) + 1 - blocks >= 2


def test_no_entry_is_within_one_move_of_the_squad(missions):
    for mission in missions:
        board = mission.board
        for entry in board.entries.values():
            assert min(board.walk(entry)[start] for start in board.marked("1")) > 6


def test_every_kind_of_job_can_be_played_to_its_end(missions):
    for mission in {mission.objectives.marines.kind: mission for mission in missions}.values():
        generator = Random(1)
        table, _ = Table.start(GAME, Setup(mission, GAME.rules), FastDealer(generator))
        while table.to_act:
            play_turn(table, table.to_act[0], bots_of(GAME)["random"], generator)
        assert table.outcome.winners
