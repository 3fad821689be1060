"""A figure's turn: one move and one attack."""

from tests.engine.crusade.drill import Drill, heavy, light


def test_a_warrior_moves_seven_squares_in_as_many_parts_as_he_likes():
    drill = Drill().figure("W1", "1,1").play("W1 move 4,4; W1 move 8,4")
    assert drill["W1"].square == (8, 4)
    assert "no move left" in drill.refusal("W1 move 9,4")


def test_a_move_cannot_be_split_round_a_shot():
    drill = Drill().figure("W1", "1,1").alien("ork", "9,1")
    drill.play("W1 move 2,1; W1 shoot O1", light(1, 0))
    assert "O1" in drill
    assert "cannot be split" in drill.refusal("W1 move 3,1")


def test_a_shuriken_cannon_fires_on_both_sides_of_its_move():
    drill = Drill().figure("W1", "1,1", "shuriken-cannon").alien("android", "9,1")
    drill.play("W1 shoot A1; W1 move 4,1", heavy(1), light(1))
    drill.play("W1 shoot A1", heavy(3), light(0))
    assert "A1" not in drill
    assert drill.state.squads["eldar"].kills == 10


def test_a_move_opens_a_door_and_stops_on_contact_with_the_rest_in_hand():
    drill = Drill("........", doors=["3,1 east"]).figure("W1", "1,1").blip("B1", "ork", "8,1")
    drill.play("W1 move 7,1")
    assert (drill["W1"].square, drill["O1"].was) == ((3, 1), "B1")
    assert drill.play("W1 move 7,1")["W1"].square == (7, 1)


def test_a_figure_is_done_once_another_acts():
    drill = Drill().figure("W1", "1,1").figure("W2", "1,2").play("W1 move 2,1; W2 move 2,2")
    assert "has had its turn" in drill.refusal("W1 move 3,1")
