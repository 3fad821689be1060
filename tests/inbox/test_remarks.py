"""Small talk on an order's line, or between orders."""

import pytest

from pbem.inbox.grammar import Grammar
from pbem.inbox.letter import Letter
from pbem.inbox.reply import Known, read_reply
from tests.support.mail.replies import EXAMPLES, mail, parse, read


@pytest.mark.parametrize(
    ("body", "remarks"),
    [
        ("Ha, got you. M1 overwatch\nend", ["Ha, got you."]),
        ("Spreading out a bit. M1 overwatch\nend", ["Spreading out a bit."]),
        ("M1 overwatch, good luck\nend", ["good luck"]),
        ("M1 overwatch\nend. Enjoy the weekend", ["Enjoy the weekend"]),
        ("M1 overwatch. Fingers crossed. end", ["Fingers crossed."]),
        ("M1 overwatch\nLooks good, end", ["Looks good"]),
        ("M1 overwatch\nugh ok end turn", []),
        ("M1 overwatch\nrest is fine\nend", ["rest is fine"]),
    ],
)
def test_a_remark_is_passed_over_and_listed(body, remarks):
    reading = read(mail(body))
    assert (reading.orders, reading.mistakes) == (["M1 overwatch", "end"], [])
    assert reading.ignored == remarks


@pytest.mark.parametrize(
    "body",
    [
        "M1 overwatch. Just kidding",
        "M1 overwatch. Sorry, scratch that",
        "M1 overwatch. Nice \u274c",
        "M1 overwatch. Cover the corridor\nend",
        "Last time I did this. M1 overwatch",
        "If you like. M1 overwatch",
        "Once you come, M1 overwatch",
        "Sergeant covers the corridor. M2 overwatch\nend",
        "M2 overwatch\nyou decide for the sergeant\nend",
        "Well played. Resign",
        "Nice try. Done",
        "# a long comment, which the mail program has broken where it\nhit you. M1 overwatch",
    ],
)
def test_a_sentence_that_may_bear_on_the_orders_is_not_dropped(body):
    reading = read(mail(body))
    assert reading.mistakes or not reading.orders


@pytest.mark.parametrize("remark", ["Squad looks fine", "ok as is", "that was a nice shot"])
def test_a_whole_remark_does_not_run_on_into_the_end_below_it(remark):
    reading = read(mail(f"{remark}\nend"))
    assert (reading.orders, reading.mistakes) == (["end"], [])
    assert read(mail("Good luck in the\nend")).mistakes


def test_no_part_of_a_line_is_suggested_for_the_whole():
    [mistake] = read(mail("M1 shoot the moon, M2 overwatch, end")).mistakes
    assert "cannot be read" in mistake
    assert "Did you mean" not in mistake


@pytest.mark.parametrize("line", ["M5 move round the corner", "M2 shoot the moon", "face 3,4"])
def test_neither_an_example_nor_a_broken_phrase_is_called_the_meaning(line):
    [mistake] = read(mail(line)).mistakes
    assert "Did you mean" not in mistake


@pytest.mark.parametrize(
    "remark", ["that will do", "this is going badly", "I'm in trouble here", "Well played"]
)
def test_a_statement_between_orders_is_a_remark(remark):
    reading = read(mail(f"M1 overwatch\n{remark}\nend"))
    assert (reading.orders, reading.mistakes) == (["M1 overwatch", "end"], [])


def test_the_head_of_a_list_of_orders_is_not_lost_for_being_in_other_words():
    assert read(mail("two quick moves for the leader\nM2 overwatch\nend")).mistakes
    assert not read(mail("Two quick moves from me.\nM2 overwatch\nend")).mistakes


@pytest.mark.parametrize(
    ("last", "refused"),
    [("get rid of the carnifex", True), ("Nice carnifex", True), ("Carnifex Games Club", False)],
)
def test_a_last_line_about_a_card_is_no_signature(last, refused):
    grammar = Grammar(parse, EXAMPLES, ["Carnifex"])
    reading = read_reply(Letter.parse(mail(f"M1 overwatch\n{last}")), grammar, Known(["r@x.test"]))
    assert bool(reading.mistakes) == refused


@pytest.mark.parametrize(
    ("body", "orders"),
    [
        ("Squad is fine, done", ["end"]),
        ("Looks good. Done", ["end"]),
        ("Nice one, done", []),
        ("Ha! All on overwatch, done", ["all overwatch", "end"]),
    ],
)
def test_done_ends_a_turn_after_a_stock_phrase_but_not_after_other_talk(body, orders):
    assert read(mail(body)).orders == orders
