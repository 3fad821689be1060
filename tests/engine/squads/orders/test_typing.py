"""Orders as people type them, and talk that only looks like them."""

import pytest

from engine.core.errors import Unreadable
from tests.engine.squads.field import Dice, Field, new_table


def position():
    game = Field().field("Sergeant", "Librarian").facing("Boyz", "Nob Leader")
    return game.hold("Terminator", "Heavy Bolter", "Psychic Attack", "Space Marine", "Scout Marine")


def read(line, table=None):
    table = table or position().table
    return table.game.reader(table.view("north"))(line)


@pytest.mark.parametrize(
    ("typed", "orders"),
    [
        ("Deploy scout", ["deploy scout marine"]),
        ("deploy terminator then 2 scout", ["deploy terminator then 2 scout marine"]),
        ("deploy terminator; attack", ["deploy terminator", "attack"]),
        ("deploy all and attack deck", ["deploy all", "attack deck"]),
        ("give heavy bolter to N1", ["attach heavy bolter to N1"]),
        ("attach heavy bolter N1", ["attach heavy bolter to N1"]),
        ("N1 attack at S2", ["N1 attack S2"]),
        ("n 1 attack s 2", ["N1 attack S2"]),
        ("attack S1 with N1", ["N1 attack S1"]),
        ("N1 attack S1 then S2", ["N1 attack S1 then S2"]),
        ("N1 attack S1 then N2 attack S2", ["N1 attack S1", "N2 attack S2"]),
        ("attack leader then advance", ["attack leader", "advance"]),
        ("everyone attack nob please", ["attack nob leader"]),
        ("hold N1", ["N1 hold"]),
    ],
)
def test_a_line_with_one_meaning_is_rewritten(typed, orders):
    assert read(typed) == orders


def test_a_deck_list_may_shorten_any_card_of_the_pack():
    assert read("4 scout; 2 nobz", new_table(Dice())) == ["4 scout marine", "2 nobz"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("deploy marine", "no card called 'marine'"),
        ("N1 use strongest and attack S2", "has no weapon called"),
    ],
)
def test_a_line_with_two_meanings_is_left_for_the_rules_to_refuse(typed, cause):
    assert read(typed) == [typed]
    assert cause in position().refusal(typed)


def test_a_misspelt_name_is_not_taken_for_talk_because_of_its_small_words():
    with pytest.raises(Unreadable, match="nothing is called") as caught:
        read("deploy avatar of khaine")
    assert caught.value.suggestion.startswith("deploy avatar")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("advnace", "advance"), ("n1 atack s2", "N1 attack S2"), ("depoly all", "deploy all")],
)
def test_a_slip_gets_a_suggestion(typed, meant):
    with pytest.raises(Unreadable) as error:
        read(typed)
    assert error.value.suggestion == meant


@pytest.mark.parametrize(
    "line",
    [
        *("thanks, see you on friday", "attack is the best defence, as they say", "play again?"),
        *("keep up the good work", "hold on a moment", "well played", "sent from my phone"),
        *("pass the salt", "Play it safe", "Nice attack on my flagship!", "Take care", "Hold on"),
        *("Call me later", "General Manager", "Keep well", "use your head", "Heal soon"),
        *("My deck is attached.", "Deck is attached"),
    ],
)
def test_talk_is_no_order_and_gets_no_suggestion(line):
    with pytest.raises(Unreadable) as error:
        read(line)
    assert error.value.suggestion == ""
