from collections import Counter

import pytest

from engine.core.errors import Illegal
from engine.core.game import Setup
from engine.core.table import Table
from engine.hulk.rules.model.mission import DEFAULT_BAG
from tests.engine.hulk.drawn import GAME, HIT, MISS, Drill

HALL = """
    ####...
    m..+.b.
    ####...
"""
OPEN_HALL = "M1 forward 2; M1 open"


def squares(game):
    return {name: piece.square for name, piece in game.state.pieces.items() if name[0] == "G"}


def test_a_blip_of_six_spotted_in_a_corridor_becomes_three():
    game = Drill("m+.b..", bag=[6]).play("M1 open")
    assert squares(game) == {"G1a": (4, 1), "G1b": (5, 1), "G1c": (3, 1)}
    assert not game.state.dead
    assert "no room for 3 more" in game.story()[-1]
    assert {game[name].facing.word for name in squares(game)} == {"east"}


def test_a_blip_of_nothing_is_a_false_alarm():
    game = Drill("m+b", bag=[0]).play("M1 open")
    assert list(game.state.pieces) == ["M1"]


def test_the_default_bag_holds_twenty_seven_blips():
    assert Counter(DEFAULT_BAG) == {0: 3, 1: 9, 2: 6, 3: 4, 4: 2, 5: 2, 6: 1}


def test_the_bag_is_refilled_and_only_the_genestealers_learn_what_they_draw():
    game = Drill("A.m", bag=[2, 5], schedule=3).play("end")
    assert (
        game.facts("genestealers")["Waiting in zone A"]
        == "B1 (holds 2), B2 (holds 5), B3 (holds 2)"
    )
    assert game.facts("marines")["Waiting in zone A"] == "B1, B2, B3"
    assert "holds" not in "".join(game.story("marines"))


CORNER = """
    ###...
    m.....
    ###+##
    ###b##
"""
INTO_VIEW = "B1 goto 4,2"


def test_the_first_genestealer_takes_over_the_blips_ap_and_draws_the_overwatch():
    game = Drill(CORNER, bag=[2]).play("M1 overwatch; end").play(INTO_VIEW, *MISS)
    assert (game["G1a"].ap, game["G1b"].ap) == (3, 0)
    assert game.play("B1 face north").actions == ["G1a face north"]


def test_a_blip_spotted_before_it_acts_gives_everyone_full_ap():
    game = Drill("m.gb.", bag=[2]).play("M1 overwatch; end").play("G1 forward", *HIT, *MISS)
    assert (game["G2a"].ap, game["G2b"].ap) == (6, 6)


@pytest.mark.parametrize(("policy", "square"), [("exposed", (3, 2)), ("far", (5, 1))])
def test_the_standing_order_ranks_the_squares(policy, square):
    game = Drill(CORNER, bag=[2]).play(f"place {policy}; M1 overwatch; end").play(INTO_VIEW, *MISS)
    assert game["G1b"].square == square
    assert any(f"standing order 'place {policy}'" in line for line in game.story())


def test_a_waiting_seat_may_change_its_standing_orders_and_nothing_else():
    game = Drill("m.").play("end")
    assert game.legal("marines") == ["place far", "place ask", "reroll bold", "reroll never"]
    assert game.play("reroll bold", seat="marines").state.reroll == "bold"
    assert "already in force" in game.refusal("reroll bold", seat="marines")
    assert "only the marines" in game.refusal("place far")
    assert "for the genestealers" in game.refusal("M1 overwatch", seat="marines")


def test_place_ask_halts_the_marines_own_batch_for_them_to_place():
    game = Drill(HALL, bag=[3]).play(f"place ask; {OPEN_HALL}; end")
    assert game.fates == ["halted", "dropped"]
    assert "only at" in game.refusal("place 3,2")
    game.play("place 7,3 5,1 north")
    assert squares(game) == {"G1a": (6, 2), "G1b": (7, 3), "G1c": (5, 1)}
    assert game["G1c"].facing.word == "north"


def test_end_places_by_the_standing_order_whatever_still_waits():
    game = Drill(HALL, bag=[3]).play(f"place ask; {OPEN_HALL}").play("end")
    assert (game.actions, len(squares(game))) == (["place auto", "end"], 3)


def test_place_ask_does_not_interrupt_the_genestealers():
    game = Drill(CORNER, bag=[2]).play("place ask; end").play(INTO_VIEW)
    assert (len(squares(game)), game.table.to_act) == (2, ("genestealers",))


def test_without_heuristics_the_marines_place_in_the_genestealers_turn():
    game = Drill(CORNER, bag=[2], heuristics=False).play("M1 overwatch; end").play(INTO_VIEW)
    assert (game.fates, game.table.to_act) == (["halted"], ("marines",))
    game.play("G1b place 5,1 north", *HIT)
    assert (squares(game), game.table.to_act) == ({"G1b": (5, 1)}, ("genestealers",))


@pytest.mark.parametrize("options", [{"heuristic": False}, {"heuristics": "maybe"}])
def test_an_option_that_the_game_lacks_is_refused(options):
    table = Drill("m.").table
    with pytest.raises(Illegal, match="heuristics"):
        Table.start(GAME, Setup(table.setup.scenario, 1, options), table.dealer)


def test_the_owner_reveals_a_blip_before_it_acts_and_places_them_with_full_ap():
    game = Drill(HALL, bag=[3]).play("end")
    assert "only before it acts" in game.refusal("B1 move 7,2; B1 reveal")
    game.play("B1 reveal at 7,1 facing south")
    assert game["G1b"].square == (7, 1)
    assert {(game[name].ap, game[name].facing.word) for name in squares(game)} == {(6, "south")}
    assert len(squares(game)) == 3


@pytest.mark.parametrize("hidden", [False, True])
def test_with_hidden_reveals_none_is_placed_in_sight(hidden):
    game = Drill("m...\n###b", bag=[3], options={"hidden_reveals": hidden}).play("end")
    assert len(squares(game.play("B1 reveal; place auto"))) == (1 if hidden else 3)


def test_overwatch_fires_at_a_genestealer_that_its_owner_places_in_view():
    game = Drill("m...\n###b", bag=[2]).play("M1 overwatch; end").play("B1 reveal 4,1", *HIT)
    assert game.state.dead == ("G1b",)


@pytest.mark.parametrize("wide", [False, True])
def test_with_wide_spotting_a_blip_beside_a_marine_is_seen(wide):
    assert ("G1a" in Drill("m\n.\nb", options={"wide_spotting": wide})) == wide


def test_a_blip_is_spotted_when_flames_die_down():
    game = Drill("f.+b").play("M1 flame 2,1 twice; end").play("B1 open; end", 1)
    assert "B1" in game
    assert "G1a" in game.play("end")


def test_entering_is_free_but_is_a_move_and_needs_a_clear_square():
    game = Drill("A..+m+B", schedule=2).play("end").play("B1 enter A; B2 zone A")
    assert (game["B1"].square, game["B1"].ap) == ((1, 1), 6)
    assert "B1 is in the way" in game.refusal("B2 enter")
    assert "has acted" in game.refusal("B1 reveal")
    assert "burning" in Drill("f.A", schedule=1).play("M1 flame 3,1 twice; end").refusal("B1 enter")


def test_a_blip_revealed_in_its_zone_loses_none_and_they_enter_facing_inward():
    game = Drill("A..m", bag=[6], schedule=1).play("end").play("B1 reveal; G1f enter")
    assert len(squares(game)) == 6
    assert (game["G1f"].facing.word, game["G1f"].ap) == ("east", 6)


def test_blips_without_a_zone_are_spread_when_the_turn_ends():
    game = Drill("A+m+B", schedule=3).play("end").play("B1 zone A; end", 1)
    assert [game[name].zone for name in ("B1", "B2", "B3")] == ["A", "B", "A"]


def test_reinforcements_follow_the_schedule_up_to_the_total():
    game, counts = Drill("A+m", reinforcements={"schedule": [3, 0, 2], "total": 8}), []
    for _ in range(6):
        counts.append(game.next_round().state.numbered)
    assert counts == [3, 3, 5, 7, 8, 8]
