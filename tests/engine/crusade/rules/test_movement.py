"""Movement, doors, sight, the Dreadnought's stride, and the Psychic Screen."""

from itertools import combinations
from random import Random

import pytest

from engine.crusade.rules import sight
from tests.engine.crusade.drill import GAME, light
from tests.engine.crusade.rulebook import BA, Trial, marines

PASSAGE = "........\n........"
DOOR = ["4,1 east", "4,2 east"]


def shut(trial):
    return GAME.dump(trial.state)["shut"]


@pytest.mark.parametrize(("weapon", "steps"), [("catapult", 7), ("shuriken-cannon", 3)])
def test_a_warrior_moves_seven_or_with_a_heavy_weapon_three_and_diagonals_cost_one(weapon, steps):
    trial = Trial().figure("W1", "1,1", weapon)
    assert f"{steps + 1} steps away, and W1 has {steps}" in trial.why_not(f"W1 move {steps + 2},4")
    assert trial.do(f"W1 move {steps + 1},4")["W1"].square == (steps + 1, 4)


def test_a_figure_passes_through_friends_but_not_enemies_and_stops_on_neither():
    trial = Trial("........").figure("W1", "1,1").figure("W2", "2,1").alien("ork", "4,1")
    assert "occupied" in trial.why_not("W1 move 2,1")
    assert "no way" in trial.why_not("W1 move 5,1")
    assert "no way" in trial.do("W1 move 3,1; end").why_not("O1 move 1,1")


def test_squads_pass_through_each_other():
    trial = marines(BA).figure("BA2", "1,2")
    for row in range(1, 6):
        trial.figure(f"W{row}", f"2,{row}")
    assert trial.do("BA2 move 3,2")["BA2"].square == (3, 2)


@pytest.mark.parametrize(
    ("edges", "open_"),
    [
        ({"walls": ["1,1 east"]}, True),
        ({"walls": ["1,1 east", "1,2 east"]}, False),
        ({"walls": ["1,1 east"], "doors": ["1,1 south"]}, False),
    ],
)
def test_a_step_or_a_line_past_a_corner_needs_one_of_its_two_ways_open(edges, open_):
    state = Trial("..\n..", **edges).state
    assert sight.adjoins(state, (1, 1), (2, 2)) == open_
    assert ((2, 2) in sight.visible(state, (1, 1))) == open_


def test_a_door_opens_whole_at_no_cost_from_directly_in_front_and_stays_open():
    trial = Trial(PASSAGE, doors=DOOR).figure("W1", "1,1").figure("W2", "3,2")
    assert "no shut door" in trial.why_not("W2 open east")
    trial.do("W1 move 4,1; W1 open east; W1 move 8,2; end; end")
    assert (shut(trial), trial["W1"].square) == ([], (8, 2))


def test_aliens_and_blips_open_doors_too():
    trial = Trial("." * 12, walls=["1,1 east"], doors=["4,1 east", "9,1 east"]).figure("W1", "1,1")
    trial.alien("ork", "2,1").blip("B7", "ork", "12,1").do("end; O1 move 6,1; B7 move 7,1")
    assert shut(trial) == []


def test_one_who_opens_the_door_before_him_and_sees_a_blip_stays_where_he_is():
    trial = Trial(PASSAGE, doors=DOOR).figure("W1", "4,1").blip("B7", "ork", "8,2")
    assert (trial.do("W1 move 7,1")["W1"].square, trial["O1"].was) == ((4, 1), "B7")
    assert trial.do("W1 move 8,1; W1 move 5,1")["W1"].square == (5, 1)


def test_a_shut_door_stops_a_shot_and_range_does_not():
    trial = Trial("." * 24, doors=["1,1 east"]).figure("W1", "1,1").alien("ork", "24,1")
    assert "no line of sight" in trial.why_not("W1 shoot O1")
    assert "O1" not in trial.do("W1 open east; W1 shoot O1", light(2, 0))


def test_any_figure_in_the_way_stops_a_shot():
    trial = Trial().figure("W1", "1,1").figure("W2", "1,3").alien("ork", "1,5", "3,1", "5,1")
    assert "no line of sight" in trial.why_not("W1 shoot O1")
    assert "no line of sight" in trial.why_not("W1 shoot O3")


def test_a_shot_grazes_one_figure_but_cannot_pass_between_two_that_touch_diagonally():
    trial = Trial().figure("W1", "1,1").figure("W2", "3,2").alien("ork", "4,4")
    assert "W1 shoot O1" in trial.do("W1 ready").legal()
    assert "no line of sight" in trial.figure("W3", "2,3").why_not("W1 shoot O1")


@pytest.mark.parametrize("seed", range(3))
def test_sight_and_lines_of_fire_are_mutual(seed):
    generator = Random(seed)
    names = [f"{x},{y}" for x in range(1, 9) for y in range(1, 9)]
    edges = generator.sample([f"{name} {side}" for name in names for side in ("east", "south")], 24)
    state = Trial("........\n" * 8, walls=edges[:16], doors=edges[16:])
    state = state.alien("ork", *generator.sample(names, 8)).state
    state.shut ^= state.board.doors[0].bit
    state.wall = (((4, 4), (5, 4)), ((4, 5), (5, 5)))
    seen = {square: sight.visible(state, square) for square in state.board.floor}
    verdicts = set()
    for a, b in combinations(seen, 2):
        there = b in seen[a], sight.unobstructed(state, a, b)
        assert there == (a in seen[b], sight.unobstructed(state, b, a))
        verdicts.add(there)
    assert len(verdicts) == 4


def test_a_dreadnought_moves_four_and_never_diagonally():
    trial = Trial().figure("W1", "1,1").alien("dreadnought", "5,1").do("end")
    assert "5 steps away" in trial.why_not("D1 move 8,3")
    assert trial.do("D1 move 7,3")["D1"].squares == ((7, 3), (8, 3), (7, 4), (8, 4))


def test_a_dreadnought_passes_over_figures_but_needs_four_free_squares_to_stop():
    trial = Trial(PASSAGE).figure("W1", "4,2").alien("dreadnought", "1,1").do("end")
    assert "four free squares" in trial.why_not("D1 move 3,1")
    assert trial.do("D1 move 5,1")["D1"].square == (5, 1)


def test_a_dreadnought_goes_through_a_doorway_but_cannot_stop_in_it():
    trial = Trial(PASSAGE, doors=DOOR).figure("W1", "8,2").alien("dreadnought", "1,1").do("end")
    assert "doorway" in trial.why_not("D1 move 4,1")
    assert shut(trial.do("D1 move 5,1")) == []


def test_a_dreadnought_cannot_squeeze_through_a_gap_of_one_square():
    trial = Trial(PASSAGE, walls=DOOR[:1]).figure("W1", "8,2").alien("dreadnought", "1,1").do("end")
    assert "needs a way" in trial.why_not("D1 move 5,1")


def test_a_move_out_of_the_psychic_screen_begins_on_the_square_in_front_of_it():
    trial = Trial().figure("W1")
    assert "8 steps away" in trial.why_not("W1 move 8,1")
    assert trial.do("W1 move 7,1")["W1"].square == (7, 1)


def test_nobody_shoots_into_or_out_of_the_screen_and_no_alien_enters_or_corks_it():
    trial = Trial().figure("W1").alien("ork", "2,1")
    assert "come aboard" in trial.why_not("W1 shoot O1")
    assert "is not one" in trial.do("end").why_not("O1 shoot W1")
    assert "only a squad's figure" in trial.why_not("O1 leave")
    assert "kept clear" in trial.why_not("O1 move 1,1")


def test_going_back_through_the_screen_takes_a_step_and_is_final():
    trial = Trial().figure("W1", "7,1").figure("W2", "8,1").do("W1 leave")
    assert "step to spare" in trial.why_not("W2 leave")
    assert trial.squad().home == ["W1"]
    assert "no W1 in play" in trial.do("end; end").why_not("W1 move 2,1")


def test_a_marine_leaves_by_his_own_dock_and_not_through_the_psychic_screen():
    trial = Trial("E......1", marines=[BA]).turn_of(BA).figure("BA2", "1,1")
    assert "must reach 8,1" in trial.why_not("BA2 leave")
