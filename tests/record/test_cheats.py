"""A dishonest referee, who rehashes and re-signs. Each cheat is caught when the docs say it is."""

import pytest

from engine.core.syntax import order_lines
from pbem.record.dealers import SecretDealer
from pbem.record.entries import BadEntry, Dice
from pbem.record.keys import public_key
from pbem.record.secret import Secret, dice_commitment
from pbem.record.sshsig import MOVES, Signature
from pbem.record.verify import check_continues
from tests.support.games import check, key_of, opened, play_on, send, started

EVERYONE = (None, "ann", "ben")


def bid(scribe, seat, mood="wary"):
    return send(scribe, seat, f"bid {scribe.table.state.hands[seat][0]} {mood}")


def caught(scribe, seat, entry, cause):
    with pytest.raises(BadEntry, match=cause) as failure:
        check(scribe, seat)
    assert failure.value.number == entry


def caught_only_at_the_end(scribe, entry, cause):
    for seat in EVERYONE:
        assert check(scribe, seat).deferred
    caught(play_on(scribe), None, entry, cause)


# At once


def test_a_changed_die():
    scribe = started(opened())
    bid(scribe, "ann")
    scribe.dealer.roll = lambda sides: SecretDealer.roll(scribe.dealer, sides) % sides + 1
    bid(scribe, "ben")
    for seat in EVERYONE:
        caught(scribe, seat, 5, "not what its actions and dice give")


def test_a_changed_die_in_space_hulk():
    scribe = opened("hulk/first-contact")
    scribe.dealer.roll = lambda sides: SecretDealer.roll(scribe.dealer, sides) % sides + 1
    caught(started(scribe), "marines", 3, "not what its actions and dice give")


def test_a_dice_key_other_than_the_one_promised():
    scribe = started(opened())
    scribe.dealer._keys_spent = 7
    scribe.dealer._promised_dice = dice_commitment(scribe.secret.dice_key(7))
    send(scribe, "ann", "roll")
    caught(scribe, None, 4, "not the one that the referee had committed to")


def test_a_broken_public_rule(monkeypatch):
    scribe = started(opened())
    bid(scribe, "ann")
    with monkeypatch.context() as patch:
        patch.setattr(scribe.game, "apply", lambda state, seat, action, chance: [chance.roll(6)])
        send(scribe, "ann", "roll")
    caught(scribe, "ben", 5, "'roll' is illegal: only a seat that has not bid")


def test_a_secret_swapped_after_its_commitment():
    scribe = started(opened())
    scribe.dealer.values[scribe.table.state.hands["ann"][0]] = 99
    caught(scribe, "ann", 3, "not the one that was committed to")
    bid(scribe, "ann")
    bid(scribe, "ben")
    caught(scribe, "ben", 5, "not the one that was committed to")


def test_ones_own_orders_played_as_other_actions():
    scribe = started(opened())
    play = scribe.table.play
    scribe.table.play = lambda seat, lines: play(seat, lines[:-1])
    send(scribe, "ann", "roll\nroll")
    caught(scribe, "ann", 4, "not what the player's orders give")


def test_a_move_file_that_should_have_been_refused_is_played_in_part():
    scribe = started(opened("hulk/first-contact"))
    play = scribe.table.play
    scribe.table.play = lambda seat, lines: play(seat, lines[:1])
    send(scribe, "marines", "M1 overwatch\nM1 unjam")
    caught(scribe, "marines", 4, "should have been refused.*no jam to clear")


def test_ones_own_sealed_choice_altered():
    scribe = started(opened())
    play, card = scribe.table.play, scribe.table.state.hands["ann"][0]
    scribe.table.play = lambda seat, lines: play(seat, order_lines(f"bid {card} wary"))
    bid(scribe, "ann", "brave")
    caught(scribe, "ann", 4, "not what the player chose")


def test_ones_own_move_file_altered():
    scribe = started(opened())
    data = scribe.prompt("ann").answer(order_lines("roll"))
    scribe.play(data + b"roll\n", Signature.make(key_of("ann"), MOVES, data))
    caught(scribe, "ann", 4, "not signed by the key of the seat 'ann'")


def test_ones_own_old_move_played_again():
    scribe = started(opened())
    data = scribe.prompt("ann").answer(order_lines("roll"))
    for _ in range(2):
        scribe.play(data, Signature.make(key_of("ann"), MOVES, data))
    caught(scribe, "ann", 5, "another game, seat or moment")


def test_a_plain_reply_for_a_seat_that_only_signs():
    scribe = started(opened())
    scribe.play(scribe.prompt("ann").answer(order_lines("roll")), None)
    caught(scribe, "ben", 4, "the seat's policy is 'signed'")


def test_a_false_result():
    scribe = started(opened())
    send(scribe, "ann", "resign")
    scribe.lines[-1] = scribe.lines[-1].replace('"winners":["ben"]', '"winners":["ann"]')
    caught(scribe, None, 5, "result that it claims")


def test_the_secrets_withheld_at_the_end():
    scribe = started(opened())
    scribe._close_if_over = lambda: None
    send(scribe, "ann", "resign")
    caught(scribe, "ben", 5, "its secrets are withheld")


# When the game ends


def test_a_stacked_shuffle():
    scribe = opened()
    scribe.dealer._mix = list.sort
    caught_only_at_the_end(started(scribe), 3, "shuffle does not follow from the game's secret")


def test_a_steered_dice_key():
    scribe, chosen = started(opened()), "77" * 32
    keys = [scribe.secret.dice_key(0), chosen, *map(scribe.secret.dice_key, range(2, 50))]
    scribe.dealer._next_dice = lambda: Dice(key=keys.pop(0), next=dice_commitment(keys[0]))
    send(scribe, "ann", "roll")
    send(scribe, "ann", "roll")
    caught_only_at_the_end(scribe, 4, "dice keys do not follow from the game's secret")


def test_a_false_decision():
    scribe = started(opened())
    scribe.dealer.decide = lambda _, handles: SecretDealer.decide(scribe.dealer, len, handles)
    bid(scribe, "ann")
    bid(scribe, "ben")
    caught_only_at_the_end(scribe, 5, "decision in it does not follow")


def test_a_forged_batch_of_the_opponents():
    scribe = started(opened())
    send(scribe, "ben", "roll", signer="referee")
    assert check(scribe, "ann").deferred["move file"] == 1
    caught(play_on(scribe), "ann", 4, "not signed by the key of the seat 'ben'")


def test_another_secret_at_the_end():
    scribe = started(opened())
    send(scribe, "ann", "resign")
    other = Secret(b"x" * 32).key.hex()
    scribe.lines[-1] = scribe.lines[-1].replace(scribe.secret.key.hex(), other)
    caught(scribe, None, 5, "not the one that the opening committed to")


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
    scribe = started(opened(), "replies")
    scribe.play(scribe.prompt("ann").answer(order_lines("resign")), None)
    assert check(scribe, "ann").summary()["vouched"] == 1


def test_a_swapped_key_verifies_and_is_counted_as_an_intervention():
    scribe = started(opened())
    scribe.seat("ann", "Ann", "signed", public_key(key_of("referee")))
    send(scribe, "ann", "resign", signer="referee")
    assert check(scribe, "ann").summary()["interventions"] == 1
