"""A dataclass state is copied, dumped and loaded by its fields' types."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from engine.kit.states import Mutable, dump_fields, load_fields


class Shot(NamedTuple):
    by: str
    squares: tuple[tuple[int, int], ...]


@dataclass
class Ship(Mutable):
    name: str
    cargo: list[str]


@dataclass
class Sea(Mutable):
    chart: object
    fleets: dict[str, list[Ship]]
    prize: Ship | None
    rocks: frozenset[tuple[int, int]]
    fires: dict[tuple[int, int], int]
    shot: Shot | None


def sea():
    fleets = {"red": [Ship("Ajax", ["tea"])]}
    rocks, fires = frozenset({(3, 1), (1, 2)}), {(2, 2): 1, (1, 1): 2}
    return Sea("chart", fleets, Ship("Hope", []), rocks, fires, Shot("Ajax", ((1, 2),)))


def test_play_on_a_copy_leaves_the_original_as_it_was():
    original = sea()
    copy = original.copy()
    assert copy == original
    copy.fleets["red"][0].cargo.clear()
    copy.prize.cargo.append("gold")
    copy.fires.clear()
    assert original == sea()


def test_a_copy_shares_what_play_cannot_change():
    original = sea()
    original.chart, original.prize = object(), None
    assert original.copy().chart is original.chart
    assert original.copy().prize is None


def test_a_dump_is_plain_data_with_its_sets_sorted():
    assert dump_fields(sea(), but=("chart", "fires"), tide=(1, 2)) == {
        "fleets": {"red": [{"name": "Ajax", "cargo": ["tea"]}]},
        "prize": {"name": "Hope", "cargo": []},
        "rocks": [[1, 2], [3, 1]],
        "shot": ["Ajax", [[1, 2]]],
        "tide": [1, 2],
    }


def test_a_state_comes_back_from_json_with_its_types_and_its_order():
    dumped = dump_fields(sea(), but=("chart",), fires=sea().fires.items())
    loaded = load_fields(Sea, json.loads(json.dumps(dumped, sort_keys=True)), chart="chart")
    assert loaded == sea()
    assert loaded.shot.by == "Ajax"
    assert list(loaded.fires) == [(2, 2), (1, 1)]
