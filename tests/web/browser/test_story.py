"""The page tells the game in its own words."""

import threading

from playwright.sync_api import expect

from pbem.player.draft import Sending
from pbem.player.game import is_resumable
from pbem.record.save import Save
from pbem.record.verify import verify
from pbem.web.launch import Launch
from pbem.web.server import listen


def test_a_newcomer_chooses_the_tutorial_and_is_led_by_taps(held, visit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    launched = Launch.choosing(Sending(tmp_path, False, ""), held, held.enter_context(listen(0)))
    thread = threading.Thread(target=launched.run)
    thread.start()
    held.callback(thread.join)
    held.callback(setattr, launched.server, "should_exit", True)

    board = visit(launched.url, phone=True)
    expect(board.page.get_by_label("Scenario")).to_have_value("hulk/shakedown")
    board.press(board.button("Start"))
    for words in ("The tug Small Mercy", "wreck machine 5,10", "command point", "Choose M1"):
        expect(board("#lesson")).to_contain_text(words)
    expect(board("#facts")).not_to_contain_text("Write one order")
    board.select("M1")
    ringed = board('.taught[data-square="4,5"]')
    with board.ordering():
        ringed.tap()
        board.page.wait_for_timeout(200)
        ringed.tap()
    expect(board("#lesson")).to_contain_text("Shooting.")
    expect(board('.taught[data-id="G1"]')).to_be_in_viewport()
    board.page.go_back()
    expect(board(".saved")).to_contain_text("Shakedown · In progress")


def test_the_log_keeps_the_game_and_back_closes_a_replay(table, launch, visit):
    screen = table(solo=0)
    for orders in ("M1 move 6,4", "end", "end"):
        screen.order(orders)
    board = visit(launch(screen))
    board.type("M2 overwatch")
    for words in ("M2 goes on overwatch.", "M1 moves to 6,4."):
        expect(board("#log")).to_contain_text(words)
    board.button("Enemy's last turn").click()
    expect(board("#log .enemy .who")).to_be_in_viewport()

    board.button("Watch it again").click()
    expect(board(".replay-label")).to_contain_text("genestealers")
    board.page.go_back()
    expect(board.spot("M2")).to_be_visible()

    board.button("Download the save").click()
    expect(board("dialog[open]")).to_contain_text("holds every secret")
    assert is_resumable(verify(Save.parse(board.download("Download").path().read_bytes())))


def test_one_seats_log_is_gone_when_the_screen_is_handed_over(table, launch, visit):
    screen = table()
    screen.sit("marines")
    screen.order("end")
    screen.sit("genestealers")
    board = visit(launch(screen))
    expect(board("#log")).to_contain_text("B1 (holds")
    board.end_turn()
    assert "(holds" not in board.page.content()
    board.button("Show the board to marines").click()
    expect(board("#log")).to_contain_text("New on the scanner: B1")
    assert "(holds" not in board.page.content()


def test_a_card_table_on_a_phone_has_its_own_help_fits_and_tells_the_result(table, launch, visit):
    screen = table("squads/skirmish", solo=0)
    for orders in ("deck eldar", "advance", "resign"):
        screen.order(orders)
    board = visit(launch(screen), phone=True)
    expect(board("#headline")).to_contain_text("(south) wins")
    assert board("#headline").evaluate("(node) => node.scrollWidth <= node.clientWidth")
    expect(board("#headline")).to_be_in_viewport(ratio=1)
    expect(board("#stage svg")).not_to_be_in_viewport(ratio=0.99)
    board.press(board.button("Fit"))
    expect(board("#stage svg")).to_be_in_viewport(ratio=0.99)

    board.press(board.button("Help"))
    expect(board("#help")).to_contain_text("Close combat")
    assert "overwatch" not in board("#help").inner_text().lower()
    board.page.keyboard.press("Escape")
    board.press(board.button("Replay"))
    expect(board(".replay-ending")).to_contain_text("(south) wins")
    expect(board(".replay-stage")).to_contain_text("South's hand")
