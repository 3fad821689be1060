"""Order files with bullets, numbers and characters that do not show."""

import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

from engine.core import bots
from engine.core.chance import FastDealer
from engine.core.game import Setup
from engine.core.syntax import order_lines
from pbem.catalog.scenarios import load_scenario
from pbem.record.typed import TypedTable
from tests.support.club import ALICE, failure, letter, pbem

BULLETS = (Path(__file__).parents[1] / "inputs" / "orders-with-bullets.txt").read_text()
CLEAN = "M1 overwatch\nM2 face north\nend\n"
TYPED = [
    BULLETS,
    "1. M1 overwatch\r\n2) M2 face north\r\n3.\tend\r\n4.\r\n",
    "\ufeff# mine\n\u2022\xa0M1\xa0overwatch\n\ufeffM2 face\u200b north\n\u2013 end\n",
]


def test_move_signs_the_same_file_however_the_orders_were_typed(club):
    report = club.start()[ALICE]
    save = club.file(report.raw, ".eml")

    def signed(text):
        return pbem("move", save, club.file(text), "--key", club.key(ALICE)).stdout

    header = "".join(f"* {line}\n" for line in report.header.splitlines())
    assert {signed(text) for text in (*TYPED, f"{CLEAN}\ufeff{header}")} == {signed(CLEAN)}
    slip = club.file("- M1 overwatch\n- M2 fase north\n")
    assert "M2 face north" in failure("move", save, slip, "--key", club.key(ALICE))


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs OpenSSH")
@pytest.mark.parametrize("text", TYPED)
def test_a_file_signed_as_it_was_typed_is_played_and_verifies(club, text):
    report = club.start()[ALICE]
    expected = report.save.match.table.preview("marines", order_lines(CLEAN)).actions
    path = club.file(f"{text}\ufeff{report.header}")
    command = ["ssh-keygen", "-Y", "sign", "-n", "pbem", "-f", club.key(ALICE), path]
    subprocess.run(command, check=True, capture_output=True)
    signature = Path(f"{path}.sig").read_bytes()
    club.deliver(letter(ALICE, orders_txt=path.read_bytes(), orders_sig=signature))
    answer = club.run_by_address()[ALICE]
    pbem("verify", club.file(answer.raw, ".eml"))
    (batch,) = (entry for entry in answer.save.match.entries if entry.kind == "batch")
    assert batch.actions[: len(expected)] == [action.text for action in expected]
    assert batch.actions[-1] == "end"


def test_a_signed_check_with_a_bullet_plays_nothing(club):
    report = club.start()[ALICE]
    answer = club.answer(report, f"- check\n{BULLETS}")[ALICE]
    assert "Would happen" in answer.text
    assert answer.header == report.header


def table_of(scenario):
    found = load_scenario(scenario)
    setup = Setup(found.scenario, found.game.rules, found.settle({}))
    return TypedTable.start(found.game, setup, FastDealer(Random(0)))[0]


@pytest.mark.parametrize(
    "scenario", ["squads/skirmish", "armada/sector", "spacewar/attack", "crusade/navigator"]
)
def test_bullets_change_no_turn_in_any_game(scenario):
    table = table_of(scenario)
    for turn in range(4):
        seat = table.to_act[0]
        lines = bots.hint(table, seat, Random(turn))
        expected = table.preview(seat, lines).actions
        for bullet in ("- ", "* ", "{}. ", "{}: ", "\ufeff"):
            typed = [line._replace(text=bullet.format(line.number) + line.text) for line in lines]
            assert table.preview(seat, typed).actions == expected
        table.play(seat, lines)


def test_a_count_that_looks_like_the_number_of_a_list_stays():
    lines = table_of("squads/skirmish").as_meant("north", order_lines("4: Boyz\n- 2 Nobz"))
    assert [line.text for line in lines] == ["4: Boyz", "2 Nobz"]


def test_sign_takes_off_bullets_and_leaves_a_message_whole(club):
    said = "say \u201cWell\u201d \u2014 \U0001f469\u200d\U0001f680."
    referee = "referee: SHA256:" + "x" * 43
    path = club.file(f"1. games\n\ufeff{referee}\n\ufeff\n\u2022\xa0{said}\n")
    lines = pbem("sign", path, "--key", club.key(ALICE)).stdout.splitlines()
    assert [lines[0], *lines[3:5]] == [referee, "games", said]
