"""What the card games share."""

import json
from random import Random

import pytest

from engine.core.bots import bots_of, play_turn
from engine.core.chance import FastDealer, ScriptedDealer
from engine.core.game import Setup
from engine.core.syntax import order_lines
from engine.core.table import Table
from engine.kit import piles
from engine.kit.card_names import counted, vocabulary
from tests.support.games import shipped


def test_drawn_cards_are_shown_to_their_owner_alone_until_the_deck_runs_out():
    dealer, hand = ScriptedDealer(), []
    deck = dealer.shuffle(["ace", "two", "three"])
    assert piles.turn_up(deck, 1, dealer) == ["ace"]
    assert piles.draw(deck, hand, -1, "north", dealer) == ()
    assert piles.draw(deck, hand, 5, "north", dealer) == tuple(hand) and not deck
    assert list(piles.faces(hand, dealer.known("north"), str).values()) == ["two", "three"]
    assert list(piles.faces(hand, dealer.known("south"), bool).values()) == [False, False]


@pytest.mark.parametrize("typed", ["2 scout", "2x scout", "2 x scout", "scout x2", "scout x 2"])
def test_a_count_may_stand_before_or_after_a_name(typed):
    assert counted(typed) == (2, "scout")


def test_a_part_of_a_name_stands_for_it_unless_it_is_another_name_or_an_order_word():
    hand = ["Choppa Boyz", "Psychic Attack"]
    short = vocabulary([*hand, "Boyz"], hand, {"attack"}, "", {}).nicknames
    assert short == {"choppa": "choppa boyz", "psychic": "psychic attack"}


def ended(scenario, rules, resign):
    found, generator = shipped(scenario), Random(1)
    table, _ = Table.start(found.game, Setup(found.scenario, rules), FastDealer(generator))
    if resign:
        table.play(table.seats[0], order_lines("resign"))
    while table.to_act:
        play_turn(table, table.to_act[0], bots_of(found.game)["greedy"], generator)
    return table, json.loads(json.dumps(found.game.dump(table.state)))


@pytest.mark.parametrize("resign", [True, False])
@pytest.mark.parametrize("rules", [1, 2])
@pytest.mark.parametrize("scenario", ["armada/sector", "squads/skirmish"])
def test_only_rules_version_1_hashes_the_words_of_an_ending(scenario, rules, resign):
    table, dumped = ended(scenario, rules, resign)
    assert (table.outcome.reason in json.dumps(dumped)) == (rules == 1)
    loaded = table.game.load(table.setup, dumped)
    assert (table.game.outcome(loaded), table.game.dump(loaded)) == (table.outcome, dumped)


@pytest.mark.parametrize(
    ("scenario", "hashed"),
    [
        ("armada/sector", [["blue"], "Red resigned"]),
        ("squads/skirmish", [["south"], "North resigned."]),
    ],
)
def test_rules_version_1_hashes_an_ending_as_the_release_did(scenario, hashed):
    assert ended(scenario, 1, resign=True)[1]["outcome"] == hashed
