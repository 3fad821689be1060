"""What the three games do through one front: reading lines, and the computer player."""

from random import Random

import pytest

from engine.core.bots import bots_of, hint, play_turn
from engine.core.errors import ScenarioError, Unreadable
from engine.spacewar import Spacewar
from tests.engine.spacewar.laid import refusal, row, scenario, shipped


def test_an_unknown_variant_is_refused_with_those_that_there_are():
    with pytest.raises(ScenarioError, match="one of: standard, doubles, attack"):
        scenario("snap", [row("Ann"), row("Bob")])


def test_an_order_of_another_variant_refuses_the_whole_mail():
    said = refusal(shipped("standard", 0), "red", "call speed\nflip 1,1")
    assert "'flip 1,1' is an order of Deadly Doubles, and this is the standard game" in said
    assert "an order of Attack!" in refusal(shipped("doubles", 0), "red", "move 1,1 2,2")


@pytest.mark.parametrize(
    ("line", "suggestion"),
    [
        ("cal speed", "call speed"),
        ("call strenght", "call strength"),
        ("toughnes", "call toughness"),
        ("allways best", "always best"),
        ("always sped for boglob", "always speed for boglob"),
        ("always boglob speed", "always speed for boglob"),
        ("filp 1,2", "flip 1,2"),
        ("flip 3", "flip 3,4 else 5,1"),
        ("play blod", "play bold"),
        ("thanks, see you on friday", ""),
        ("call me when you are home", ""),
        ("always a pleasure", ""),
        ("all the best", ""),
        ("all best", ""),
        ("best", ""),
        ("take care", ""),
        ("take that!", ""),
        ("play well", ""),
    ],
)
def test_a_slip_gets_a_suggestion_and_prose_gets_none(line, suggestion):
    with pytest.raises(Unreadable) as error:
        Spacewar().parse(line, 1)
    assert error.value.suggestion == suggestion


@pytest.mark.parametrize("name", ["standard-3", "doubles-3"])
def test_a_hint_and_a_time_out_each_play_one_whole_turn(name):
    table, generator = shipped(name, 0), Random(0)
    while not table.outcome:
        (seat,) = table.to_act
        if generator.random() < 0.5:
            assert not table.play(seat, hint(table, seat, generator)).notes
        else:
            play_turn(table, seat, lambda view, _: table.game.idle(view), generator)
        assert seat not in table.to_act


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
