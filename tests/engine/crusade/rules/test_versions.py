"""A game that began under rules version 1 goes on under it."""

from pathlib import Path

import pytest

import pbem
from engine.core.syntax import order_lines
from tests.engine.crusade.drill import GAME, Drill, heavy

SAVE = Path(__file__).parents[4] / "saves" / "crusade-spirit-stone-midgame.pbem"
"""The release wrote it, after a public discard order, an `all advance` and the Spirit Stone."""


def test_a_released_game_plays_on_by_the_old_rules():
    table = pbem.verify_save(SAVE).match.table
    assert len(table.state.squads["eldar"].skills) == 5
    played = table.play("eldar", order_lines("discard trance"))
    assert [action.text for action in played.actions] == ["discard trance"]
    table.play("alien", order_lines("all advance"))
    assert table.state.pieces["B11"].square == (12, 1)


@pytest.mark.parametrize(("rules", "words"), [(1, "regains a card"), (2, "a point of damage")])
def test_a_report_gives_the_spirit_stone_of_its_own_game(rules, words):
    drill = Drill(rules=rules).figure("EX", "1,1").give("spirit-stone")
    assert words in dict(GAME.status(drill.view()).facts)["Spirit Stone"]


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        (1, "the last survivor left; the Eldar failed the mission; points: Eldar 35, Alien 30"),
        (
            2,
            "the Eldar failed the mission (no boarder is left on the ship); "
            "the Eldar win on points: Eldar 35, Alien 30",
        ),
    ],
)
def test_the_end_gives_the_mission_and_then_the_winner_since_version_2(rules, reason):
    drill = Drill(rules=rules, objective="retrieve").figure("W1", "1,1")
    drill.state.squads["eldar"].kills = 35
    assert drill.play("W1 leave").state.outcome.reason == reason


def test_a_las_cannon_joins_its_shots_where_one_could_not_hurt():
    def facing_a_genestealer(rules):
        return Drill(rules=rules).figure("W1", "1,1", "las-cannon").alien("genestealer", "5,1")

    assert "S1" not in facing_a_genestealer(2).play("W1 shoot S1", heavy(3, 3))
    assert "'W1 shoot S1 twice'" in facing_a_genestealer(1).refusal("W1 shoot S1")
