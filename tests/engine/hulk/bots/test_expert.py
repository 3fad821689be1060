from collections import Counter
from random import Random

import pytest

from engine.core.bots import bots_of
from engine.hulk.bots.expert import expert
from engine.hulk.bots.expert.evaluation import win_chance
from engine.hulk.bots.expert.lookahead import choose
from engine.hulk.bots.expert.simulation import Simulation, guess_secrets
from engine.hulk.rules.model.state import GENESTEALERS, MARINES, SEATS
from tests.engine.hulk.bots.test_brood import play_among_random_orders, ship
from tests.engine.hulk.drawn import GAME, Drill

BURN = {"kind": "burn"}


def simulation_of(drill, seat, seed=0):
    return Simulation(drill.state, guess_secrets(drill.table.view(seat), Random(seed)), seed, 3)


def says(orders):
    return lambda view, generator: orders


def test_the_expert_is_the_last_of_the_bots():
    assert list(bots_of(GAME)) == ["random", "greedy", "tactical", "expert"]


def test_guesses_use_up_the_bag_and_keep_what_has_been_seen():
    drill = Drill("b.b.m..b", bag=(1, 2, 3, 4, 5))
    view = drill.table.view(MARINES)
    guesses = [guess_secrets(view, Random(seed)) for seed in range(20)]
    assert view.known == {3: 3}
    assert all(sorted(guess.values()) == [1, 2, 3, 4, 5] and guess[3] == 3 for guess in guesses)
    assert {guess[drill["B1"].handle] for guess in guesses} == {1, 2, 4, 5}


def test_guesses_allow_for_a_bag_that_was_refilled():
    drill = Drill("b.b.b.m.", bag=(1, 6))
    guess = guess_secrets(drill.table.view(MARINES), Random(0))
    assert Counter(guess.values()) == {1: 2, 6: 2}
    assert {guess[drill[name].handle] for name in ("B1", "B2")} == {1, 6}


def test_rival_plans_meet_the_same_dice():
    drill = Drill("m...g\n#####\nm...g")
    results = []
    for seed in range(20):
        simulations = [simulation_of(drill, MARINES, seed) for _ in range(2)]
        simulations[0].obey(MARINES, "M1 shoot G1\nM2 shoot G2")
        simulations[1].obey(MARINES, "M2 shoot G2\nM1 shoot G1")
        assert set(simulations[0].state.dead) == set(simulations[1].state.dead)
        results.append(frozenset(simulations[0].state.dead))
    assert len(set(results)) > 1


def test_the_outlook_favours_progress_and_a_clear_way():
    def chance(drawing):
        return win_chance(simulation_of(Drill(drawing, goal=BURN), GENESTEALERS))

    assert chance("......f........+*") > chance("f..............+*") > chance("f..........gg..+*")


def test_looking_ahead_overrules_an_adviser_who_overlooks_a_win():
    drill = Drill("f...*", goal=BURN)
    advisers = [says("end"), says("M1 flame 5,1\nend")]
    assert "flame" in choose(drill.table.view(MARINES), Random(0), advisers, (2, 2))


def test_the_same_view_and_seed_give_the_same_orders_and_change_nothing():
    table = ship(1)
    before = GAME.dump(table.state)
    assert len({expert(table.view(MARINES), Random(7)) for _ in range(2)}) == 1
    assert GAME.dump(table.state) == before


@pytest.mark.parametrize("seed", [0, 15])
def test_orders_are_never_refused_and_every_game_ends(seed):
    assert play_among_random_orders(ship(seed), expert, SEATS, Random(seed))
