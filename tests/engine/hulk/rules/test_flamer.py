import pytest

from tests.engine.hulk.drawn import Drill


def test_a_firing_costs_two_ap_and_each_counter_one_shot():
    game = Drill("f.....").play("M1 flame 2,1 to 4,1")
    assert game.actions == ["M1 flame 2,1", "M1 spread 3,1", "M1 spread 4,1"]
    assert (game["M1"].ap, game["M1"].shots) == (2, 9)


def test_each_further_square_touches_one_of_the_same_firing():
    assert "touches no square" in Drill("f.....").refusal("M1 flame 2,1 4,1")
    assert "not firing" in Drill("f..\nm..").refusal("M1 flame 3,1; M2 move 2,2; M1 spread 2,1")


def test_flames_hide_what_is_behind_them_once_the_firing_is_over():
    game = Drill("f..").play("M1 flame 2,1")
    assert {"M1 spread 3,1", "M1 flame 2,1"} <= set(game.legal())
    assert "hide" in game.refusal("M1 flame 3,1")
    assert "burning" in game.refusal("M1 move 2,1")


def test_a_flamer_reaches_twelve_squares():
    game = Drill("f" + "." * 13)
    assert "M1 flame 13,1" in game.legal()
    assert "14,1 is 13 away" in game.refusal("M1 flame 14,1")


@pytest.mark.parametrize("die", range(1, 7))
@pytest.mark.parametrize(("drawing", "victim"), [("f.g", "G1"), ("f.m", "M2")])
def test_a_counter_kills_on_two_to_six_marines_included(drawing, victim, die):
    assert (victim in Drill(drawing).play("M1 flame 3,1", die)) == (die == 1)


def test_it_takes_two_counters_to_bar_a_corridor_and_the_options_say_so():
    assert "two counters" in Drill("f..g").options()["M1 flame 3,1 twice"].note
    assert "G1 move 3,1" in Drill("f..g").play("M1 flame 3,1; end").legal()
    assert "G1 move 3,1" not in Drill("f..g").play("M1 flame 3,1 twice; end").legal()


def test_a_survivor_may_leave_the_flames_and_is_rolled_for_again_if_it_stays():
    assert "G1" not in Drill("f.g").play("M1 flame G1 twice; end", 1, 1).play("end", 2, 1)
    assert "G1" in Drill("f.g").play("M1 flame G1 twice; end", 1, 1).play("G1 forward; end", 1)


def test_with_lasting_flames_one_counter_bars_the_genestealers_turn():
    game = Drill("f..g", options={"lasting_flames": True}).play("M1 flame 3,1; end")
    assert "G1 move 3,1" not in game.legal()
    assert not game.play("end", 1).state.flames


def test_a_reload_costs_four_ap_and_a_mission_may_limit_them():
    game = Drill("f" + "." * 7, reloads=1, cp=2).play("M1 flame 2,1 to 8,1 twice")
    assert game.notes == [("skipped", "the flamer of M1 is empty")]
    assert "0 of 12" in game.refusal("M1 flame 2,1")
    game.play("M1 reload")
    assert (game["M1"].shots, game["M1"].ap, game.state.command_points) == (12, 0, 0)
    assert "no reload left" in game.next_round().play("M1 flame 2,1").refusal("M1 reload")
