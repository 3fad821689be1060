"""What a batch of orders does, whatever the game."""

import pytest

from engine.core.chance import ScriptedDealer
from engine.core.game import Setup
from engine.core.notes import Fate, Refused
from engine.core.syntax import MAX_LINES, order_lines
from engine.core.table import Table
from pbem.catalog.scenarios import load_scenario


def auction(*dice):
    """Ann holds the cards 20, 19 and 18, and Ben 17, 16 and 15."""
    found = load_scenario("auction/pair")
    return Table.start(found.game, Setup(found.scenario, 1), ScriptedDealer(dice))[0]


def play(table, seat, orders):
    return table.play(seat, order_lines(orders))


def test_case_spacing_and_comments_are_free():
    played = play(auction(), "ann", "\n  BID   20\tBrave  # my best\r\n# roll\n")
    assert [action.sealed for action in played.actions] == [(20, "brave")]


@pytest.mark.parametrize("separator", ["\r", "\x0b", "\x0c", "\x85", "\u2028"])
def test_only_a_line_feed_ends_a_comment(separator):
    assert [line.text for line in order_lines(f"roll # no{separator}resign")] == ["roll"]


def test_an_unreadable_line_stops_even_the_rolls_before_it():
    table = auction(3)
    with pytest.raises(Refused, match=r'Line 2, "bid 20", cannot be read.*mean "bid 1 wary"'):
        play(table, "ann", "roll\nbid 20")
    assert list(table.dealer.dice) == [3]


def test_an_illegal_line_before_any_roll_leaves_no_trace_not_even_a_handle():
    table = auction()
    with pytest.raises(Refused, match=r"Line 2.*not in your hand"):
        play(table, "ann", "bid 20 wary\nbid 17 wary")
    assert (table.to_act, table.dealer.issued) == (("ann", "ben"), 20)


def test_an_illegal_line_after_a_roll_keeps_the_roll_and_drops_the_rest():
    table = auction(3)
    played = play(table, "ann", "roll\nbid 17 wary\nbid 20 wary")
    assert played.events == ["ann rolls 3."]
    assert [note.fate for note in played.notes] == [Fate.ILLEGAL, Fate.DROPPED]
    assert "ann" in table.to_act


def test_a_preview_stops_before_learning_the_other_bid():
    table = auction()
    play(table, "ann", "bid 20 wary")
    preview = table.preview("ben", order_lines("bid 17 wary"))
    assert (preview.events, [note.fate for note in preview.notes]) == ([], [Fate.UNCHECKED])
    assert table.to_act == ("ben",)


def test_a_sealed_turn_can_be_replaced_until_the_last_is_in():
    table = auction(1, 1)
    play(table, "ann", "bid 20 wary")
    play(table, "ann", "bid 18 brave")
    assert "ann scores 18 + 1 + 1." in play(table, "ben", "bid 17 wary").events


@pytest.mark.parametrize(
    ("orders", "cause"),
    [
        ("# nothing", "There are no orders"),
        ("resign\nroll", "nothing may follow 'resign'"),
        ("roll\n" * (MAX_LINES + 1), "at most 2,000 orders"),
        ("bid " + "9" * 5000 + " wary", "at most 1,000 characters"),
    ],
    ids=["empty", "after the last", "too many", "too long"],
)
def test_a_misshapen_batch_is_refused(orders, cause):
    with pytest.raises(Refused, match=cause):
        play(auction(), "ann", orders)
