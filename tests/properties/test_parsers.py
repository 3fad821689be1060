"""The four parsers: what is written reads back, and bad input raises only the documented error."""

import base64
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.syntax import order_lines
from pbem.errors import Problem
from pbem.record.save import Save
from pbem.record.signing.keys import PrivateKey, public_key
from pbem.record.signing.movefile import MoveFile, Prompt
from pbem.record.signing.sshsig import HEADS, MOVES, Signature, signed_by
from pbem.record.verify import verify
from tests.properties import parsers
from tests.properties.forgery import honest_saves, mutated, resigned
from tests.support.club import pbem
from tests.support.games import REFEREE

ODD = {"if", "unless", "not", "dead", "0,0", "9999,1", "G99999", "to", "\n", "#", "\u00b2", "-"}


@cache
def orders(scenario):
    """The start of a real order, and then any of the game's words."""
    real = [example[1:].decode().split() for example in parsers.order_examples(scenario)]
    starts = sorted({" ".join(order[:length]) for order in real for length in (0, 1, 2)})
    rest = st.lists(st.sampled_from(sorted(ODD.union(*real))), max_size=4).map(" ".join)
    return st.builds("{} {}".format, st.sampled_from(starts), rest)


every_game = pytest.mark.parametrize("scenario", parsers.scenarios())
hulk_orders = st.deferred(lambda: orders("hulk/black-box"))
words = st.text("abcdefghijklmnopqrstuvwxyz0123456789-", min_size=1, max_size=30)
keys = st.binary(min_size=32, max_size=32).map(PrivateKey.from_private_bytes)
saves = st.integers(0, len(honest_saves()) - 1).map(lambda index: honest_saves()[index])
encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
line_ends = st.sampled_from(["\n", "\r\n", " \n", "\n\n"])


@st.composite
def spliced(draw, examples):
    data = draw(examples)
    start = draw(st.integers(0, len(data)))
    return data[:start] + draw(st.binary(max_size=8)) + data[start + draw(st.integers(0, 8)) :]


@every_game
@settings(max_examples=60)
@given(st.binary(min_size=1, max_size=1), st.data())
def test_any_orders_are_played_or_refused(scenario, position, data):
    parsers.check_orders(scenario, position + data.draw(orders(scenario) | st.text()).encode())


@every_game
@settings(max_examples=15)
@given(st.data(), st.sampled_from([str.upper, str.lower, str.title]), st.sampled_from(" \t\xa0"))
def test_a_legal_action_reads_back_in_any_case_and_spacing(scenario, data, case, space):
    positions = parsers.positions(scenario)
    table, seat = positions[data.draw(st.integers(0, len(positions) - 1))]
    text = table.game.spell(data.draw(st.sampled_from(table.game.actions(table.view(seat)))))
    typed = space + case(text).replace(" ", space * 2) + " # because"
    played, plain = (table.preview(seat, order_lines(each)) for each in (typed, text))
    assert (played.actions, played.events) == (plain.actions, plain.events)


@given(st.builds(Prompt, words, words, words, words), st.lists(hulk_orders), encodings, line_ends)
@settings(max_examples=50)
def test_a_move_file_reads_back_however_it_was_saved(prompt, texts, encoding, end):
    lines = order_lines("\n".join(texts))
    file = MoveFile.parse(prompt.answer(lines).decode().replace("\n", end).encode(encoding))
    assert file.prompt == prompt
    assert [line.text for line in file.orders] == [line.text for line in lines]


@given(st.binary() | spliced(st.sampled_from(parsers.move_file_examples())))
def test_any_bytes_are_a_move_file_or_a_problem(data):
    parsers.check_move_file(data)


@settings(max_examples=50)
@given(keys, st.binary())
def test_a_signature_reads_back_and_covers_one_message_for_one_purpose(key, message):
    signature = Signature.make(key, MOVES, message)
    text = "\r\n".join(signature.armour().splitlines()[1:-1])
    assert Signature.parse(text) == signature
    assert signed_by(public_key(key), MOVES, message, text)
    assert not signed_by(public_key(key), MOVES, message + b"\n", text)
    assert not signed_by(public_key(key), HEADS, message, text)
    assert not signed_by(public_key(REFEREE), MOVES, message, text)


signatures = st.sampled_from(parsers.signature_examples())


@given(spliced(signatures) | spliced(signatures.map(base64.b64decode)).map(base64.b64encode))
def test_any_bytes_are_a_signature_or_a_problem(data):
    parsers.check_signature(data)


@settings(max_examples=30)
@given(saves, encodings, line_ends)
def test_a_save_reads_back_however_it_was_saved(data, encoding, end):
    save = Save.parse(data.decode().replace("\n", end).encode(encoding))
    assert verify(save).save.signed(REFEREE) == data


@given(st.binary() | spliced(saves))
def test_any_bytes_are_a_save_or_a_problem(data):
    parsers.check_save(data)


@settings(max_examples=300)
@given(saves, st.integers(0, 2**32))
def test_a_save_that_its_referee_changed_and_signed_again_holds_or_is_a_problem(data, seed):
    parsers.check_save(mutated(data, Random(seed)))


@pytest.mark.parametrize("index", range(len(honest_saves())))
def test_signing_an_honest_save_again_changes_nothing(index):
    assert resigned(honest_saves()[index]) == honest_saves()[index]


def test_a_forged_save_that_verifies_can_be_shown_and_replayed(tmp_path):
    generator, path, shown = Random(0), tmp_path / "forged.pbem", 0
    while shown < 25:
        honest = generator.choice(honest_saves())
        try:
            data = resigned(mutated(honest, generator))
            checked = verify(Save.parse(data))
        except Problem:
            continue
        if data != honest:
            path.write_bytes(data)
            for command in ("verify", "show", "replay"):
                assert "\x1b" not in pbem(command, path).output
            pbem("options", path, code=0 if checked.prompt or checked.match.closing else 1)
            shown += 1
