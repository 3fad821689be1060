"""What a click does."""

from tests.engine.hulk.drawn import GAME, Drill
from tests.support.clicks import click, reach


def test_a_marine_is_offered_every_square_in_reach_and_pays_in_command_points_past_his_ap():
    drill = Drill("m.......", cp=1)
    squares = reach(drill.table, "M1")
    assert {at: option.cost for at, option in squares.items()} == {
        **{(1 + steps, 1): f"{steps} AP" for steps in range(1, 5)},
        (6, 1): "4 AP + 1 CP",
    }
    drill.play(squares[6, 1].order)
    assert (drill["M1"].square, drill.state.command_points) == ((6, 1), 0)


def test_a_click_on_an_enemy_in_sight_shoots_once_and_repeated_fire_is_on_offer():
    drill = Drill("mg")
    assert click(drill.table, "M1", "G1").order == "M1 shoot G1"
    assert drill.options()["M1 shoot G1 until dead"].target == "G1"


def test_a_click_on_an_enemy_behind_a_marine_turns_him():
    assert click(Drill("g....m").table, "M1", "G1").order == "M1 face west"


def test_a_click_on_a_friend_gives_no_order():
    assert click(Drill("mm.").table, "M2", "M1") is None


def test_a_click_on_a_shut_door_opens_it_from_near_or_far():
    assert click(Drill("m+.").table, "M1", (2, 1)).order == "M1 open 2,1"
    drill = Drill("m..+.")
    option = click(drill.table, "M1", (4, 1))
    drill.play(option.order)
    assert (option.cost, drill["M1"].ap, drill.state.shut) == ("3 AP", 1, frozenset())


def test_a_click_with_the_flamer_burns_an_enemy_and_never_a_marine():
    assert click(Drill("f..g").table, "M1", "G1", (4, 1)).order == "M1 flame 4,1"
    drill = Drill("f..m")
    assert "M1 flame 4,1" in drill.options()
    assert click(drill.table, "M1", "M2", (4, 1)) is None


def test_a_genestealer_attacks_near_prey_and_charges_far_prey():
    assert click(Drill("mg").play("end").table, "G1", "M1").order == "G1 attack M1"
    far = click(Drill("m...g").play("end").table, "G1", "M1")
    assert (far.order, far.cost) == ("G1 charge M1", "4 AP")


def test_a_way_under_overwatch_carries_a_warning_though_it_ends_in_cover():
    drill = Drill("###.\nm...\n###g\n###.", facing={"4,3": "north"}).play("M1 overwatch; end")
    squares = reach(drill.table, "G1")
    assert (squares[4, 1].note, squares[4, 4].note) == ("under the overwatch of M1", "")


def test_a_new_blip_is_brought_in_by_picking_an_entry_and_then_a_square():
    drill = Drill("m#A........B", schedule=1).play("end")
    assert drill.options()["B1 zone B"].piece == "B"
    assert reach(drill.table, "B1")[10, 1].order == "B1 goto 10,1 from B"
    option = click(drill.table, "A", (9, 1))
    drill.play(option.order)
    assert (option.cost, drill["B1"].square, drill["B1"].ap) == ("6 AP", (9, 1), 0)


def test_either_side_may_see_what_a_marine_sees_but_only_his_own_gives_him_orders():
    aim = GAME.aim(Drill(".m..+.").table.view("genestealers"), "M1")
    assert (aim.sight, aim.options) == ({(3, 1), (4, 1), (5, 1)}, ())
