"""A player who comes from one game may use its words in another."""

import pytest

from engine import Unreadable
from pbem.catalog.games import find_game


def read(game, line):
    order = find_game(game).parse(line, 1)
    match game:
        case "squads":
            return order.verb, order.units, order.cards, order.words
        case "spacewar":
            return order.orders
    return order


@pytest.mark.parametrize("game", ["hulk", "crusade", "squads", "spacewar", "armada"])
def test_end_turn_is_end(game):
    assert read(game, "end turn") == read(game, "end")


@pytest.mark.parametrize(
    ("game", "borrowed", "own"),
    [
        ("crusade", "w1 run to 3,4 if possible", "w1 goto 3,4 if able"),
        ("crusade", "w1 step 3,4", "w1 move 3,4"),
        ("crusade", "w1 assault closest till dead", "w1 attack nearest until dead"),
        ("crusade", "o1 rush ex", "o1 charge ex"),
        ("crusade", "w1 escape", "w1 leave"),
        ("squads", "fit heavy bolter to n1", "attach heavy bolter to n1"),
        ("squads", "n1 fire s2", "n1 attack s2"),
        ("armada", "r1 fire at b2", "r1 attack b2"),
        ("armada", "equip mass driver to r1", "fit mass driver to r1"),
        ("spacewar", "4,7 goto 4,5 shoot 4,4", "4,7 to 4,5 attack 4,4"),
    ],
)
def test_a_sibling_games_word_is_understood(game, borrowed, own):
    assert read(game, borrowed) == read(game, own)


@pytest.mark.parametrize("game", ["crusade", "spacewar"])
def test_pass_is_answered_with_end_where_it_would_throw_a_turn_away(game):
    with pytest.raises(Unreadable) as refusal:
        read(game, "pass")
    assert refusal.value.suggestion == "end"


@pytest.mark.parametrize(
    ("game", "prose"),
    [
        ("crusade", "all hit"),
        ("crusade", "everyone run"),
        ("squads", "fit for battle"),
        ("armada", "shoot"),
        ("armada", "fire at the enemy"),
        ("spacewar", "go go go"),
    ],
)
def test_the_borrowed_words_do_not_make_orders_of_prose(game, prose):
    with pytest.raises(Unreadable):
        read(game, prose)
