"""What a click does."""

from tests.engine.crusade.drill import GAME, Drill
from tests.support.clicks import click, on_offer, reach


def test_a_figure_that_is_not_yet_acting_is_offered_its_moves_until_it_has_had_its_turn():
    drill = Drill().figure("W1", "2,2").figure("W2", "2,4")
    option = reach(drill.table, "W1")[5, 2]
    assert option.cost == "3 steps"
    drill.play(option.order).play(reach(drill.table, "W2")[3, 4].order)
    assert (drill["W1"].square, reach(drill.table, "W1")) == ((5, 2), {})


def test_a_click_behind_a_shut_door_opens_it_and_the_next_walks_through():
    drill = Drill("......", doors=["2,1 east"]).figure("W1", "2,1")
    assert reach(drill.table, "W1")[4, 1].note == "opens a door"
    drill.play(click(drill.table, "W1", (3, 1)).order)
    assert drill.actions[-1] == "W1 open east"
    assert click(drill.table, "W1", (3, 1)).order == "W1 move 3,1"


def test_a_click_on_an_enemy_round_a_corner_moves_and_shoots():
    drill = Drill(".....\n####.\n####.\n####.").figure("W1", "2,1").alien("gretchin", "5,4")
    option = click(drill.table, "W1", "G1")
    assert option.order == "W1 move 5,1\nW1 shoot G1"
    assert "to kill G1" in option.note


def test_a_click_never_catches_a_friend_in_a_blast():
    drill = Drill("......").figure("W1", "1,1", "missile-launcher").figure("W2", "6,1")
    offered = on_offer(drill.alien("ork", "5,1").table, "W1")
    harmful = [option for option in offered if "YOUR W2" in option.note]
    assert harmful
    assert {option.target for option in harmful} == {None}
    assert [option for option in offered if "hit your own W2" in option.harm] == harmful


def test_leaving_the_ship_and_ending_a_turn_early_say_what_is_lost():
    drill = Drill("E....").figure("W1", "2,1").figure("W2", "4,1").play("W2 move 5,1")
    harms = {option.order: option.harm for option in GAME.options(drill.view())}
    assert harms["W1 leave"] == "W1 leaves the ship for good."
    assert harms["end"] == "Yet to act in this turn: W1."


def test_a_marked_square_offers_every_kind_of_reinforcement():
    drill = Drill("..#R", reinforcements={"ork": 1, "gretchin": 2}).figure("W1", "2,1")
    offered = {option.order for option in on_offer(drill.turn_of("alien").table, (4, 1))}
    assert {"reinforce ork 4,1", "reinforce gretchin 4,1"} <= offered
    assert drill.play("reinforce ork 4,1")["O1"].square == (4, 1)


def test_the_alien_plans_a_board_by_picking_its_corner_and_then_squares():
    drill = Drill(mustering=True, blips={"ork": 2})
    view = drill.view("alien")
    assert [option.piece for option in GAME.options(view) if option.piece] == [(1, 1)]
    lines = [o.order for o in GAME.aim(view, "1,1").options if o.target in ((9, 2), (9, 4))]
    drill.play(";".join(lines), seat="alien")
    assert drill.view("alien").known[drill.state.plan] == [[1, "ork", 9, 2], [1, "ork", 9, 4]]
    assert not GAME.aim(drill.view("eldar"), "1,1").options
