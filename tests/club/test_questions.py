"""`hint`, `options` and `history`, by mail."""

import io
import json
import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from PIL import Image

from pbem.catalog.scenarios import load_scenario
from pbem.cli.operator.operating import open_store
from pbem.processor import notify
from pbem.reports.pieces import Pieces
from tests.support.club import letter, pbem
from tests.support.town import address


@pytest.fixture
def game(town):
    town.start("--deadline", "2d")
    return town


def ask(town, name, text, mail=None):
    """The one mail that comes back."""
    ((to, (answer,)),) = town.reply(name, text, mail or town.report(name)).items()
    assert to == name
    return answer


def links(mail):
    """By its text: the subject and the body of the reply that each opens."""
    found = re.findall(r'<a [^>]*href="(mailto:[^"]+)">(.*?)</a>', mail.html)
    queries = {text: parse_qs(urlsplit(unescape(url)).query) for url, text in found}
    return {text: (query["subject"][0], query["body"][0]) for text, query in queries.items()}


def tap(town, name, mail, text):
    subject, body = links(mail)[text]
    return town.write(name, body, subject)


def actions(town):
    return json.loads(town.club.log()[-1]).get("actions")


def tag(mail):
    return mail.subject[mail.subject.index("[") :]


def test_the_link_in_a_hint_plays_a_whole_turn(game):
    hint = ask(game, "ann", "hint")
    assert tag(hint) == tag(game.report("ann"))
    mails = tap(game, "ann", hint, "Edit and send this turn")
    assert mails["ben"][0].subject.startswith("Your move")


@pytest.mark.parametrize("margin", ["", "> "])
@pytest.mark.parametrize("on_top", [True, False])
def test_the_lines_of_a_hint_can_be_copied_beside_its_quotation(game, margin, on_top):
    hint = ask(game, "ann", "Hint?")
    turn = links(hint)["Edit and send this turn"][1].splitlines()
    copied = "".join(f"  {line}\n" for line in turn)
    assert copied in hint.text
    quoted = "On Friday, referee@club.test wrote:\n" + re.sub("(?m)^(?=.)", margin, hint.text)
    body = f"{copied}\n{quoted}" if on_top else f"{quoted}\n{copied}"
    (answer,) = game.write("ann", body, f"Re: {hint.subject}")["ann"]
    assert re.findall(r"\[read \d+] (.*)", answer.text) == turn
    assert actions(game)[-1] == "end"


@pytest.mark.parametrize("question", ["hint", "options", "options M2", "history"])
def test_a_reply_to_an_answer_plays_its_own_orders_and_none_of_ours(game, question):
    before = game.club.log()
    answer = ask(game, "ann", question)
    assert not re.search(r"(?m)^\s*[|>:}#]", answer.text)
    game.reply("ann", "Thanks!", answer)
    assert game.club.log() == before
    game.reply("ann", "M2 overwatch", answer)
    assert actions(game) == ["M2 overwatch"]


@pytest.mark.parametrize(
    "scenario",
    ["crusade/retreat", "squads/skirmish", "armada/sector", "spacewar/attack", "spacewar/doubles"],
)
def test_every_game_answers_all_three_in_one_mail_that_can_be_replied_to(town, scenario):
    town.start(scenario=scenario, seats=load_scenario(scenario).seats)
    for _ in range(3):
        name = next(n for n in ("ann", "ben") if town.report(n).subject.startswith("Your move"))
        listed = [text for text in links(ask(town, name, "options")) if text.startswith("options")]
        answer = ask(town, name, "\n".join(["hint", "history", *listed[:1]]))
        assert "Nothing called" not in answer.text
        assert "history.gif" in answer.files
        turn = links(answer)["Edit and send this turn"][1]
        assert "Your orders were played" in town.reply(name, turn, answer)[name][0].text


def test_a_seat_that_signs_gets_its_hint_as_an_orders_file(keyed):
    keyed.start()
    hint, club = ask(keyed, "ann", "hint"), keyed.club
    assert not links(hint)
    save = next(data for name, data in hint.files.items() if name.endswith(".pbem"))
    files = club.file(save, ".pbem"), club.file(hint.files["orders.txt"])
    pbem("move", *files, "--key", club.key(address("ann")), "-o", club.folder / "move.txt")
    mails = keyed.write("ann", "", move_txt=(club.folder / "move.txt").read_bytes())
    assert mails["ben"][0].subject.startswith("Your move")


def test_a_waiting_seat_is_told_that_there_is_no_turn_to_suggest(game):
    assert "It is not your move" in ask(game, "ben", "hint").prose


@pytest.mark.parametrize("name", ["M1", "m1", "sergeant", "for the Sarge?", "5,4", "ridge M1"])
def test_options_of_a_piece_are_all_that_it_can_do_with_destinations(game, name):
    offered = links(ask(game, "ann", f"options {name}"))
    legal = re.findall(
        r"(?m)^# (M1 .*?)(?:  #.*)?$", game.report("ann").files["orders.txt"].decode()
    )
    assert legal
    assert set(legal) < set(offered)
    assert all(order.startswith("M1 ") for order in offered)
    assert any(" goto " in order for order in set(offered) - set(legal))


def test_an_option_of_two_orders_is_shown_on_one_line_that_can_be_copied(game):
    game.play("ann", "M1 move 6,4")
    answer = ask(game, "ann", "options M1")
    (line,) = re.findall(r"M1 .*; M1 open 8,6", answer.text)
    game.reply("ann", line, answer)
    assert actions(game)[-1] == "M1 open 8,6"


def test_a_card_is_found_by_its_name(town):
    town.start(scenario="spacewar/attack", seats=load_scenario("spacewar/attack").seats)
    for _ in range(2):
        name = next(n for n in ("ann", "ben") if town.report(n).subject.startswith("Your move"))
        town.play(name, "auto")
    name = next(n for n in ("ann", "ben") if town.report(n).subject.startswith("Your move"))
    save = town.report(name).save
    actor = Pieces(save.match.game, save.match.table.view(save.seat)).actors[0]
    by_name = links(ask(town, name, f"options {actor.name}"))
    assert by_name == links(ask(town, name, f"options {actor.id}"))
    assert any(actor.id in order for order in by_name)


@pytest.mark.parametrize("name", ["M9", "librarian", "overwatch marines"])
def test_an_unknown_piece_is_answered_with_those_that_there_are(game, name):
    answer = ask(game, "ann", f"options {name}")
    assert f'Nothing called "{name}" can take an order' in answer.prose
    (second,) = tap(game, "ann", answer, "options M2")["ann"]
    assert second.subject.startswith("Your options for M2")


def test_history_tells_each_turn_and_animates_it_for_a_seat_and_for_a_watcher(game):
    game.ask("cat", "watch ridge")
    for name in ("ann", "ben", "ann"):
        game.play(name, "auto")
    for name in ("ben", "cat"):
        answer = ask(game, name, "history")
        headings = re.findall(r"(?m)^-- (Turn.*) --$", answer.text)
        assert headings == [
            "Turn 1 of 12: marines",
            "Turn 1 of 12: genestealers",
            "Turn 2 of 12: marines",
        ]
        assert Image.open(io.BytesIO(answer.files["history.gif"])).n_frames == 4
    assert 'You watch the game "ridge"' in answer.text
    assert "you have no seat" in ask(game, "cat", "hint", answer).prose


def test_history_of_a_game_in_play_is_not_for_a_bystander(game):
    assert "you neither play nor watch 'ridge'" in game.answer("cat", "history ridge")


def test_a_finished_game_has_its_id_in_the_subject_a_history_and_a_rematch(game):
    (last,) = game.play("ann", "Resign")["ben"]
    assert re.match(r"Game over: you win.* \[ridge] \[club \w+]$", last.subject)
    assert "the game 'ridge' is over" in ask(game, "ben", "hint", last).prose
    history = ask(game, "ben", "history", last)
    assert "Game over: you win." in history.text
    for mail in (last, history):
        (challenge,) = game.reply("ben", "rematch", mail)["ann"]
        assert re.match(r"A challenge from ben \[ridge-\d] \[club", challenge.subject)


def test_a_question_may_stand_in_the_subject_or_in_a_club_mail(game):
    report = game.report("ann")
    for subject, body in ((f"hint {report.subject}", ""), ("hint", ""), ("Hello", "hint ridge")):
        (answer,) = game.write("ann", body, subject)["ann"]
        assert answer.subject == f"A suggested turn, turn 1 of 12 {tag(report)}"
    seats = [f"--seat=marines={address('ann')}", f"--seat=genestealers={address('cat')}"]
    game.club("new", "hulk/first-contact", "--id", "vale", *seats)
    game.wait()
    assert "name the game; you play in ridge, vale" in game.answer("ann", "options M2")
    assert "[vale " in game.ask("ann", "options vale M2")["ann"][0].subject
    assert "only one game" in game.answer("ann", "hint vale\nhistory ridge")


def test_a_question_from_another_address_is_not_answered_there(game):
    game.club.deliver(letter(address("cat"), "hint", f"Re: {game.report('ann').subject}"))
    mails = game.wait()
    assert [mail.subject for mail in mails.pop("ann")] == ["A reply came from another address"]
    assert not mails


def test_questions_leave_the_clock_the_news_and_the_report_alone(game):
    report = game.report("ann")
    game.play("ben", "say Good luck")
    before = game.club("game", "show", "ridge", "--json").stdout
    game.wait(hours=3)
    for piece in range(1, 6):
        assert "Good luck" not in ask(game, "ann", f"options M{piece}").text
    assert game.club("game", "show", "ridge", "--json").stdout == before
    with open_store(game.club.home) as store:
        assert report.subject in dict(store.correspondence.sent(address("ann"), "ridge"))
    (answer,) = game.reply("ann", "M2 overwatch", report)["ann"]
    assert "Good luck" in answer.text


def test_questions_count_against_the_cap_on_answers(game):
    answers = [game.write("ann", "options\nhint").get("ann", []) for _ in range(11)]
    assert [len(mails) for mails in answers] == [1] * 10 + [0]
    assert "the next may get none" in answers[9][0].prose


@pytest.mark.parametrize(
    "chat",
    ["Any hint?", "Hint taken", "History repeats itself", "History repeats", "Options are limited"],
)
def test_chat_beside_orders_is_only_chat(game, chat):
    (answer,) = game.play("ann", f"{chat}\n\nM2 overwatch\nend")["ann"]
    assert actions(game) == ["M2 overwatch", "end"]
    assert f"[ignored] {chat}" in answer.text


def test_orders_beside_a_question_are_played_and_then_it_is_answered(game):
    report, answer = game.play("ann", "M1 move 6,4\noptions M2")["ann"]
    assert actions(game) == ["M1 move 6,4"]
    assert "Your orders were played first" in answer.prose
    assert tag(answer) == tag(report)
    assert "M2 move 5,4" in links(answer)


@pytest.mark.parametrize("orders", ["hint\nend", "M1 move 6,4\noptions M2\nend"])
def test_a_turn_is_not_closed_over_a_question(game, orders):
    before = game.club.log()
    assert "'end' would close your turn before" in ask(game, "ann", orders).prose
    assert game.club.log() == before


def test_an_answer_that_fails_pauses_no_game_and_is_not_tried_again(game, monkeypatch):
    monkeypatch.setattr(notify, "answer", lambda *_: 1 / 0)
    game.club.deliver(game.draft_reply("ann", "hint", game.report("ann")))
    assert "ZeroDivisionError" in game.club.failure("run", "--now", game.now.isoformat())
    assert [mail.subject for mail in game.wait()["ann"]] == ["No answer [ridge]"]
    game.play("ann", "M2 overwatch")
    assert actions(game) == ["M2 overwatch"]
