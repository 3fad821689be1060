"""The few best options and the summary, in each of the three games."""

import pytest

from engine.core.errors import Unreadable
from tests.engine.spacewar.attack.test_attack import WIN, battle
from tests.engine.spacewar.laid import laid, play, row

CARDS = [row("Ace", "911111"), row("Two", "222222"), row("Three", "333333"), row("Four", "444444")]


def summary(table, seat, played):
    return table.game.summary(table.view(seat), played.events)


def orders(table, seat):
    return [option.order for option in table.game.brief(table.view(seat)).options]


def test_the_standard_game_offers_the_three_best_calls_and_tells_who_lost_a_card():
    table = laid("standard", CARDS, order=[0, 1, 2, 3])
    best, _, _, standing = orders(table, "red")
    assert (best, standing) == ("call weapon skill", "always best")
    played = play(table, "red", "call speed")
    assert summary(table, "red", played) == ["You called Speed: you lost a card."]
    assert summary(table, "blue", played) == ["Red called Speed: Red lost a card."]
    assert table.game.brief(table.view("blue")).stake.startswith("Cards: you 2, Red 1.")


def test_deadly_doubles_tells_of_pairs_taken_and_of_the_miss():
    table = laid("doubles", CARDS, order=[0, 0, 1, 2, 3, 1, 2, 3])
    played = play(table, "red", "flip 1,1 2,1\nflip 3,1 4,1")
    assert summary(table, "blue", played) == [
        "Red took 1 pair.",
        "Red turned 3,1 and 4,1: no pair.",
    ]
    assert sorted(orders(table, "blue")) == ["flip 5,1", "play bold", "play safe"]


def test_attack_offers_no_hopeless_duel_and_does_not_risk_the_general():
    table = battle(red="Swordsman* 1,1; Pawn 3,2", blue="Pawn 2,2", abilities=False)
    table.state.stands[2, 2] = table.state.stands[2, 2]._replace(moved=True)
    table.dealer.show(table.state.stands[2, 2].card, "red")
    move, end = orders(table, "red")
    assert (move.startswith("3,2 to "), "attack" in move, end) == (True, False, "end")


def test_attack_puts_a_death_before_the_move_that_led_to_it():
    table = battle([WIN], red="Swordsman 4,6", blue="Pawn 4,4")
    assert summary(table, "blue", play(table, "red", "4,6 to 4,5 attack 4,4")) == [
        "You lost Pawn at 4,4.",
        "Swordsman won, at 4,5.",
        "Red moved a card from 4,6 to 4,5.",
    ]


def test_attack_takes_a_known_cards_name_for_its_square():
    table = battle(red="Swordsman 4,6; Hero 1,5; Hero 2,5", blue="Ranged 4,4")
    read = table.game.reader(table.view("red"))
    assert read("move swordsman to 4,5 and attack 4,4") == ["move 4,6 to 4,5 and attack 4,4"]
    assert read("Swordsman attacks 4,5") == ["4,6 attacks 4,5"]
    for two_of_them_or_hidden in ("hero to 1,4", "4,6 to 4,5 attack ranged"):
        with pytest.raises(Unreadable):
            read(two_of_them_or_hidden)
