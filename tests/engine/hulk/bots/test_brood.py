from random import Random

import pytest

from engine.core.bots import bots_of, play_turn
from engine.core.chance import FastDealer
from engine.core.game import Setup
from engine.core.syntax import order_lines
from engine.core.table import Table
from engine.hulk.bots import brood
from engine.hulk.rules.model.state import GENESTEALERS, MARINES
from engine.hulk.rules.sight import spotter
from tests.engine.hulk.drawn import GAME, Drill, document


def their_turn(drawing, orders="end", **keys):
    return Drill(drawing, **keys).play(orders)


def ask(drill, bot=brood.tactical):
    return bot(drill.table.view(GENESTEALERS), Random(0))


def quiet_turn(drill):
    """Play a turn in which no die but the marines' next command roll may fall."""
    drill.table.dealer.dice.append(1)
    play_turn(drill.table, GENESTEALERS, brood.tactical, Random(0))
    return drill


def test_greedy_charges_the_nearest_marine():
    assert ask(their_turn("m.......g..m"), brood.greedy) == "G1 charge M2 until dead"


def test_a_genestealer_out_of_range_lurks_round_the_corner():
    drill = their_turn(
        """
        m.......
        #######.
        #######.
        #######.
        #######.
        #######.
        #######g
        """
    )
    quiet_turn(drill)
    assert drill["G1"].square[1] <= 3
    assert not spotter(drill.state, drill["G1"].square)


def test_a_blip_is_revealed_before_it_strikes():
    drill = their_turn("b..m.", bag=(2,))
    assert ask(drill).startswith("B1 reveal")
    drill.play(ask(drill))
    assert "charge M1" in ask(drill)


def test_an_empty_blip_closes_in_as_a_bluff():
    drill = quiet_turn(their_turn("b.......m.", bag=(0,)))
    assert drill["B1"].square[0] > 1


def test_a_large_blip_is_revealed_where_there_is_room_for_all():
    drill = quiet_turn(their_turn("A..............m.", bag=(6,), schedule=1))
    assert sum(name.startswith("G1") for name in drill.state.pieces) == 6


def test_a_strike_goes_round_overwatch():
    drill = their_turn(
        """
        #m...
        #.##g
        #....
        """,
        "M1 overwatch; end",
        facing={"5,2": "south"},
    )
    drill.play(ask(drill), 1, 6, 6, 6)
    assert drill["G1"].square == (2, 2)
    assert "M1" not in drill


def test_the_brood_waits_out_crossfire_but_rushes_a_jam():
    drawing = """
        #####..
        #####.#
        #####g#
        m......
        m......
        m......
        """
    drill = their_turn(drawing, "all overwatch; end")
    assert "charge" not in ask(drill)
    for name in ("M1", "M2", "M3"):
        drill[name].watching, drill[name].jammed = False, True
    assert "charge" in ask(drill)


def test_the_only_flamer_is_attacked_before_a_nearer_marine():
    drill = their_turn("*f...g.m", goal={"kind": "burn"})
    assert "charge M1" in ask(drill)


def test_a_new_blip_takes_the_entry_near_the_marines():
    assert ask(their_turn("A................m....+..B", schedule=1)).startswith("B1 zone B")


@pytest.mark.parametrize(
    ("drawing", "goal", "order"),
    [
        ("%..g.......m", {"kind": "destroy"}, "G1 charge 1,1"),
        (">..g.......m", {"kind": "exit", "count": 1}, "exit"),
        ("m...g.m", {"kind": "hunt", "marine": "M1"}, "G1 charge M1"),
    ],
)
def test_the_brood_pursues_its_own_objective(drawing, goal, order):
    objectives = {"marines": {"kind": "survive", "turns": 9}, "genestealers": goal}
    assert order in ask(their_turn(drawing, objectives=objectives))


SHIP = """
    ####A######B##
    sm..+...=....>
    fm.#..#.##.#..
    ##.#..+.b..+.%
    C..*..##.g.#..
    """
OPTIONS = ("wide_spotting", "blind_defence", "hidden_reveals", "lasting_flames")


def ship(seed):
    """A crowded game with every kind of fitting, and options that vary with the seed."""
    brood_goals = [{"kind": "exit", "count": 6}, {"kind": "kill", "count": 4}]
    mission = document(
        SHIP,
        bag=(0, 1, 2, 3, 5),
        schedule=1,
        turn_limit=4,
        options={name: bool(seed >> bit & 1) for bit, name in enumerate(OPTIONS)},
        objectives={
            "marines": {"all": [{"kind": "seal"}, {"kind": "destroy"}]},
            "genestealers": {"any": brood_goals},
        },
    )
    setup = Setup(GAME.read_scenario(mission), 1, {"heuristics": seed % 3 > 0})
    return Table.start(GAME, setup, FastDealer(Random(seed)))[0]


def play_among_random_orders(table, bot, seats, generator):
    """Let `bot` take over, again and again, turns that random orders began."""
    at_random, asked = bots_of(GAME)["random"], 0
    for _ in range(2000):
        if not table.to_act:
            return asked
        seat = table.to_act[0]
        its_go = seat in seats and generator.random() < 0.6
        asked += its_go
        table.play(seat, order_lines((bot if its_go else at_random)(table.view(seat), generator)))
    raise AssertionError("the game did not end")


@pytest.mark.parametrize("bot", [brood.greedy, brood.tactical, brood.hint])
def test_orders_are_never_refused_and_every_game_ends(bot):
    asked = [
        play_among_random_orders(ship(seed), bot, [GENESTEALERS], Random(seed))
        for seed in (0, 3, 5, 6, 9, 10, 13, 15)
    ]
    assert sum(asked) > 8


def test_a_hint_finishes_the_turn_in_one_batch():
    for seed in (1, 2, 4, 5, 7, 8):
        table, generator = ship(seed), Random(seed)
        while table.to_act:
            play_turn(table, MARINES, bots_of(GAME)["tactical"], generator)
            if table.to_act == (GENESTEALERS,):
                orders = order_lines(brood.hint(table.view(GENESTEALERS), generator))
                assert table.play(GENESTEALERS, orders).ended
