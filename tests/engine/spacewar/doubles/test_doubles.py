"""Deadly Doubles, on one row of cards. Unshuffled, it reads Ann Bob Cy Di Ann Bob Cy Di."""

import pytest

from engine.spacewar.doubles.bots import _lead
from tests.engine.spacewar.laid import laid, play, refusal, row, shipped, story
from tests.support.games import check, opened, send, started


def four(players=2):
    return laid("doubles", [row(name) for name in ("Ann", "Bob", "Cy", "Di")], players)


def test_two_packs_lie_face_down_in_seven_rows_of_ten():
    table = shipped("doubles", seed=0)
    assert set(table.state.cards) == {(x, y) for x in range(1, 11) for y in range(1, 8)}
    assert sorted(table.dealer.values.values()) == sorted([*range(35)] * 2)


def test_a_pair_is_kept_and_the_player_goes_on_until_he_misses():
    table = four()
    assert story(table, play(table, "red", "flip 1,1\nflip 5,1\nflip 2,1 3,1")) == [
        "Red takes a pair: Ann at 1,1 and 5,1.",
        "Red turns Bob at 2,1 and Cy at 3,1: no pair.",
    ]
    assert (table.state.pairs, table.to_act) == ({"red": 1, "blue": 0}, ("blue",))


def test_one_order_takes_a_seen_partner_and_a_list_lasts_as_long_as_the_streak():
    table = four()
    play(table, "red", "flip 1,1 else 2,1")
    played = play(table, "blue", "flip 5,1 else 8,1\nflip 3,1 else 4,1\nflip 6,1 else 7,1\nend")
    assert [action.text[5:] for action in played.actions] == ["5,1", "1,1", "3,1", "4,1"]
    assert (played.notes, table.to_act) == ([], ("red",))


def test_a_list_passes_over_a_card_that_it_has_taken_and_halts_for_a_missing_second():
    table = four()
    played = play(table, "red", "flip 1,1 5,1\nflip 5,1 2,1\nflip 3,1 1,1")
    assert [note.fate for note in played.notes] == ["needless", "halted"]
    assert (table.state.first, table.to_act) == ((3, 1), ("red",))


def test_a_slip_far_down_the_list_is_refused_by_its_own_line_before_a_card_is_turned():
    said = refusal(four(), "red", "flip 1,1 5,1\nflip 2,1 12,1\ntake zed")
    assert 'Line 2, "flip 2,1 12,1", is not legal: 12,1 is off the table' in said
    assert 'Line 3, "take zed", is not legal' in said


def test_a_turn_without_a_pair_must_turn_an_unseen_card():
    table = four()
    play(table, "red", "flip 1,1 2,1")
    assert "must turn an unseen card" in refusal(table, "blue", "flip 1,1 2,1")
    play(table, "blue", "flip 3,1 7,1\nflip 1,1 2,1")
    assert table.to_act == ("red",)


def test_a_seen_pair_is_taken_by_name():
    table = four()
    play(table, "red", "flip 1,1 2,1")
    play(table, "blue", "flip 3,1 5,1")
    assert "did you mean 'Ann'?" in refusal(table, "red", "take anne")
    assert "no pair of Bob" in refusal(table, "red", "take bob")
    play(table, "red", "take ANN")
    assert table.state.pairs["red"] == 1


@pytest.mark.parametrize(("order", "second"), [("play bold", "4,1"), ("play safe", "1,1")])
def test_bold_play_turns_a_new_second_card_and_safe_play_an_old_one(order, second):
    table = four()
    play(table, "red", "play safe")
    assert [action.text[5:] for action in play(table, "blue", order).actions] == ["3,1", second]


@pytest.mark.parametrize(
    ("seat", "orders", "cause"),
    [
        ("blue", "flip 1,1", "it is red's turn"),
        ("red", "flip 2,1 2,1", "the second must be another"),
        ("red", "flip 1,1 5,1\nflip 2,1 else 2,3", "2,3 is off the table"),
        ("red", "take all", "no pair has been seen"),
    ],
)
def test_a_bad_mail_is_refused_before_any_card_is_turned(seat, orders, cause):
    assert cause in refusal(four(), seat, orders)


def test_equal_counts_share_the_win():
    table = four()
    play(table, "red", "flip 1,1 5,1\nflip 2,1 6,1\nflip 3,1 4,1")
    play(table, "blue", "end")
    assert table.outcome.winners == ("red", "blue")


def test_a_leader_who_resigns_drops_out_and_the_rest_play_on():
    table = four(players=3)
    play(table, "red", "flip 1,1 5,1\nflip 2,1 6,1\nflip 3,1 7,1\nflip 4,1\nresign")
    play(table, "blue", "flip 8,1 else old")
    assert table.outcome.winners == ("blue",)


def test_a_save_holds_only_the_cards_that_were_turned():
    log = started(opened("spacewar/doubles"))
    send(log, "red", "flip 1,1 10,7")
    assert len(check(log, "red").match.dealer.known("red")) == 2


def test_the_computer_values_the_last_two_pairs_as_a_count_by_hand_does():
    # One time in three the first try matches and wins both; otherwise the opponent wins both.
    assert _lead(2, 0, may_pass=False) == pytest.approx(2 / 3 - 4 / 3)
