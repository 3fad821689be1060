"""What is refused before any die, and what keeps a turn open."""

from random import Random

import pytest

from engine.core.bots import hint
from engine.core.chance import FastDealer
from engine.core.game import Setup
from engine.core.notes import Fate
from engine.core.syntax import order_lines
from engine.core.table import Table
from tests.engine.crusade.drill import GAME, Drill, light
from tests.support.games import shipped

KILL, MISS = light(2, 2), light(0, 0)


def skirmish(**keys):
    drill = Drill(**keys).figure("W1", "1,1").figure("W2", "1,3").figure("W3", "2,3")
    return drill.alien("ork", "9,1")


def fates(drill):
    return [fate for fate, _ in drill.notes]


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("W9 advance", "there is no W9 in play"),
        ("O1 advance", "O1 is not yours"),
        ("W2 shoot G40", "there is no G40 in play"),
        ("W2 advance if B7 alive", "there is no B7 in play"),
        ("all goto 40,40", "40,40 is not a floor square"),
        ("play melta bomb", "you have no melta-bomb to play"),
        ("take melta bomb", "before the first turn"),
        ("reinforce ork", "only the Alien"),
    ],
)
def test_a_line_that_no_die_could_make_legal_is_refused_before_the_roll(line, rule):
    assert rule in skirmish().refusal(f"W1 shoot O1; {line}")


def test_no_figure_may_be_told_to_act_after_reinforcements():
    drill = skirmish(reinforcements={"ork": 1}).alien("ork", "9,3").turn_of("alien")
    assert "come last" in drill.refusal("O1 shoot W1; reinforce ork; O2 advance")


def test_an_alien_that_a_blip_may_yet_become_can_be_named():
    drill = Drill("." * 12, doors=["3,1 east"]).figure("W1", "1,1").blip("B1", "ork", "11,1")
    assert "O1" not in drill.play("W1 goto 8,1; W1 shoot O1", KILL)


@pytest.mark.parametrize("orders", ["W2 goto 2,3", "W1 W2 goto 2,3", "W2 attack nearest"])
def test_a_figure_that_achieves_nothing_keeps_the_turn_open(orders):
    def played(ending, careful):
        return skirmish().play(f"W3 shoot O1; {orders}; {ending}", MISS, careful=careful)

    assert fates(drill := played("end", True)) == [Fate.FUTILE, Fate.WITHHELD]
    assert drill.state.seat == "eldar"
    assert played("end anyway", True).state.seat == played("end", False).state.seat == "alien"


@pytest.mark.parametrize(
    "line",
    [
        *("W2 shoot O1", "W2 shoot nearest", "W2 W3 charge", "all shoot", "W2 goto 1,3"),
        *("W2 advance if O1 alive", "W2 goto 2,3 if able", "W2 W3 hold", "heavies advance"),
        "rerolls on",
    ],
)
def test_a_needless_line_lets_the_turn_end(line):
    drill = skirmish().play(f"W1 shoot O1; {line}; end", KILL, careful=True)
    assert drill.state.seat == "alien"


@pytest.mark.parametrize("verb", ["goto", "move"])
def test_a_figure_waits_for_the_friend_who_stands_on_its_goal(verb):
    drill = skirmish().play(f"W2 {verb} 2,3; W3 goto 5,3; end", careful=True)
    assert (drill["W2"].square, drill["W3"].square) == ((2, 3), (5, 3))
    assert (fates(drill), drill.state.seat) == ([Fate.PUT_OFF], "alien")


@pytest.mark.parametrize("write", [hint, lambda *_: order_lines("all advance\nend")])
def test_whole_turn_orders_and_hints_end_their_turns(write):
    generator, found = Random(3), shipped("crusade/retreat")
    table, _ = Table.start(GAME, Setup(found.scenario, GAME.rules), FastDealer(generator))
    for seat in table.seats:
        table.play(seat, order_lines("end"))
    while table.state.turn < 4:
        seat = table.to_act[0]
        played = table.play(seat, write(table, seat, generator), careful=True)
        assert not {Fate.FUTILE, Fate.WITHHELD} & {note.fate for note in played.notes}


def test_reinforcements_wait_for_an_order_that_achieved_nothing():
    """Nobody may act after them, so to hold back `end` alone would not save the turn."""
    drill = (
        Drill(".....\n.....\n####.\n####R", reinforcements={"ork": 1})
        .figure("W1", "1,1")
        .turn_of("alien")
    )
    drill.alien("ork", "3,1").alien("gretchin", "4,1")
    drill.play("O1 move 3,2; G1 attack; reinforce best; end", careful=True)
    assert drill.state.arrivals is None and drill.notes[1][0] is Fate.WITHHELD
