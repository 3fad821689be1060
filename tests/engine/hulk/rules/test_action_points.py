import pytest

from tests.engine.hulk.drawn import MISS, Drill

ROOM = """
    .....#.
    ..{}..#{}
    .....#.
"""
TABLE = {
    "move 4,2": (1, 1, 1),
    "move 4,1": (1, 1, 1),
    "move 2,2": (2, 2, 1),
    "move 2,3": (2, 2, 1),
    "move 3,1": (None, 1, 1),
    "face north": (1, 0, None),
    "face west": (2, 1, None),
    "overwatch": (2, None, None),
}


def lone(symbol, room=ROOM):
    game = Drill(room.format(symbol, "." if symbol == "m" else "m"), facing={"3,2": "east"})
    return (game if symbol == "m" else game.play("end")), f"{symbol.upper()}1"


@pytest.mark.parametrize("order", TABLE)
@pytest.mark.parametrize(("column", "symbol", "allowance"), [(0, "m", 4), (1, "g", 6), (2, "b", 6)])
def test_each_action_costs_what_the_table_says(order, column, symbol, allowance):
    game, name = lone(symbol)
    if TABLE[order][column] is None:
        assert "cannot" in game.refusal(f"{name} {order}")
    else:
        assert game.play(f"{name} {order}")[name].ap == allowance - TABLE[order][column]


@pytest.mark.parametrize(("symbol", "left"), [("m", 2), ("g", 4), ("b", 4)])
def test_opening_and_closing_a_door_cost_one_each(symbol, left):
    game, name = lone(symbol, "#\n..{}+#{}")
    assert game.play(f"{name} open 4,2; {name} close 4,2")[name].ap == left


@pytest.mark.parametrize(
    ("first", "facing", "cost"),
    [("move 3,1", "e", 1), ("move 1,1", "e", 2), ("face east", "n", 1), ("face east", "w", 2)],
)
def test_a_shot_straight_after_a_step_or_turn_is_free(first, facing, cost):
    game = Drill(".m...g", facing={"2,1": facing}).play(f"M1 {first}; M1 shoot G1", *MISS)
    assert game["M1"].ap == 4 - cost
    assert game.play("M1 shoot G1", *MISS)["M1"].ap == 3 - cost


def test_the_free_shot_is_lost_when_another_marine_acts():
    game = Drill("m...g\nm####").play("M1 move 2,1; M2 face north; M1 shoot G1", *MISS)
    assert game.state.command_points == 0


def test_a_genestealer_pays_for_its_second_quarter_turn_in_a_row():
    game, _ = lone("g")
    assert game.play("G1 face north; G1 face west")["G1"].ap == 5
    assert game.play("G1 move 2,2; G1 face north")["G1"].ap == 4


def test_ordering_another_piece_ends_the_last_ones_ap_but_not_its_command_points():
    game = Drill("m...\nm...\nm...", cp=1).play("M1 move 2,1; M2 move 2,2")
    assert [game[name].ap for name in ("M1", "M2", "M3")] == [0, 3, 4]
    assert game.play("M1 move 3,1").state.command_points == 0
    assert "needs 1 AP, has 0 and 0 CP" in game.refusal("M1 move 4,1")


def test_ap_are_spent_before_command_points_which_are_rolled_afresh_each_turn():
    game = Drill("m....", cp=5).play("M1 forward 3; M1 overwatch")
    assert (game["M1"].ap, game.state.command_points) == (0, 4)
    assert game.next_round().state.command_points == 1


def test_no_diagonal_step_passes_between_two_blocked_squares():
    assert "both squares beside" in Drill("m#\n#.").refusal("M1 move 2,2")
    assert "both squares beside" in Drill("mm\n#.").refusal("M1 move 2,2")
    assert Drill("m.\n#.").play("M1 move 2,2")["M1"].facing.word == "east"


def test_a_square_holds_one_piece():
    assert "M2 is in the way" in Drill("mm").refusal("M1 move 2,1")


def test_a_door_is_worked_from_the_front_but_a_blip_works_any_neighbour():
    assert "three squares in front" in Drill("+m").refusal("M1 open 1,1")
    assert not Drill("+\nb#m").play("end").play("B1 open 1,1").state.shut


def test_a_door_never_shuts_on_a_piece_or_a_flame():
    game = Drill("m+\nm.").play("M1 open 2,1; M1 move 2,1")
    assert "M1 is in the way" in game.refusal("M2 close 2,1")
    assert "burning" in Drill("f+").play("M1 open; M1 flame 2,1").refusal("M1 close 2,1")
