"""A referee's saves over HTTP: composing a move on one's own, and looking at any other."""

from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from pbem.record.signing.keys import write_new_key
from tests.support.club import ALICE, REFEREE, letter
from tests.support.games import opened, save_bytes, send, started
from tests.support.launch import Launcher

SAVES = Path(__file__).parents[2] / "saves"
CAROL = "carol@club.test"


@pytest.fixture
def launcher(tmp_path):
    with Launcher(tmp_path) as launcher:
        yield launcher


def draft_page(launcher, log, seat):
    launcher.path.write_bytes(save_bytes(log, seat))
    return launcher.open(launcher.path)


def draft(answer):
    assert answer["ok"], answer["notes"]
    return [(line["text"], line["unsure"]) for line in answer["frame"]["draft"]]


def groups(answer):
    return " ".join(option["group"] for option in answer["frame"]["options"])


def mailed(sender, link):
    """The mail that a mail program makes of a mailto link."""
    query = parse_qs(urlsplit(link).query)
    assert urlsplit(link).path == REFEREE
    return letter(sender, query["body"][0], query["subject"][0])


def test_the_board_follows_the_draft_through_undo_and_clear(launcher):
    page = draft_page(launcher, started(opened("hulk/first-contact")), "marines")
    empty = page.get()
    assert (empty["mode"], empty["can"]) == ("compose", ["order", "hint", "save"])
    one = page.order("M1 forward")
    assert "M1 sergeant at 6,4" in groups(one)
    two = page.order("m2 forward\r\nM2 overwatch # and wait")
    assert draft(two) == [("M1 forward", False), ("m2 forward", False), ("M2 overwatch", False)]
    for text in ("M2 flame 9,4", "dance", "M3 shoot nearest", ""):
        refused = page.order(text)
        assert (refused["ok"], refused["frame"]) == (False, two["frame"])
    assert page.do("undo")["frame"] == one["frame"]
    assert page.do("clear")["frame"] == empty | {"can": ["order", "hint", "undo", "save"]}
    assert page.do("sign")["notes"] == ["There are no orders to send yet."]
    assert page.do("undo")["frame"]["draft"], "a draft that is cleared by a slip comes back"


def test_a_turn_goes_on_past_the_dice_and_the_referee_accepts_it(club, launcher):
    page = launcher.open(club.file(club.start()[ALICE].raw, ".eml"), club.key(ALICE))
    page.order("reroll bold")
    shot = page.order("M1 shoot 14,4\nM1 forward")
    assert "M1 sergeant at 6,4 facing east, 2 AP" in groups(shot)
    assert shot["frame"]["dice"] == []
    moved = page.order("M2 forward")
    assert "M2 marine at 5,4" in groups(moved)
    assert page.get("aim?piece=M3")["options"]
    assert "in the draft all the same" in page.order("M2 unjam")["notes"][0]
    page.do("undo")
    ended = page.order("end")
    assert [unsure for _, unsure in draft(ended)] == [False, True, True, True, True]
    assert (ended["frame"]["options"], ended["frame"]["svg"]) == ([], moved["frame"]["svg"])
    assert "nothing may follow 'end'" in page.order("M3 forward")["notes"][0]
    move = page.do("sign")
    assert "\nM2 forward\nend\n-----BEGIN SSH SIGNATURE-----" in move["signed"]
    club.deliver(mailed(ALICE, move["mailto"]))
    report = club.run_by_address()[ALICE]
    assert "Your orders were played." in report.text
    assert report.save.summary()["vouched"] == 0


def test_a_seat_with_no_key_gets_a_plain_reply(club, launcher):
    club("player", "add", CAROL)
    report = club.start(marines=CAROL)[CAROL]
    page = launcher.open(club.file(report.raw, ".eml"), club.key(ALICE))
    page.order("M1 forward")
    move = page.do("sign")
    assert "SIGNATURE" not in move["signed"]
    assert ["turn open" in move["notes"][0], "plain reply" in move["notes"][1]] == [True, True]
    assert move["mailto"].partition("&body=")[0] in report.html
    club.deliver(mailed(CAROL, move["mailto"]))
    assert "Your orders were played." in club.run_by_address()[CAROL].text


def test_signing_asks_for_a_passphrase_and_names_a_wrong_key(launcher, monkeypatch):
    # The real derivation is slow on purpose.
    monkeypatch.setattr("cryptography.hazmat.primitives.serialization.ssh._DEFAULT_ROUNDS", 1)
    page = draft_page(launcher, started(opened()), "ann")
    page.order(page.do("hint")["hint"])
    assert "there is no key at" in page.do("sign")["notes"][0]
    write_new_key(launcher.folder / "no-key", "sesame")
    assert page.do("sign")["locked"]
    assert "not the passphrase" in page.do("sign", "barley")["notes"][0]
    assert "The seat 'ann' has the key SHA256:" in page.do("sign", "sesame")["notes"][0]


def test_a_draft_stays_before_a_sealed_turn_that_it_cannot_resolve(launcher):
    log = started(opened("squads/skirmish"))
    send(log, "south", "deck chaos")
    page = draft_page(launcher, log, "north")
    before = page.get()
    answer = page.order("deck eldar")
    assert draft(answer)[0][1]
    assert (answer["frame"]["svg"], answer["frame"]["facts"]) == (before["svg"], before["facts"])


def test_a_referees_own_save_is_shown_and_never_forked(club, launcher):
    club.new()
    path = club.home / "saves" / "ridge.pbem"
    before, page = path.read_bytes(), launcher.open(path)
    frame = page.get()
    assert (frame["mode"], frame["seat"], frame["can"]) == ("replay", None, ["save"])
    assert "only at that referee" in frame["notice"]
    assert not page.order("end")["ok"]
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_finished_save_is_replayed_and_a_forged_one_as_far_as_it_holds(launcher):
    path = SAVES / "spacewar-standard-finished.pbem"
    page = launcher.open(path)
    assert (page.get()["mode"], page.get()["over"]) == ("replay", True)
    assert page.get("history")["verification"]["ok"]
    assert page.get("save") == path.read_bytes()

    log = started(opened("hulk/first-contact"))
    send(log, "marines", "M1 forward")
    log.lines[-1] = log.lines[-1].replace("6,4", "7,4")
    page = draft_page(launcher, log, "genestealers")
    assert page.get()["mode"] == "replay"
    assert "fails verification: entry 4" in page.get()["notice"]
    assert not page.get("history")["verification"]["ok"]
