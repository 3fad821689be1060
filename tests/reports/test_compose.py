"""What the referee writes is read back whole by the standard library's parser."""

from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.header import decode_header, make_header

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pbem.home.config import Config
from pbem.reports.compose import Draft, compose, notice
from pbem.text import one_line, printable, tidy
from tests.support.club import ALICE, REFEREE

NOW = datetime(2030, 1, 31, tzinfo=UTC)
HOSTILE = [
    "x\r\nBcc: eve@club.test\r\n\r\nbody",
    "=?utf-8?q?x=0D=0ABcc:_eve@club.test?=",
    'Eve" <eve@club.test>, \\"',
    "Ève <eve@club.test>, \u2028\x85\x00",
    "\N{ALIEN MONSTER}" * 400,
    "x" * 2000,
]


def written(draft, name="pbem referee", recipient=ALICE, answers=None):
    raw = compose(draft, Config(format=1, address=REFEREE, name=name), recipient, NOW, answers)
    lines = raw.decode("ascii").split("\r\n")
    assert all(line.isprintable() and len(line) <= 998 for line in lines)
    assert max(map(len, lines[lines.index("") :])) <= 78
    message = message_from_bytes(raw, policy=policy.default)
    assert not any(part.defects for part in message.walk())
    return message


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.text(max_size=300).map(printable), st.binary(max_size=300))
@example("x" * 75 + " \n.\n--=_pbem_mixed--\n" + "é=" * 90, b"a\r\nb\n" * 57)
@example("", b"")
def test_every_part_comes_back(text, data):
    files = {"orders.txt": data, 'é "x".pbem': data}
    message = written(Draft("Hello", text, f"<p>{text}</p>", {"a@b": b"PNG" + data}, files))
    assert [part.get_content_type() for part in message.walk()] == [
        *("multipart/mixed", "multipart/alternative", "text/plain"),
        *("multipart/related", "text/html", "image/png"),
        *("text/plain", "application/octet-stream"),
    ]
    _, _, plain, _, html, board, *attached = message.walk()
    assert plain.get_content().splitlines() == (tidy(text).splitlines() or [""])
    assert html.get_content().splitlines() == tidy(f"<p>{text}</p>").splitlines()
    assert (board["Content-ID"], board.get_content()) == ("<a@b>", b"PNG" + data)
    assert {part.get_filename(): part.get_payload(decode=True) for part in attached} == files


@pytest.mark.parametrize("text", HOSTILE, ids=range(len(HOSTILE)))
def test_hostile_text_stays_text_in_a_header(text):
    message = written(Draft(text, "Hello", ""), name=text)
    shown = one_line(text, 300).replace("=?", "= ?")
    assert message.keys() == written(Draft("Hello", "Hello", "")).keys()
    assert message["Subject"] == shown
    (author,) = message["From"].addresses
    assert author.addr_spec == REFEREE
    # The newer parser puts a space between a name's encoded words, which RFC 2047 forbids.
    decoded = str(make_header(decode_header(dict(message.raw_items())["From"])))
    assert shown == author.display_name or decoded == f"{shown} <{REFEREE}>"


@pytest.mark.parametrize("where", ["recipient", "answers"])
def test_a_line_break_in_an_address_or_an_id_is_never_written(where):
    with pytest.raises(ValueError, match="cannot hold"):
        written(Draft("Hello", "Hello", ""), **{where: f"<{ALICE}>\r\nBcc: eve@club.test"})


def test_a_paragraph_keeps_its_words_whole_and_no_line_looks_like_a_quotation():
    words = ["some"] * 40 + ["https://club.test/" + "x" * 80, ">", "end"]
    text = notice("Title", [" ".join(words), "| quoted?"]).text
    assert set(words) <= set(text.split())
    assert not [line for line in text.splitlines() if line.lstrip()[:1] in tuple("|>:}#")]
