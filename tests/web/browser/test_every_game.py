"""A turn of each game against the computer, by clicking alone."""

import re

import pytest
from playwright.sync_api import expect

from pbem.record.save import Save
from pbem.record.verify import verify


def hulk(board):
    board.select("M1")
    assert board.aim_at("8,4") == "M1 goto 8,4"
    expect(board.spot("M1")).to_have_attribute("data-square", "8,4")
    board.select("M2")
    board.play(board.option("M2 overwatch"))
    expect(board.marks("watched").first).to_be_attached()
    board.end_turn()
    return "turn 2 of"


def crusade(board):
    board.end_turn()
    board("#roster").get_by_role("button", name="EX").click()
    expect(board.marks("reach").nth(5)).to_be_attached()
    square = board.marked("reach")
    board.aim_at(square)
    expect(board.spot("EX")).to_have_attribute("data-square", square)
    board.end_turn()
    return "turn 2 of"


def squads(board):
    assert board.aim_at("eldar") == "deck eldar"
    board.play(board.option("advance"))
    unit = board('#roster [data-key^="N"]').first.get_attribute("data-key")
    board.select(unit)
    enemy = board.marked("target")
    board.spot(enemy).click(button="right")
    board.option("use strongest").click()
    lines = f"{unit} attack {enemy}\nuse strongest"
    expect(board("#order-box")).to_have_value(lines)
    assert board.play(board.button("Send 2 lines")) == lines
    expect(board("#order-box")).to_have_value("")
    return "turn 3"


def standard(board):
    assert board.play(board.option("call")).startswith("call ")
    return "round (?!1$)"


def doubles(board):
    board.select("1,1")
    assert board.play(board.spot("1,1")) == "flip 1,1"
    assert board.aim_at("2,1") == "flip 2,1"
    return "turn (?!1$)"


def attack(board):
    board.select(board.marked("able"))
    board.spot("4,5").click(button="right")
    assert board.play(board.button("Send 1 line")).endswith(" 4,5")
    board.select("4,5")
    assert board.aim_at(board.marked("reach")).startswith("move 4,5 ")
    board.end_turn()
    return "round [23]"


def armada(board):
    board.aim_at("swarm")
    board.select(board.marked("able"))
    assert board.play(board.option("play")).startswith("play ")
    board.end_turn()
    return "turn [23] of"


TURNS = {
    "hulk/first-contact": hulk,
    "crusade/retrieval": crusade,
    "squads/skirmish": squads,
    "spacewar/standard": standard,
    "spacewar/doubles": doubles,
    "spacewar/attack": attack,
    "armada/sector": armada,
}


@pytest.mark.parametrize("scenario", TURNS)
def test_a_solo_turn_is_clicked_together_and_saved(scenario, table, launch, visit):
    screen = table(scenario, solo=0)
    board = visit(launch(screen))
    next_turn = TURNS[scenario](board)
    expect(board("#facts h2")).to_have_text(re.compile(next_turn))
    saved = verify(Save.parse(screen.game.file.path.read_bytes()))
    assert saved.match.hashes[-1] == screen.game.log.hashes[-1]
