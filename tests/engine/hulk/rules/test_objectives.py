import pytest

from tests.engine.hulk.drawn import HIT, Drill

MARINES, GENESTEALERS = ("marines",), ("genestealers",)
SURVIVE = {"kind": "survive", "turns": 9}


def against(goal):
    return {"marines": SURVIVE, "genestealers": goal}


def test_burning_the_target_wins_when_the_turn_ends_and_not_before():
    game = Drill("f.*", goal={"kind": "burn"}).play("M1 flame 3,1")
    assert game.winners is None
    assert game.facts()["Marines' objective"] == "flame 3,1 (done)"
    assert game.play("end").winners == MARINES
    assert (game.table.to_act, game.legal("marines")) == ((), [])


def test_a_burn_is_lost_with_the_flamer_or_the_last_of_his_fuel():
    game = Drill("m*fg", goal={"kind": "burn"}).play("end").play("G1 attack M2; end", 1, 6, 6, 6)
    assert game.winners == GENESTEALERS
    game = Drill("*f......", goal={"kind": "burn"}, reloads=0)
    assert game.play("M1 flame 3,1 to 8,1 twice; end").winners == GENESTEALERS


def test_marines_leave_by_an_exit():
    game = Drill("mm>", goal={"kind": "exit", "count": 2})
    assert "must stand on an exit" in game.refusal("M2 exit")
    game.play("M2 goto 3,1; M2 exit; M1 goto 3,1; M1 exit; end")
    assert game.winners == MARINES
    assert "no objective" in Drill("m>").refusal("M1 forward; M1 exit")


def test_an_exit_is_impossible_once_too_few_are_left():
    game = Drill(">mmg", goal={"kind": "exit", "count": 2}).play("M2 attack G1; end", 1, 6, 6, 6)
    assert game.winners == GENESTEALERS


def test_killing_a_number_wins_and_too_few_to_kill_loses():
    game = Drill("m.gg", goal={"kind": "kill", "count": 2})
    assert game.play("M1 shoot; M1 shoot; end", *HIT, *HIT).winners == MARINES
    assert Drill("m.g", goal={"kind": "kill", "count": 2}).play("end").winners == GENESTEALERS


def test_surviving_is_won_when_that_whole_turn_has_ended():
    game = Drill("m.", goal={"kind": "survive", "turns": 2}).next_round().play("end")
    assert game.winners is None
    assert game.play("end").winners == MARINES


@pytest.mark.parametrize(("ap", "winners"), [(3, MARINES), (4, None)])
def test_a_console_counts_the_ap_that_its_marine_had_when_he_last_acted(ap, winners):
    game = Drill("m?\nm.", goal={"kind": "console", "ap": ap})
    assert game.play("M1 move 2,1; M2 move 2,2; end").winners == winners


def test_an_object_is_taken_dropped_by_the_dead_and_carried_out():
    game = Drill(">m$m.g", goal={"kind": "carry"}, facing={"4,1": "west"}, cp=6)
    game.play("M2 take; end")
    game.play("G1 charge M2; end", 1, 6, 6, 6, 6)
    assert game.state.objects == ((4, 1),)
    assert game.play("M1 forward; M1 take; M1 goto 1,1 with cp; M1 exit; end").winners == MARINES


def test_a_marine_takes_an_object_from_another():
    assert Drill(">mm$", goal={"kind": "carry"}).play("M2 take; M1 take").state.objects == ("M1",)


def test_a_sealed_bulkhead_is_a_wall_for_good():
    game = Drill("m=g\n.=#", goal={"kind": "seal"}).play("M1 seal 2,1; end")
    assert "sealed bulkhead" in game.refusal("G1 move 2,1")
    assert "no shut door" in game.refusal("G1 attack 2,1")
    assert game.play("end", 1).play("M1 seal; end").winners == MARINES


def test_a_sealed_entry_shuts_out_those_behind_it_and_takes_no_more():
    goal = {"kind": "seal", "at": ["2,1", "4,1"]}
    game = Drill("mA.B.C", goal=goal, schedule=1).next_round().play("M1 seal 2,1; end")
    assert "B1" not in game
    assert [text for text in game.legal() if "zone" in text] == ["B2 zone B", "B2 zone C"]
    assert "no objective" in Drill("mA").refusal("M1 seal 2,1")


def test_machinery_is_destroyed_like_a_door_by_either_side():
    assert Drill("m.%", goal={"kind": "destroy"}).play("M1 shoot 3,1; end", *HIT).winners == MARINES
    game = Drill("m%g", objectives=against({"kind": "destroy"})).play("end")
    assert game.play("G1 attack 2,1; end", 1, 6, 1).winners == GENESTEALERS


@pytest.mark.parametrize(("marine", "winners"), [("M2", GENESTEALERS), ("M1", None)])
def test_the_marines_lose_with_a_named_marine(marine, winners):
    game = Drill("mmg", objectives=against({"kind": "hunt", "marine": marine}))
    assert game.play("M2 attack G1; end", 1, 6, 6, 6).winners == winners


def test_genestealers_may_have_an_exit_of_their_own():
    game = Drill("m#\n.>g", objectives=against({"kind": "exit", "count": 1})).play("end")
    assert game.play("G1 forward; G1 exit; end").winners == GENESTEALERS


@pytest.mark.parametrize(("way", "winners"), [("any", MARINES), ("all", None)])
def test_objectives_combine(way, winners):
    game = Drill("f*?", goal={way: [{"kind": "burn"}, {"kind": "console", "ap": 0}]})
    assert game.play("M1 flame 2,1; end").winners == winners


def test_a_console_once_worked_stays_worked():
    game = Drill("m?>", goal={"all": [{"kind": "console", "ap": 1}, {"kind": "exit", "count": 1}]})
    assert game.play("M1 forward").next_round().play("M1 forward; M1 exit; end").winners == MARINES


def test_it_is_a_draw_when_both_objectives_become_impossible():
    kill_two = {"kind": "kill", "count": 2}
    game = Drill("mm.g", objectives={"marines": kill_two, "genestealers": kill_two})
    assert game.play("M2 shoot G1; end", *HIT).winners == ()


@pytest.mark.parametrize("winners", [MARINES, GENESTEALERS, ()])
def test_the_mission_says_who_wins_at_the_turn_limit(winners):
    game = Drill("f*", goal={"kind": "burn"}, turn_limit=1, at_limit=(*winners, "draw")[0])
    assert game.play("end").play("end").winners == winners


def test_either_side_may_resign_at_any_time():
    assert Drill("m.").play("resign").winners == GENESTEALERS
    assert Drill("m.").play("resign", seat="genestealers").winners == MARINES


def deploying():
    squads = [{"facing": "east"}, {"facing": "east"}, {"facing": "north", "squad": 2}]
    return Drill("111..2", marines=squads)


def test_end_alone_deploys_each_squad_with_its_first_marine_in_front():
    game = deploying().play("end", 1)
    assert [game[name].square for name in ("M1", "M2", "M3")] == [(3, 1), (2, 1), (6, 1)]
    assert (game.state.turn, game.table.to_act) == (1, MARINES)


def test_a_player_chooses_among_his_squads_start_squares():
    game = deploying()
    assert "not a free start" in game.refusal("M1 deploy 6,1")
    assert "deploying" in game.refusal("M1 deploy 1,1; M1 overwatch")
    game.play("M1 M2 deploy 1,1 3,1 facing west; end", 1)
    assert (game["M2"].square, game["M2"].facing.word, game["M2"].ap) == ((3, 1), "west", 4)
