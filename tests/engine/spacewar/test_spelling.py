"""Orders as people type them, and talk that uses the same words."""

from functools import cache

import pytest

from engine.core.errors import Unreadable
from engine.spacewar import Spacewar
from engine.spacewar.standard.rules.plans import CALLS
from engine.spacewar.standard.rules.rounds import own_card
from tests.engine.spacewar.laid import laid, row, shipped


@cache
def view(variant):
    """In Attack!, red holds the whole pack."""
    return (
        shipped(variant, 0, packs=2).view("red")
        if variant == "attack"
        else shipped(variant, 0).view("red")
    )


def read(variant, typed):
    return Spacewar().reader(view(variant))(typed)


@pytest.mark.parametrize(
    ("variant", "typed", "orders"),
    [
        ("standard", "Call WS 7", "Call WS 7"),
        ("standard", "I call speed", "call speed"),
        ("standard", "call speed then always best", "call speed|always best"),
        ("standard", "always boglob speed", "always speed for boglob"),
        ("standard", "always speed on boglob", "always speed for boglob"),
        ("standard", "chavez: speed", "lt commander chavez: speed"),
        ("standard", "always speed for boglob; Done", "always speed for boglob|end"),
        ("standard", "go with strength", "call strength"),
        ("standard", "has to be speed", "call speed"),
        ("standard", "bravery obviously", "call bravery"),
        ("standard", "Strength again please", "call strength"),
        ("standard", "strength 8", "call strength"),
        ("standard", "go with the best one", "call best"),
        ("standard", "int", "call int"),
        ("standard", "going with speed (8) I guess", "call speed"),
        ("standard", "intel", "call intel"),
        ("standard", "tough 9", "call tough"),
        ("standard", "intelligence then", "call intelligence"),
        ("standard", "ok, I'll try weapon skill this time", "call weapon skill"),
        ("standard", "ok speed", "call speed"),
        ("standard", "always best from now on", "always best"),
        ("standard", "And just pick the best one for me from now on", "always best"),
        ("standard", "Speed. And pick the best from now on", "speed|always best"),
        ("standard", "call speed from now on", "always speed"),
        ("standard", "bravery, cant lose", "call bravery"),
        ("standard", "speed. come on!", "call speed"),
        ("standard", "Ha weapon skill 10 beat that", "call weapon skill"),
        ("standard", "Weapons", "call weapon skill"),
        ("standard", "Yes speed", "call speed"),
        ("standard", "Tough", "call tough"),
        ("standard", "Ha, got you. str", "call str"),
        ("standard", "Ouch! I'll try speed!", "call speed"),
        ("doubles", "9,2", "flip 9,2"),
        ("doubles", "3 3 and 7 5", "flip 3,3 and 7,5"),
        ("attack", "make boglob my general at 1,8", "general boglob at 1,8"),
        ("attack", "boglob is my general", "general boglob"),
        ("doubles", "flip 3 4 5 1", "flip 3,4 5,1"),
        ("doubles", "turn over 3-4 and 5-1", "flip 3,4 and 5,1"),
        ("doubles", "flip 3,4 then 5,1", "flip 3,4 then 5,1"),
        ("doubles", "flip 3,4 then flip 5,1", "flip 3,4|flip 5,1"),
        ("doubles", "take the boglob; play boldly", "take boglob|play bold"),
        ("doubles", "take chavez please", "take lt commander chavez"),
        ("attack", "my general is boglob", "general boglob"),
        (
            "attack",
            "put chavez on 2 7; general 2,8",
            "place lt commander chavez on 2,7|general 2,8",
        ),
        (
            "attack",
            "general gorun at 2,8, tyrell 4,5 and c1 on 5,5",
            "general warmaster gorun at 2,8|place tyrell of arden 4,5|place c1 5,5",
        ),
        ("attack", "4,7 4,5 att 4,4", "4,7 4,5 attack 4,4"),
        ("attack", "place boglob4,7", "place boglob4,7"),
        ("attack", "pick boglob and gutmuncher", "pick boglob, gutmuncher"),
        ("attack", "4 7 4 5", "4,7 4,5"),
        ("attack", "4,5x4,4", "4,5 x 4,4"),
        ("attack", "4-7 to 4-5; attack 4-4", "4,7 to 4,5 then attack 4,4"),
        ("attack", "move 4,7 4,5 then done", "move 4,7 4,5|end"),
    ],
)
def test_a_line_with_one_meaning_is_taken(variant, typed, orders):
    assert read(variant, typed) == orders.split("|")


@pytest.mark.parametrize(
    ("variant", "typed", "suggestion"),
    [
        ("standard", "cal speed", "call speed"),
        ("standard", "call strenght", "call strength"),
        ("standard", "Strenght 8", "call strength"),
        ("standard", "go with strenght", "call strength"),
        ("standard", "can you do the best thing from now on", "always best"),
        ("standard", "toughnes", "toughness"),
        ("standard", "allways best", "always best"),
        ("standard", "always sped for boglob", "always speed for boglob"),
        ("doubles", "filp 1,2", "flip 1,2"),
        ("doubles", "flip 3", "flip 3,4 else 5,1"),
        ("doubles", "play blod", "play bold"),
        ("attack", "4,7 to 4,5 atack 4,4", "4,7 to 4,5 attack 4,4"),
        ("attack", "Pass", "end"),
        ("attack", "genral boglob", "general boglob"),
        ("attack", "place boglob", "place boglob 4,7"),
        ("attack", "move d2 to d4", "4,7 to 4,5 attack 4,4"),
    ],
)
def test_a_slip_gets_a_suggestion(variant, typed, suggestion):
    with pytest.raises(Unreadable) as error:
        read(variant, typed)
    assert error.value.suggestion == suggestion


@pytest.mark.parametrize(
    ("variant", "typed"),
    [
        ("standard", "call speed or strength"),
        ("standard", "speed, no wait"),
        ("standard", "Weapon Skill 7, Strength 6, Speed 4"),
        ("doubles", "flip 3 4 5"),
        ("doubles", "flip 1,1 2,2 3,3"),
        ("attack", "4,7 to 4,5 4,4"),
    ],
)
def test_a_line_with_two_meanings_is_refused(variant, typed):
    with pytest.raises(Unreadable):
        read(variant, typed)


def test_a_name_beside_a_statistic_is_a_call_only_if_that_card_is_on_top():
    reader = Spacewar().reader(laid("standard", [row("Big Ann"), row("Bob", "222222")]).view("red"))
    assert reader("ann strength") == reader("Strength with Big Ann") == ["call strength"]
    assert reader("bob: strength") == ["bob: strength"]
    with pytest.raises(Unreadable):
        reader("bob strength")


TALK = """thanks, see you on friday
1,000 thanks for the game
call me when you are home
Call me later
always a pleasure
all the best
all best
all the best for the rest of the game
best
Speed is of the essence
Tough!
You beat me again. Strength!
BR
I'll try my best
go for it
from now on
make me your general
this is my general
Take care
take that!
Take a look at 3,4
Play it safe
play well
Keep well
Nice attack on my flagship!
attack is the best defence, as they say
general opinion is that you will win
General Manager
pick me up at 6
place your bets
move along now
Set up a new game?
07 70 90 01
10.30 - 11.30"""


@pytest.mark.parametrize("variant", ["standard", "doubles", "attack"])
def test_talk_is_no_order_and_gets_no_suggestion(variant):
    for line in TALK.splitlines():
        with pytest.raises(Unreadable) as error:
            read(variant, line)
        assert not error.value.suggestion, line


def test_the_highest_is_the_top_cards_own():
    values = view("standard").state.scenario.units[own_card(view("standard"))].values
    (call,) = read("standard", "my highest")
    assert values[CALLS.index(call.removeprefix("call "))] == max(values)
