"""A dishonest referee, who rehashes and re-signs. Each cheat is caught when the docs say it is."""

import pytest

from engine.core.syntax import order_lines
from pbem.record.dealers import SecretDealer
from pbem.record.entries import BadEntry, Dice
from pbem.record.secret import Secret, dice_commitment
from pbem.record.signing.keys import public_key
from pbem.record.signing.sshsig import MOVES, Signature
from pbem.record.verify import check_continues
from tests.support.games import check, key_of, opened, play_on, send, started

EVERYONE = (None, "ann", "ben")


def bid(log, seat, mood="wary"):
    return send(log, seat, f"bid {log.table.state.hands[seat][0]} {mood}")


def caught(log, seat, entry, cause):
    with pytest.raises(BadEntry, match=cause) as failure:
        check(log, seat)
    assert failure.value.number == entry


def caught_only_at_the_end(log, entry, cause):
    for seat in EVERYONE:
        assert check(log, seat).deferred
    caught(play_on(log), None, entry, cause)


# At once


def test_a_changed_die():
    log = started(opened())
    bid(log, "ann")
    log.dealer.roll = lambda sides: SecretDealer.roll(log.dealer, sides) % sides + 1
    bid(log, "ben")
    for seat in EVERYONE:
        caught(log, seat, 5, "not what its actions and dice give")


def test_a_changed_die_in_space_hulk():
    log = opened("hulk/first-contact")
    log.dealer.roll = lambda sides: SecretDealer.roll(log.dealer, sides) % sides + 1
    caught(started(log), "marines", 3, "not what its actions and dice give")


def test_a_dice_key_other_than_the_one_promised():
    log = started(opened())
    log.dealer._keys_spent = 7
    log.dealer._promised_dice = dice_commitment(log.secret.dice_key(7))
    send(log, "ann", "roll")
    caught(log, None, 4, "not the one that the referee had committed to")


def test_a_broken_public_rule(monkeypatch):
    log = started(opened())
    bid(log, "ann")
    with monkeypatch.context() as patch:
        patch.setattr(log.game, "apply", lambda state, seat, action, chance: [chance.roll(6)])
        send(log, "ann", "roll")
    caught(log, "ben", 5, "'roll' is illegal: only a seat that has not bid")


def test_a_secret_swapped_after_its_commitment():
    log = started(opened())
    log.dealer.values[log.table.state.hands["ann"][0]] = 99
    caught(log, "ann", 3, "not the one that was committed to")
    bid(log, "ann")
    bid(log, "ben")
    caught(log, "ben", 5, "not the one that was committed to")


def misread(log, change):
    """The referee plays other orders than those of the file that it logs."""
    log.table.as_meant = lambda seat, lines, meter=None: change(lines)


def test_ones_own_orders_played_as_other_actions():
    log = started(opened())
    misread(log, lambda lines: lines[:-1])
    send(log, "ann", "roll\nroll")
    caught(log, "ann", 4, "not what the player's orders give")


def test_a_move_file_that_should_have_been_refused_is_played_in_part():
    log = started(opened("hulk/first-contact"))
    misread(log, lambda lines: lines[:1])
    send(log, "marines", "M1 overwatch\nM1 unjam")
    caught(log, "marines", 4, "should have been refused.*no jam to clear")


def test_ones_own_sealed_choice_altered():
    log = started(opened())
    card = log.table.state.hands["ann"][0]
    misread(log, lambda lines: order_lines(f"bid {card} wary"))
    bid(log, "ann", "brave")
    caught(log, "ann", 4, "not what the player chose")


def test_ones_own_move_file_altered():
    log = started(opened())
    data = log.prompt("ann").answer(order_lines("roll"))
    log.play(data + b"roll\n", Signature.make(key_of("ann"), MOVES, data))
    caught(log, "ann", 4, "not signed by the key of the seat 'ann'")


def test_ones_own_old_move_played_again():
    log = started(opened())
    data = log.prompt("ann").answer(order_lines("roll"))
    for _ in range(2):
        log.play(data, Signature.make(key_of("ann"), MOVES, data))
    caught(log, "ann", 5, "another game, seat or moment")


def test_a_plain_reply_for_a_seat_that_only_signs():
    log = started(opened())
    log.play(log.prompt("ann").answer(order_lines("roll")), None)
    caught(log, "ben", 4, "the seat's policy is 'signed'")


def test_a_false_result():
    log = started(opened())
    send(log, "ann", "resign")
    log.lines[-1] = log.lines[-1].replace('"winners":["ben"]', '"winners":["ann"]')
    caught(log, None, 5, "result that it claims")


def test_the_secrets_withheld_at_the_end():
    log = started(opened())
    log._close_if_over = lambda: None
    send(log, "ann", "resign")
    caught(log, "ben", 5, "its secrets are withheld")


# When the game ends


def test_a_stacked_shuffle():
    log = opened()
    log.dealer._mix = list.sort
    caught_only_at_the_end(started(log), 3, "shuffle does not follow from the game's secret")


def test_a_steered_dice_key():
    log, chosen = started(opened()), "77" * 32
    keys = [log.secret.dice_key(0), chosen, *map(log.secret.dice_key, range(2, 50))]
    log.dealer._next_dice = lambda: Dice(key=keys.pop(0), next=dice_commitment(keys[0]))
    send(log, "ann", "roll")
    send(log, "ann", "roll")
    caught_only_at_the_end(log, 4, "dice keys do not follow from the game's secret")


def test_a_false_decision():
    log = started(opened())
    log.dealer.decide = lambda _, handles: SecretDealer.decide(log.dealer, len, handles)
    bid(log, "ann")
    bid(log, "ben")
    caught_only_at_the_end(log, 5, "decision in it does not follow")


def test_a_forged_batch_of_the_opponents():
    log = started(opened())
    send(log, "ben", "roll", signer="referee")
    assert check(log, "ann").deferred["move file"] == 1
    caught(play_on(log), "ann", 4, "not signed by the key of the seat 'ben'")


def test_another_secret_at_the_end():
    log = started(opened())
    send(log, "ann", "resign")
    other = Secret(b"x" * 32).key.hex()
    log.lines[-1] = log.lines[-1].replace(log.secret.key.hex(), other)
    caught(log, None, 5, "not the one that the opening committed to")


# Only against an older save


def test_a_truncated_history():
    older = check(play_on(started(opened()), batches=3), "ann")
    cut = check(play_on(started(opened()), batches=2), "ann")
    with pytest.raises(BadEntry, match=r"entry 6: .*history was cut"):
        check_continues(older, cut)
    check_continues(cut, older)


def test_a_wholly_rewritten_history():
    older = check(play_on(started(opened(), "replies"), batches=2), "ann")
    rewritten = started(opened(), "replies")
    for _ in range(4):
        rewritten.play(rewritten.prompt("ben").answer(order_lines("roll")), None)
    with pytest.raises(BadEntry, match=r"entry 4: .*history was rewritten"):
        check_continues(older, check(rewritten, "ann"))


# Never, but in plain sight


def test_a_forged_plain_reply_verifies_and_is_counted_as_vouched_for():
    log = started(opened(), "replies")
    log.play(log.prompt("ann").answer(order_lines("resign")), None)
    assert check(log, "ann").summary()["vouched"] == 1


def test_a_swapped_key_verifies_and_is_counted_as_an_intervention():
    log = started(opened())
    log.seat("ann", "Ann", "signed", public_key(key_of("referee")))
    send(log, "ann", "resign", signer="referee")
    assert check(log, "ann").summary()["interventions"] == 1
