"""Lines that take their meaning from the line above."""

import pytest

from tests.support.mail.replies import mail, read


@pytest.mark.parametrize(
    "body",
    [
        "M1 goto 6,4\nthen shoot G1\nand overwatch\nthen end",
        "\u2022 M1 goto 6,4\n\u2022 Then shoot G1\n\u2022 and overwatch\n\u2022 end",
        "first M1 goto 6,4\nnext M1 shoot G1, overwatch\nfinally end",
        "m1 goto 6,4\nshoot g1\noverwatch\nend",
    ],
)
def test_a_line_may_go_on_from_the_one_above(body):
    reading = read(mail(body))
    assert reading.orders == ["M1 goto 6,4", "M1 shoot G1", "M1 overwatch", "end"]
    assert not reading.mistakes


@pytest.mark.parametrize(
    ("body", "orders"),
    [
        ("M1 shoot G3\nuntil dead", "M1 shoot G3, until dead"),
        ("M1 shoot G3\nM2 too\nend", "M1 shoot G3|M2 shoot G3|end"),
        ("M1 shoot G3\nsame for m2 and m4", "M1 shoot G3|M2 and M4 shoot G3"),
        ("M1 shoot G3\nthe rest too", "M1 shoot G3|rest shoot G3"),
        ("M1 shoot G3\nm2 shoot it", "M1 shoot G3|M2 shoot G3"),
        (
            "M1 move 6,4\noverwatch\nM2 move 5,4\noverwatch",
            "M1 move 6,4|M1 overwatch|M2 move 5,4|M2 overwatch",
        ),
        (
            "M1 move 6,4\nM2 move 5,4\noverwatch\nM3 move 4,4",
            "M1 move 6,4|M2 move 5,4|M2 overwatch|M3 move 4,4",
        ),
    ],
)
def test_it_is_for_the_piece_or_the_target_above(body, orders):
    reading = read(mail(body))
    assert (reading.orders, reading.mistakes) == (orders.split("|"), [])


@pytest.mark.parametrize(
    "body",
    [
        "M1 move 6,4\nM2 move 5,4\noverwatch\nend",
        "M1 move 6,4\n\noverwatch\nend",
        "M1 move 6,4 then overwatch\nM2 too",
        "M1 move 6,4\nM2 shoot too",
        "M1 shoot G3\nthe nearest chap too",
        "M1 flame 6,4\n7,4",
        "M1 face north\n[-] M2 overwatch",
    ],
)
def test_a_line_that_may_be_for_several_or_for_either_order_is_refused(body):
    assert read(mail(body)).mistakes


@pytest.mark.parametrize("name", ["E", "West", "North"])
def test_a_name_under_an_order_is_no_facing(name):
    assert read(mail(f"M1 goto 6,4\n{name}")).orders == ["M1 goto 6,4"]
