"""What is worked out by a short way agrees with the long way, in positions from real games."""

import re
from functools import cache
from random import Random

import pytest

from engine.core.bots import bots_of, play_turn
from engine.core.chance import FastDealer
from engine.core.game import Setup, View
from engine.core.table import Table
from engine.crusade.orders import targeting
from engine.crusade.rules import movement, sight
from pbem.catalog.scenarios import load_scenario
from tests.engine.crusade.drill import GAME, Drill


@cache
def views():
    setup = Setup(load_scenario("crusade/retrieval").scenario, GAME.rules, {})
    table, generator = Table.start(GAME, setup, FastDealer(Random(3)))[0], Random(1)
    found = []
    while table.to_act and table.state.turn < 6:
        seat = table.to_act[0]
        found.append(View(table.state.copy(), seat, dict(table.view(seat).known)))
        play_turn(table, seat, bots_of(GAME)["tactical"], generator)
    return found


def words(orders):
    return {word for order in orders for word in re.findall("[a-z]{2,}", order)}


def test_the_sample_orders_have_every_word_of_the_options():
    for view in views():
        offered = words(option.order for option in GAME.options(view))
        assert offered <= words(GAME.sample_orders(view))


def test_every_post_gives_an_attack():
    posts = [
        targeting.moved(view.state, piece, post.square)
        for view in views()
        for piece in view.state.side(view.seat)
        if (post := targeting.best_post(view.state, piece))
    ]
    assert len(posts) > 10
    assert all(targeting.attack_here(trial, ghost) for trial, ghost in posts)


def test_a_post_is_not_behind_a_friend():
    drill = Drill("." * 20).figure("W1", "1,1").figure("W2", "3,1").alien("ork", "20,1")
    state = drill.view().state
    assert targeting.best_post(state, state.pieces["W1"]) == ((4, 1), 3)


@pytest.mark.parametrize("wall", [(), (((5, 2), (6, 2)), ((5, 3), (6, 3)))])
def test_sight_is_mutual(wall):
    """Posts are found by looking from the target."""
    state = Drill(walls=["3,3 south"], doors=["8,2 east"]).view().state
    state.wall = wall
    seen = {square: sight.visible(state, square) for square in state.board.floor}
    assert all(a in seen[b] for a in seen for b in seen[a])


def test_a_remembered_search_does_not_outlive_what_it_depends_on():
    drill = Drill("." * 9).figure("W1", "1,1")
    state = drill.view().state
    piece = state.pieces["W1"]
    assert (5, 1) in movement.reach(state, piece).stops
    state.wall = (((2, 1), (3, 1)),)
    assert [*movement.reach(state, piece).stops] == [(2, 1)]
    state.wall = ()
    drill.alien("ork", "4,1")
    assert [*movement.reach(state, piece).stops] == [(2, 1), (3, 1)]
