"""Games that a referee holds: a move composed for the mail, and live play."""

import re
from urllib.parse import unquote

import pytest
from cryptography.hazmat.primitives import serialization as keys
from playwright.sync_api import expect

from pbem.player.draft import Sending
from pbem.player.opening import open_save
from pbem.record.signing.keys import read_private_key
from tests.support.club import ALICE, BOB, REFEREE, letter
from tests.support.hosting import WEB, serving
from tests.support.town import Town


def lock(path, passphrase):
    quickly = keys.PrivateFormat.OpenSSH.encryption_builder().kdf_rounds(1).build(passphrase)
    key = read_private_key(path)
    path.write_bytes(key.private_bytes(keys.Encoding.PEM, keys.PrivateFormat.OpenSSH, quickly))


def test_the_referee_takes_a_move_that_was_composed_and_signed(club, held, launch, visit):
    report = club.file(club.start()[ALICE].raw, ".eml")
    lock(club.key(ALICE), b"sesame")
    board = visit(launch(open_save(report, Sending(club.key(ALICE), True, ""), held)))
    board.select("M1")
    board.aim_at("8,4")
    board.button("Undo").click()
    expect(board.spot("M1")).to_have_attribute("data-square", "5,4")
    board.aim_at("7,4")
    board.aim_at("14,4")
    board.end_turn()
    expect(board("#draft-lines code")).to_have_text(["M1 goto 7,4", "M1 shoot 14,4", "end"])
    expect(board("#draft-lines .unsure code")).to_have_text(["M1 shoot 14,4", "end"])

    board.button("Sign").click()
    for passphrase, complaints in (("barley", 0), ("sesame", 1)):
        expect(board("dialog[open] [role=alert]")).to_have_count(complaints)
        board.page.get_by_label("Passphrase").fill(passphrase)
        board.page.keyboard.press("Enter")
    mailto = board.page.get_by_role("link", name="Open in the mail program").get_attribute("href")
    assert unquote(mailto).startswith(f"mailto:{REFEREE}?")

    club.deliver(letter(ALICE, move_txt=board.download("Download").path().read_bytes()))
    answers = club.run_by_address()
    assert "Your move" in answers[BOB].subject
    assert answers[BOB].save.match.table.state.pieces["M1"].square == (7, 4)
    assert answers[BOB].save.summary()["vouched"] == 0


@pytest.fixture
def town(tmp_path):
    town = Town(tmp_path, WEB)
    town.add("ann", "ben")
    town.start()
    return town


def test_two_browsers_play_live_until_a_link_is_revoked(town, held, visit):
    site = held.enter_context(serving(town))
    links = [site.open(town.report(name)) for name in ("ann", "ben")]
    first, second = (f"http://127.0.0.1:{site.port}/pbem/{x.path}#{x.secret}" for x in links)
    ann, ben = visit(first), visit(second, phone=True)
    expect(ben.page).to_have_title(re.compile("^Waiting for ann"))
    ann.select("M1")
    ann.aim_at("8,4")
    expect(ben.spot("M1")).to_have_attribute("data-square", "8,4")

    ben.page.context.set_offline(True)
    expect(ben("#offline")).to_contain_text("cannot be reached")
    ann.end_turn()
    ben.page.context.set_offline(False)
    expect(ben.page).to_have_title(re.compile("^● Your move"))
    expect(ben("#offline")).to_be_hidden()
    ben.end_turn()
    expect(ann("#headline")).to_have_text("Your move")
    expect(ann("#facts h2")).to_contain_text("turn 2")

    town.club("game", "revoke", "ridge")
    for board in (ann, ben):
        expect(board("#screen")).to_contain_text("opens nothing now")
        expect(board("#stage svg")).to_have_count(0)
        # Chromium logs a request that fails, however well the page takes it.
        board.errors[:] = [e for e in board.errors if not re.search("403|DISCONNECTED", e)]
