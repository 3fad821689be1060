"""Cheats that go through a save's wording and its private lines, not through its rules."""

import pytest

from pbem.errors import Problem
from pbem.record.entries import Acceptance, BadEntry
from pbem.record.save import Save, player_save
from pbem.record.signing.keys import public_key
from pbem.record.signing.sshsig import COMMANDS, Signature
from pbem.record.verify import verify
from tests.properties.forgery import resigned
from tests.support.games import REFEREE, check, key_of, opened, save_bytes, send, started


def verify_forged(save):
    return verify(Save.parse(save.signed(REFEREE)))


def test_a_prompt_code_cannot_slip_orders_into_the_file_that_a_player_signs():
    save = player_save(started(opened("hulk/first-contact")), "marines")
    save.private[-1] = save.private[-1].model_copy(update={"code": "abc\nM5 turn left"})
    with pytest.raises(Problem, match=r"malformed: prompt\.code"):
        verify_forged(save)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (b'"id":"test"', rb'"id":"test\nresign"'),
        (b'"name":"Ann"', rb'"name":"Ann\nSeat ben: Ben"'),
        (b'"name":"Ann"', b'"name":"Ann, SHA256:%s"' % (b"A" * 43)),
    ],
)
def test_a_name_cannot_pass_for_an_order_or_a_fingerprint(true, false):
    data = save_bytes(started(opened())).replace(true, false)
    with pytest.raises(BadEntry, match="malformed"):
        verify(Save.parse(resigned(data)))


def test_a_seats_save_cannot_dodge_the_check_of_its_orders_by_naming_no_seat():
    log = started(opened())
    send(log, "ann", "roll", signer="ben")
    save = player_save(log, "ann")
    save.heading = save.heading.model_copy(update={"seat": None})
    with pytest.raises(Problem, match="whose save this is"):
        verify_forged(save)


def test_a_public_save_cannot_pass_for_the_referees():
    save = player_save(started(opened()), None)
    save.heading = save.heading.model_copy(update={"kind": "referee"})
    with pytest.raises(Problem, match="holds the game's secret"):
        verify_forged(save)


@pytest.mark.parametrize(
    "deal", [lambda cards: ["x"] * len(cards), lambda cards: [cards[0]] * len(cards)]
)
def test_a_shuffle_cannot_deal_what_was_not_in_the_pack(deal):
    log = opened()

    def mix(values):
        values[:] = deal(values)

    log.dealer._mix = mix
    with pytest.raises(BadEntry, match="not among the things shuffled"):
        check(started(log), "ann")


def test_the_order_and_number_of_seatings_give_the_referee_no_choice_of_dice():
    def deal(*seats):
        log = opened()
        for seat in seats:
            text, key = f"accept {log.hashes[0]}\nnonce: {seat}\n", key_of(seat)
            signature = Signature.make(key, COMMANDS, text.encode()).encode()
            accepted = Acceptance(text=text, signature=signature)
            log.seat(seat, seat, "signed", public_key(key), accepted)
        log.start()
        return log.dealer.values, [log.dealer.roll(6) for _ in range(20)]

    assert deal("ann", "ben") == deal("ben", "ann") == deal("ann", "ann", "ben")
