import pickle
import re
import tomllib
from pathlib import Path

import pytest

from engine.core.errors import ScenarioError
from tests.hulk.drawn import GAME, Drill, document
from tests.hulk.test_random_play import begin

GOAL = ("objectives", "marines")
EAST = {"facing": "east"}


@pytest.mark.parametrize(
    ("drawing", "keys", "path", "row", "cause"),
    [
        ("m.\n.x", {}, ("map",), 2, "'x' at 2,2 is not a map symbol"),
        ("mA\nA.", {}, ("map",), 2, "drawn a second time"),
        ("m..\n.A.\n...", {}, ("map",), 2, "must touch a wall"),
        ("m#\n#*", {}, ("map",), 2, "no marine could ever walk"),
        ("m" + "." * 128, {}, ("map",), None, "the most is 128"),
        (".#", {"marines": [{"at": "2,1", **EAST}]}, ("marines", 0, "at"), None, "not a floor"),
        (".", {"marines": [{"at": [1, 1], **EAST}]}, ("marines", 0, "at"), None, "column,row"),
        (
            ".",
            {"marines": [{"at": "1,1", "facing": "up"}]},
            ("marines", 0, "facing"),
            None,
            "north",
        ),
        ("1.", {"marines": [EAST, EAST]}, ("marines", 1), None, "2 to deploy and 1 free"),
        ("m.", {"blips": [{"at": "1,1"}]}, ("blips", 0, "at"), None, "two pieces"),
        ("mA", {"blips": [{"zone": "B"}]}, ("blips", 0, "zone"), None, "no entry 'B'"),
        ("m.", {"schedule": 1}, ("reinforcements",), None, "need an entry"),
        ("m.", {"bag": [7]}, ("reinforcements", "bag", 0), None, "6"),
        ("m.", {"turn_limit": 9.0}, ("turn_limit",), None, "integer"),
        ("m.", {"turnlimit": 9}, ("turnlimit",), None, "did you mean 'turn_limit'"),
        ("f.", {"goal": {"kind": "burn"}}, (*GOAL, "kind"), None, "needs '*'"),
        ("m*", {"goal": {"kind": "burn"}}, (*GOAL, "kind"), None, "flamer"),
        ("f*", {"goal": {"kind": "burn", "at": "1,1"}}, (*GOAL, "at"), None, "not drawn as"),
        ("f*", {"goal": {"kind": "burn", "ap": 1}}, (*GOAL, "ap"), None, "takes no 'ap'"),
        ("m>", {"goal": {"kind": "exit", "count": 2}}, (*GOAL, "count"), None, "1 marines"),
        ("m.", {"goal": {"all": [{"kind": "kill"}]}}, (*GOAL, "all", 0), None, "needs 'count'"),
        ("m.", {"goal": {"count": 1}}, GOAL, None, "exactly one of"),
        ("m.", {"goal": {"kind": "hunt", "marine": "M1"}}, (*GOAL, "kind"), None, "cannot have"),
        ("m.", {"turn_limit": 3}, (*GOAL, "turns"), None, "more than the turn limit"),
    ],
)
def test_a_fault_says_where_and_why(drawing, keys, path, row, cause):
    with pytest.raises(ScenarioError) as caught:
        GAME.read_scenario(document(drawing, **keys))
    fault = caught.value.faults[0]
    assert (fault.path, fault.row) == (path, row)
    assert cause in fault.cause


def test_trailing_space_ragged_rows_and_windows_line_ends_do_not_change_a_map():
    messy = GAME.read_scenario(document("m.", map="...  \t\r\n.\r\n . \r\n\r\n")).board
    assert messy.symbols == GAME.read_scenario(document("m.", map="...\n.##\n#.#")).board.symbols
    assert (messy.width, messy.height) == (3, 3)


def test_the_largest_map_can_be_crossed():
    game = Drill("\n".join(["m" + "." * 127, *["." * 128] * 127]))
    assert game.play("M1 goto 128,128")["M1"].square == (5, 5)


def test_first_contact_starts_deployed_and_out_of_contact_with_the_marines_to_move():
    table, _ = begin("first-contact", 1)
    roles = [piece.role for piece in table.state.pieces.values()]
    assert roles == ["sergeant", "marine", "marine", "marine", "flamer"]
    assert (table.to_act, table.state.turn) == (("marines",), 1)


def test_the_example_in_the_manual_is_a_sound_mission():
    page = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")
    example = re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]
    assert GAME.read_scenario(tomllib.loads(example)).board.entries


def test_a_mission_can_be_sent_to_another_process():
    mission = GAME.read_scenario(document("m.+A"))
    assert pickle.loads(pickle.dumps(mission)).board.entries == {"A": (4, 1)}
