from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from engine.core.chance import ScriptedDealer
from tests.engine.hulk.drawn import GAME, Drill


@pytest.mark.parametrize(
    ("symbol", "policy", "odds"),
    [
        ("m", "bold", ("25/144", "1/6", "95/144")),
        ("s", "never", ("49/144", "215/1296", "40/81")),
        ("s", "safe", ("1153/2592", "175/864", "457/1296")),
        ("s", "bold", ("1253/2592", "1055/7776", "1481/3888")),
    ],
)
def test_the_odds_of_an_assault_over_every_roll(symbol, policy, odds):
    game, results = Drill(f"{symbol}g").play(f"reroll {policy}; end"), Counter()
    for dice in product(range(1, 7), repeat=5):
        state = GAME.copy(game.state)
        GAME.apply(state, "genestealers", "G1 attack M1", ScriptedDealer(dice))
        results[state.dead] += 1
    wins, ties, deaths = map(Fraction, odds)
    assert [Fraction(results[dead], 6**5) for dead in [("G1",), (), ("M1",)]] == [
        wins,
        ties,
        deaths,
    ]
    quoted = f"kills {round(100 * deaths)}%, dies {round(100 * wins)}%"
    assert game.options()["G1 attack M1"].note == quoted


def test_a_genestealer_runs_five_squares_and_attacks_with_its_last_ap():
    game = Drill("m.....g").play("end").play("G1 charge M1", 1, 2, 1, 1)
    assert (game["G1"].square, game["G1"].ap, "M1" in game) == ((2, 1), 0, False)


def test_a_sergeant_tied_at_six_forces_a_reroll_and_wins_where_a_marine_would_die():
    game = Drill("sg").play("end").play("G1 attack M1", 5, 2, 2, 6, 2)
    assert game.state.dead == ("G1",)
    assert (
        game.story()[-3]
        == "G1 attacks M1: the best of 2, 2 and 6 against M1's 5 (a sergeant's counts as 6)."
    )
    assert "reroll of the 6, which comes up 2 (standing order 'reroll safe'" in game.story()[-2]
    assert Drill("mg").play("end").play("G1 attack M1", 5, 2, 2, 6).state.dead == ("M1",)


def test_the_rerolled_die_stands_even_when_it_is_better():
    game = Drill("sg").play("reroll bold; M1 attack G1", 2, 1, 1, 3, 6)
    assert game.state.dead == ("M1",)


def test_an_assault_goes_only_straight_ahead_and_costs_one_ap():
    assert "straight ahead" in Drill("m.\n.g").refusal("M1 attack G1")
    assert Drill("mg").play("M1 attack G1", 6, 1, 1, 1)["M1"].ap == 3
    assert "cannot attack" in Drill("bm").play("end").refusal("B1 attack M1")


def from_behind(symbol, *dice, **keys):
    return (
        Drill(f"g{symbol}", facing={"1,1": "east"}, **keys).play("end").play("G1 attack M1", *dice)
    )


def test_the_winner_kills_whichever_way_he_faces_and_a_survivor_turns_round():
    assert from_behind("m", 6, 1, 1, 1).state.dead == ("G1",)
    assert from_behind("m", 3, 3, 1, 1)["M1"].facing.word == "west"


def test_with_blind_defence_a_defender_facing_away_cannot_kill_and_has_no_bonus():
    blind = {"blind_defence": True}
    game = from_behind("s", 6, 1, 1, 1, options=blind)
    assert (game.state.dead, game["M1"].facing.word) == ((), "west")
    assert from_behind("s", 3, 4, 1, 1, options=blind).state.dead == ("M1",)


def test_a_six_breaks_a_door_and_a_genestealer_has_three_dice_for_it():
    assert Drill("s+").play("M1 attack 2,1 until dead", 5, 6).state.wrecked == {(2, 1)}
    assert Drill("m+g").play("end").play("G1 attack door", 1, 1, 6).state.wrecked == {(2, 1)}


@pytest.mark.parametrize(
    ("answer", "dice", "dead"),
    [("M1 reroll", [1], "G1"), ("M1 accept", [], "M1"), ("end", [1], "G1")],
)
def test_without_heuristics_the_marines_are_asked_about_the_reroll(answer, dice, dead):
    game = Drill("sg", heuristics=False).play("end").play("G1 attack M1; end", 2, 1, 1, 5)
    assert (game.fates, game.table.to_act) == (["halted", "dropped"], ("marines",))
    assert "for the marines to act" in game.refusal("end", seat="genestealers")
    assert "must choose" in game.refusal("M1 overwatch")
    assert game.play(answer, *dice).state.dead == (dead,)
    assert game.table.to_act == ("genestealers",)
