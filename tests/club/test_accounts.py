"""Changing a key or an address."""

import pytest

from tests.support.club import pbem


@pytest.fixture
def new_key(keyed, tmp_path):
    keyed.start()
    pbem("keygen", "-o", tmp_path / "spare.key")
    return (tmp_path / "spare.key.pub").read_text()


def moves_with(town, signer):
    move = town.club.signed(town.report("ann"), "end", signer)
    return "ben" in town.write("ann", "", move_txt=move)


def test_the_old_key_can_name_a_new_one_at_once(keyed, new_key):
    keyed.write("ann", keyed.sign("ann", f"key {new_key}"))
    assert not moves_with(keyed, "ann@")
    assert moves_with(keyed, "spare@")
    assert "The seat marines is now held by ann" in keyed.report("ben").prose


def test_a_lost_key_is_replaced_only_after_notice_and_a_wait(keyed, new_key):
    mails = keyed.ask("ann", f"key {new_key}")
    assert "reports a lost key" in mails["ben"][0].prose
    assert "key cancel" in mails["ann"][0].prose
    keyed.wait(days=2)
    assert not moves_with(keyed, "spare@")
    keyed.wait(days=1, minutes=1)
    assert moves_with(keyed, "spare@")
    assert keyed.report("ben").save.summary()["interventions"] == 2


def test_the_owner_can_cancel_a_recovery(keyed, new_key):
    keyed.ask("ann", "key none")
    keyed.write("ann", keyed.sign("ann", "key cancel"))
    assert keyed.wait(days=4) == {}
    assert moves_with(keyed, "ann@")


def test_a_new_address_must_be_confirmed_there_and_reissues_the_prompt(town):
    old = town.start()["ann"][0]
    town.ask("ann", "address anna@town.test")
    town.reply("ann", "confirm")
    question = town.inboxes["anna"][0]
    assert town.reply("anna", "resign") == {}
    mails = town.reply("anna", "confirm", question)
    assert mails["ann"][0].subject == "Your address has changed"
    assert "older report" in town.reply("anna", "end", old)["anna"][0].prose
    assert "ben" in town.play("anna", "end")


def test_only_the_key_moves_its_owner_and_a_new_key_cancels_the_move(keyed, tmp_path):
    assert "must be signed" in keyed.answer("ann", "address thief@town.test")
    keyed.write("ann", keyed.sign("ann", "address thief@town.test"))
    pbem("keygen", "-o", tmp_path / "spare.key")
    keyed.write("ann", keyed.sign("ann", f"key {(tmp_path / 'spare.key.pub').read_text()}"))
    assert keyed.reply("thief", "confirm") == {}
