"""What the three games do through one front: whose orders are whose, and the computer player."""

from random import Random

import pytest

from engine.core.bots import bots_of, hint, play_turn
from engine.core.errors import ScenarioError
from tests.engine.spacewar.laid import refusal, row, scenario, shipped


def test_an_unknown_variant_is_refused_with_those_that_there_are():
    with pytest.raises(ScenarioError, match="one of: standard, doubles, attack"):
        scenario("snap", [row("Ann"), row("Bob")])


def test_an_order_of_another_variant_refuses_the_whole_mail():
    said = refusal(shipped("standard", 0), "red", "call speed\nflip 1,1")
    assert "'flip 1,1' is an order of Deadly Doubles, and this is the standard game" in said
    assert "an order of Attack!" in refusal(shipped("doubles", 0), "red", "move 1,1 2,2")


@pytest.mark.parametrize("name", ["standard-3", "doubles-3"])
def test_a_hint_and_a_time_out_each_play_one_whole_turn(name):
    table, generator = shipped(name, 0), Random(0)
    while not table.outcome:
        (seat,) = table.to_act
        if generator.random() < 0.5:
            assert not table.play(seat, hint(table, seat, generator), careful=True).notes
        else:
            play_turn(table, seat, lambda view, _: table.game.idle(view), generator)
        assert seat not in table.to_act


def test_a_hint_of_attack_ends_the_turn_in_a_careful_batch():
    table, generator = shipped("attack", 0, abilities=True), Random(0)
    for _ in range(30):
        for seat in table.to_act[:1]:
            playing = table.state.round
            table.play(seat, hint(table, seat, generator), careful=True)
            assert not playing or seat not in table.to_act
    assert table.state.killed


@pytest.mark.parametrize(("name", "games"), [("standard", 30), ("doubles", 5)])
@pytest.mark.parametrize("clever", ["red", "blue"])
def test_tactical_beats_random_from_either_seat(name, games, clever):
    wins = 0
    for seed in range(games):
        table, generator = shipped(name, seed), Random(seed)
        while not table.outcome:
            (seat,) = table.to_act
            bot = bots_of(table.game)["tactical" if seat == clever else "random"]
            play_turn(table, seat, bot, generator)
        wins += table.outcome.winners == (clever,)
    assert wins >= 0.7 * games
