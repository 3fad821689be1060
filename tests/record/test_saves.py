"""The four kinds of save, and what happens to one that has been tampered with."""

import json
import re
from collections import Counter

import pytest

from pbem.errors import Problem
from pbem.record.entries import Acceptance, BadEntry
from pbem.record.save import Save, referee_save
from pbem.record.secret import Stream
from pbem.record.signing.keys import public_key
from pbem.record.signing.sshsig import COMMANDS, Signature
from pbem.record.verify import verify
from tests.support.games import REFEREE, check, key_of, opened, play_on, save_bytes, send, started


@pytest.fixture(scope="module")
def midgame():
    return play_on(started(opened()), batches=4)


@pytest.fixture(params=["mid-game", "finished"])
def lines(request, midgame):
    """A save's lines, and the number of its entries. Entry N is `lines[N + 1]`."""
    log = midgame if request.param == "mid-game" else play_on(started(opened()))
    return save_bytes(log, "ann").decode().splitlines(), len(log.entries)


def blamed(lines):
    with pytest.raises(BadEntry) as caught:
        verify(Save.parse("\n".join(lines).encode()))
    return caught.value.number


def test_each_kind_of_save_defers_what_its_holder_cannot_know(midgame):
    public, seat = check(midgame), check(midgame, "ann")
    referees = verify(Save.parse(referee_save(midgame).signed(REFEREE)))
    assert public.deferred["move file"] == 4
    assert 0 < seat.deferred["move file"] < 4
    assert public.deferred["shuffle"] == seat.deferred["shuffle"] == 1
    assert (public.prompt, seat.prompt) == (None, midgame.prompt("ann"))
    assert referees.deferred == check(play_on(started(opened()))).deferred == Counter()


def test_a_change_to_any_field_of_any_entry_is_blamed_on_that_entry(lines):
    lines, entries = lines
    for number in range(entries):
        fields = json.loads(lines[number + 1])
        for key, value in fields.items():
            hexadecimal = isinstance(value, str) and re.fullmatch("[0-9a-f]{64}", value)
            changed = {**fields, key: "f" * 64 if hexadecimal else value * 2 if key == "id" else 99}
            text = json.dumps(changed, separators=(",", ":"))
            assert blamed([*lines[: number + 1], text, *lines[number + 2 :]]) == number, key


def test_a_dropped_added_or_reordered_entry_is_named(lines):
    lines, entries = lines
    for number in range(entries):
        before, entry, after = lines[: number + 1], lines[number + 1], lines[number + 2 :]
        assert blamed([*before, *after]) == number
        assert blamed([*before, entry, entry, *after]) == number + 1
        if number + 1 < entries:
            assert blamed([*before, after[0], entry, *after[1:]]) == number


def test_no_line_of_a_save_can_be_dropped_or_have_a_digit_changed(lines):
    lines, _ = lines
    for index, line in enumerate(lines):
        spot = max(line.rstrip('="}').rfind(digit, 0, -4) for digit in "12345678")
        changed = line[:spot] + "9" + line[spot + 1 :]
        for replacement in ([], [changed]):
            with pytest.raises(Problem):
                verify(
                    Save.parse("\n".join(lines[:index] + replacement + lines[index + 1 :]).encode())
                )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_save_verifies_after_a_windows_editor(midgame, encoding):
    text = save_bytes(midgame, "ann").decode().replace("\n", " \r\n") + "\r\n"
    assert verify(Save.parse(text.encode(encoding))).summary() == check(midgame, "ann").summary()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"save","format":2', '"save","format":3', "format 3.*upgrade pbem"),
        ('{"n":1,', '{"n":1,"n":1,', "entry 1.*given twice"),
        ('{"n":1,', '{"n":1.0,', "entry 1.*not a whole number"),
    ],
)
def test_what_cannot_be_read_one_way_only_is_refused(midgame, old, new, cause):
    with pytest.raises(Problem, match=cause):
        verify(Save.parse(save_bytes(midgame).replace(old.encode(), new.encode())))


def test_dice_are_even():
    stream = Stream("ab" * 32, [])
    counts = Counter(stream.below(6) for _ in range(12_000))
    chi_squared = sum((counts[face] - 2000) ** 2 / 2000 for face in range(6))
    assert chi_squared < 20.5  # The 0.1% point for five degrees of freedom.


def test_dice_do_not_depend_on_how_the_orders_were_written():
    rolls = "roll\n" * 10
    plain = send(started(opened()), "ann", rolls)
    assert send(started(opened()), "ben", rolls.upper()).events == [
        event.replace("ann", "ben") for event in plain.events
    ]


def accepted(nonce, quoting=None):
    log = opened()
    text = f"accept {quoting or log.hashes[0]}\nnonce: {nonce}\n"
    signature = Signature.make(key_of("ann"), COMMANDS, text.encode()).encode()
    acceptance = Acceptance(text=text, signature=signature)
    log.seat("ann", "Ann", "signed", public_key(key_of("ann")), acceptance)
    log.seat("ben", "Ben", "signed", public_key(key_of("ben")))
    log.start()
    return log


def test_a_players_nonce_changes_both_dice_and_shuffles():
    one, other = accepted("heads"), accepted("tails")
    assert one.dealer.values != other.dealer.values
    assert send(one, "ann", "roll\n" * 10).events != send(other, "ann", "roll\n" * 10).events
    assert check(one, "ben").match.dealer.nonces == ["heads"]


def test_an_acceptance_of_another_opening_is_no_acceptance():
    with pytest.raises(Problem, match="does not quote this game's opening"):
        accepted("heads", quoting="0" * 64)
