"""Slips that cost a player nothing: undo, an order that achieves nothing, a refusal."""

import json
import re
from html import unescape
from urllib.parse import unquote

import pytest

from tests.support.club import ALICE, letter, pbem
from tests.support.town import Town


@pytest.fixture
def town(tmp_path):
    """First Contact: the marines stand in a row, M1 at 5,4 and M2 behind him."""
    town = Town(tmp_path)
    town.add("ann", "ben")
    town.start()
    return town


def play(town, body):
    return town.play("ann", body)["ann"][-1]


def squares(mail):
    return {name: piece.square for name, piece in mail.save.match.table.state.pieces.items()}


def last_actions(town):
    return json.loads(town.club.log()[-1])["actions"]


def link(mail, label="Send these instead"):
    (body,) = re.findall(rf'body=([^"]*)"[^>]*>{label}', mail.html)
    return unquote(unescape(body)).splitlines()


def test_the_answer_shows_how_each_line_was_read_and_the_log_has_the_grammar(town):
    answer = play(town, "Hello\n\nsergeant move to 6 4; over watch\nDone")
    read = '[read 3] M1 move to 6,4; M1 overwatch (from "sergeant move to 6 4; over watch")'
    assert read in " ".join(answer.text.split())
    assert '[read 4] end (from "Done")' in answer.text
    (move,) = [line for line in answer.save.save.private if line.kind == "move"]
    assert move.file.splitlines()[:3] == ["M1 move to 6,4", "M1 overwatch", "end"]


def test_a_marine_turns_to_move_to_the_square_at_his_side(town):
    play(town, "M1 goto 7,4")
    assert squares(play(town, "m1 move to 7 3"))["M1"] == (7, 3)


def test_an_order_that_achieves_nothing_leaves_the_turn_open(town):
    answer = play(town, "M2 goto 8,4\nM5 overwatch if able\nM3 face north\nend")
    assert "M1 is in the way" in answer.prose and "'end anyway'" in answer.prose
    assert answer.save.match.to_act == ("marines",) and last_actions(town) == ["M3 face north"]
    assert play(town, "M2 goto 8,4\nend").subject.startswith("Not played")
    assert play(town, "M2 goto 8,4\nend anyway").save.match.to_act == ("genestealers",)


def test_a_blocked_piece_goes_after_its_friend_with_all_its_orders(town):
    answer = play(town, "M2 goto 6,4\nM2 overwatch\nM1 goto 7,4\nM1 overwatch\nend")
    assert "M1 was in the way, and so went first" in answer.prose
    state = answer.save.match.table.state
    assert [(state.pieces[m].square, state.pieces[m].watching) for m in ("M1", "M2")] == [
        ((7, 4), True),
        ((6, 4), True),
    ]


def test_a_signed_file_plays_as_it_stands_and_pbem_move_warns(club):
    report = club.start()[ALICE]
    words = ("move", club.file(report.raw), "-", "--key", club.key(ALICE))
    result = pbem(*words, input="# a plan\nM2 goto 8 4\nDone\n")
    assert 'Line 2, "M2 goto 8 4", was read as "M2 goto 8,4"' in result.stderr
    assert "ends your turn regardless" in result.stderr
    assert "M2 goto 8,4\nend\n" in result.stdout
    assert club.answer(report, "M2 goto 8,4\nend")[ALICE].save.match.to_act == ("genestealers",)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("M9 overwatch", "no piece M9"),
        ("M2 goto 99,4", "off the map"),
        ("B1 goto 8,4", "belongs to the genestealers"),
        ("M2 flame 8,4", "has no flamer"),
    ],
)
def test_a_line_that_no_die_could_make_legal_refuses_the_batch_unrolled(town, line, cause):
    before = town.club.log()
    answer = play(town, f"Hello\n\nM1 goto 6,4; M1 shoot door\n{line}\nend")
    assert f'Line 4, "{line}", is not legal' in answer.prose and cause in answer.prose
    assert town.club.log() == before


def test_a_refusal_offers_the_whole_batch_corrected_and_that_plays(town):
    answer = play(town, "M1 move 6 4\nM1 overwach\nM9 overwatch\nDone")
    assert link(answer) == ["M1 move 6,4", "M1 overwatch", "# M9 overwatch", "# end"]
    play(town, "\n".join(link(answer)))
    assert last_actions(town) == ["M1 move 6,4", "M1 overwatch"]


def test_a_corrected_batch_makes_nothing_up_and_drops_no_half_of_a_line(town):
    answer = play(town, "M1 move 6,4\nM2 goto\nM3 face north and sing\nDone, your go")
    assert link(answer) == ["M1 move 6,4", "# M2 goto", "# M3 face north and sing", "# end"]
    assert "Send these instead" not in play(town, "M2 goto\nend").html


def test_undo_takes_back_one_batch_after_another_and_the_opponent_never_hears_of_them(town):
    first = squares(town.report("ann"))
    second = squares(play(town, "M1 move 6,4"))
    play(town, "M1 move 7,4\nM2 move 5,4")
    answer = play(town, "Undo")
    assert squares(answer) == second and "taken back" in answer.prose
    assert squares(play(town, "undo")) == first
    assert "nothing to take back" in play(town, "undo").prose
    told = town.play("ann", "end")["ben"][-1]
    assert "6,4" not in told.text.partition("WHAT HAPPENED")[2].partition("==\n\n")[0][:200]
    assert "takes back" in pbem("replay", town.club.file(told.raw)).stdout


@pytest.mark.parametrize("orders", ["M1 shoot door", "M1 move 6,4\nend"])
def test_undo_crosses_no_roll_and_no_end_of_a_turn(town, orders):
    play(town, "M2 face north")
    play(town, orders)
    before = town.club.log()
    assert "nothing to take back" in play(town, "undo").prose and town.club.log() == before


def test_undo_stands_alone(town):
    play(town, "M1 move 6,4")
    assert "by itself" in play(town, "undo\nM1 overwatch").prose


def test_a_game_may_be_challenged_by_its_name(town):
    assert "Skirmish" in town.answer("ann", "challenge squads ben")
    assert "First Contact" in town.answer("ann", "challenge ben to Space Hulk")


def test_a_line_at_fault_is_listed_as_refused_and_only_talk_as_ignored(town):
    answer = play(town, "Hello\n\nM1 move 6,4\nM2 goto")
    assert re.findall(r"\[(refused|ignored)] (.*)", answer.text)[:2] == [
        ("refused", "M2 goto"),
        ("ignored", "Hello"),
    ]
    assert "[refused] <code>M2 goto" in answer.html and "<i>M2 goto" not in answer.html


def test_each_line_that_a_corrected_batch_leaves_out_has_its_reason(town):
    answer = play(town, "M1 move 6,4\nM2 goto\nM9 overwatch\nend")
    assert link(answer) == ["M1 move 6,4", "# M2 goto", "# M9 overwatch", "# end"]
    assert re.search('"M9 overwatch" would be refused too: [^.]*no piece M9', answer.prose)
    assert '"end" is left out below, so that your turn stays open' in answer.prose


def test_a_long_line_at_fault_comes_back_whole_and_casts_no_doubt_on_the_next(town):
    line = "M2 face north and sing, M3 face north and whistle, M4 face north and dance a little jig"
    answer = play(town, f"{line}\nM1 move 6,4")
    assert link(answer) == [f"# {line}", "M1 move 6,4"]
    assert "may be the end of" not in answer.prose
    assert "may be the end of" not in play(town, f"{line}\nend").prose


def in_squads(club, body):
    """The answer to a first turn, and how many entries it adds to the log."""
    club("player", "add", carol := "carol@club.test")
    seats = (f"--seat=north={carol}", "--seat=south=bot:greedy")
    decks = ("--option=north=marines", "--option=south=orks")
    club("new", "squads/skirmish", "--id", "s", *seats, *decks)
    report = club.run_by_address()[carol]
    before = len(club.log("s"))
    (answer,) = club.send(letter(carol, body, f"Re: {report.subject}"))
    return answer, len(club.log("s")) - before


@pytest.mark.parametrize("body", ["Terminator\nattack deck", "attack deck\nTerminator"])
def test_a_lone_card_name_is_not_lost_from_a_turn_that_one_mail_seals(club, body):
    answer, entries = in_squads(club, body)
    assert answer.subject.startswith("Not played") and not entries
    assert "Terminator" in answer.prose


@pytest.mark.parametrize(
    "body", ["nothing to play, pass", "No units again. Pass", "Advance, good luck"]
)
def test_a_remark_beside_a_whole_turn_of_one_word_is_passed_over(club, body):
    answer, entries = in_squads(club, body)
    assert entries and "Your orders were played." in answer.prose


def test_whoever_chooses_a_deck_last_begins_a_new_turn(club):
    club("player", "add", carol := "carol@club.test")
    club("new", "armada/sector", "--id", "a", f"--seat=red={carol}", "--seat=blue=bot:greedy")
    report = club.run_by_address()[carol]
    (answer,) = club.send(letter(carol, "deck swarm", f"Re: {report.subject}"))
    assert "turn 1" in answer.subject and "still open" not in answer.prose


def test_the_lines_after_a_halt_are_offered_as_a_reply(town):
    play(town, "M1 goto 9,4\nend")
    town.play("ben", "B1 goto 11,3 from A\nend")
    answer = play(town, "M1 goto 12,4\nM2 overwatch\nend")
    assert link(answer, "Edit the lines that were not run") == ["M2 overwatch", "end"]
    assert "The lines that were not run" in answer.text


def test_a_marine_who_has_begun_keeps_his_points_for_an_order_to_all(town):
    answer = play(town, "M4 face south\neveryone overwatch")
    pieces = answer.save.match.table.state.pieces
    assert [name for name in pieces if pieces[name].watching] == ["M1", "M2", "M3", "M4"]
    assert json.loads(town.club.log()[-1])["careful"]
