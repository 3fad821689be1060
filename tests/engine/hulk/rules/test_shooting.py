from fractions import Fraction
from itertools import product

import pytest

from engine.kit.sight import squares_along
from tests.engine.hulk.drawn import HIT, MISS, Drill

PAIRS = list(product(range(1, 7), repeat=2))


def share(outcomes):
    return Fraction(sum(outcomes), len(PAIRS))


def test_a_bolter_kills_with_11_in_36_and_sustained_with_20():
    first = [Drill("m.g").play("M1 shoot G1", *pair) for pair in PAIRS]
    second = [Drill("m.g").play("M1 shoot G1; M1 shoot G1", *MISS, *pair) for pair in PAIRS]
    assert share("G1" not in game for game in first) == Fraction(11, 36)
    assert share("G1" not in game for game in second) == Fraction(20, 36)
    assert not any(game["M1"].jammed for game in first)


def test_overwatch_kills_with_11_in_36_and_jams_with_6():
    games = [watching("m..g").play("G1 move 3,1", *pair) for pair in PAIRS]
    assert share("G1" not in game for game in games) == Fraction(11, 36)
    assert share(game["M1"].jammed for game in games) == Fraction(6, 36)


def test_the_marine_who_rounds_a_corner_with_two_ap_kills_with_his_third_shot():
    game = Drill("m+..g", facing={"1,1": "north"}).play("M1 face east; M1 open")
    assert game["M1"].ap == 2
    game.play("M1 shoot G1; M1 shoot G1; M1 shoot G1", 1, 2, 4, 4, 1, 5)
    assert "G1" not in game
    assert game.state.command_points == 0


@pytest.mark.parametrize(("between", "dice"), [("M1 move 2,1", ()), ("M1 shoot G2", MISS)])
def test_sustained_fire_is_lost_by_moving_or_changing_target(between, dice):
    game = Drill("m...g\n....g").play(f"M1 shoot G1; {between}; M1 shoot G1", *MISS, *dice, 5, 5)
    assert "G1" in game


def test_a_shut_door_falls_to_a_six_or_a_sustained_five():
    game = Drill("m.+.").play("M1 shoot 3,1 until dead", 5, 5, 5, 1)
    assert game.state.wrecked == {(3, 1)}
    assert "no door" in game.refusal("M1 close 3,1")


@pytest.mark.parametrize(
    ("drawing", "seen"),
    [
        ("m" + "." * 40 + "g", True),
        ("m..\n...\n..g", True),
        ("m.\n..\n.g", False),
        ("g.m", False),
        ("m#g", False),
        ("m+g", False),
        ("mmg", False),
        ("m#\n.g", True),
        ("m#\n#g", False),
        ("mm\n#g", False),
        ("mm\nmg", False),
        ("m.#.\n...g", True),
        ("m#..\n...g", False),
    ],
)
def test_a_marine_sees_his_front_quarter_unless_something_is_between(drawing, seen):
    assert ("M1 shoot G1" in Drill(drawing).legal()) == seen


def test_a_line_of_sight_is_the_same_both_ways():
    for target in product(range(-7, 8), repeat=2):
        there = [(0, 0), *squares_along((0, 0), target)]
        assert there[::-1] == [target, *squares_along(target, (0, 0))]


def watching(drawing, **keys):
    return Drill(drawing, **keys).play("all overwatch; end")


def test_the_watcher_of_a_hallway_misses_then_jams_and_fires_no_more():
    game = watching("m....\n####g").play("G1 move 4,1; G1 move 3,1; G1 move 2,1", 4, 5, 5, 5)
    assert game["M1"].jammed
    assert game["G1"].square == (2, 1)


def test_a_jammed_bolter_cannot_fire_until_it_is_cleared_for_two_ap():
    game = watching("m..g").play("G1 move 3,1; end", 2, 2, 1)
    assert "jammed" in game.refusal("M1 shoot G1")
    assert "jammed" in game.refusal("M1 overwatch")
    assert game.play("M1 unjam; M1 shoot G1", *HIT)["M1"].ap == 1


def test_overwatch_reaches_twelve_squares():
    game = watching("m" + "." * 13 + "g").play("G1 move 14,1")
    assert "G1" not in game.play("G1 move 13,1", *HIT)


def test_every_watcher_rolls_even_after_a_kill_and_a_double_six_kills_and_jams():
    game = watching("m...g\nm....").play("G1 move 4,1", 6, 6, 3, 3)
    assert "G1" not in game
    assert game["M1"].jammed and game["M2"].jammed


def test_overwatch_fires_at_a_genestealer_that_opens_a_door_but_not_at_one_that_turns():
    game = watching("m.+g").play("G1 open", *MISS).play("G1 face north")
    assert game["M1"].watching


def test_overwatch_is_lost_by_acting_by_assault_and_with_the_next_turn():
    assert not Drill("m.").play("M1 overwatch; M1 move 2,1")["M1"].watching
    assert not watching("mg").play("G1 attack M1", 3, 3, 3, 3)["M1"].watching
    assert not watching("m.").play("end", 1)["M1"].watching


def test_a_flamer_has_no_bolter_and_a_bolter_no_flames():
    assert "flamer, not a bolter" in Drill("f.g").refusal("M1 overwatch")
    assert "flamer, not a bolter" in Drill("f.g").refusal("M1 shoot G1")
    assert "no flamer" in Drill("m.g").refusal("M1 flame 2,1")
