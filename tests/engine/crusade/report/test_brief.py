"""What a phone is shown: the stake, the summary, the few best orders and the suggested turn."""

from random import Random

import pytest

from engine.core.chance import FastDealer
from engine.core.game import Setup
from engine.core.notes import Fate
from engine.core.syntax import order_lines
from engine.core.table import Table
from engine.crusade.rules import activation, movement
from engine.crusade.rules.model.figures import ALIEN, ELDAR
from tests.engine.crusade.drill import GAME, Drill, heavy, light
from tests.support.games import shipped

CORNER = "......\n#####.\n#####.\n#####.\n#####."


def offered(drill, piece):
    options = GAME.brief(drill.view()).options
    return {o.order: (o.cost, o.note) for o in options if o.piece == piece}


def summary(drill, seat):
    return GAME.summary(drill.table.view(seat), drill.events)


def hint(drill):
    return GAME.hint(drill.view(), Random(0)).split("\n")


def test_a_figure_is_offered_the_square_that_gives_it_a_shot():
    drill = Drill(CORNER).figure("W1", "2,1", "las-cannon").alien("gretchin", "6,5")
    drill.give("suspensors")
    assert next(iter(offered(drill, "W1"))) == "W1 goto 6,2 shoot best"


def test_a_shot_at_hand_comes_with_its_odds():
    drill = Drill("." * 12).figure("W1", "1,1").alien("gretchin", "12,1")
    assert offered(drill, "W1")["W1 shoot G1"] == ("shot", "56% to kill")


def test_a_move_to_an_attack_does_not_stop_for_a_blip_on_the_way():
    drill = Drill(CORNER.replace("#####.", "###.#.", 1)).figure("W1", "1,1")
    drill.alien("gretchin", "6,5").blip("B1", "ork", "4,2")
    order = next(iter(offered(drill, "W1")))
    assert drill.play(order, light(2, 0), careful=True).notes == []
    assert ("G1" in drill, "O1" in drill) == (False, True)


def test_no_blast_that_would_catch_a_friend_is_offered():
    drill = Drill("." * 9).figure("W1", "1,1", "missile-launcher").figure("W2", "9,1")
    notes = [note for _, note in offered(drill.alien("ork", "8,1"), "W1").values()]
    assert any("to kill O1" in note for note in notes)
    assert not any("W2" in note for note in notes)


def test_the_token_comes_first_and_then_the_way_home():
    drill = Drill("." * 20, objective="retrieve").figure("W1", "18,1")
    drill.state.token = (20, 1)
    assert next(iter(offered(drill, "W1").items())) == (
        "W1 goto 20,1",
        ("2 steps", "picks up the token"),
    )
    drill.play("W1 goto 20,1; end").play("end")
    assert offered(drill, "W1") == {"W1 goto 13,1": ("7 steps", "towards the exit")}
    assert "W1 has it" in GAME.brief(drill.view()).stake


def test_a_figure_under_threat_is_offered_a_square_out_of_danger():
    drill = Drill("." * 20).figure("W1", "12,1").alien("genestealer", "20,1")
    [order] = [o for o, (_, note) in offered(drill, "W1").items() if note == "out of danger"]
    assert drill.play(order)["W1"].square[0] < 11


def test_a_waiting_event_is_explained_once_and_its_best_victim_comes_first():
    drill = Drill().figure("W1", "2,1").figure("W2", "9,5", "las-cannon").event("booby-trap")
    brief = GAME.brief(drill.view())
    assert [o.order for o in brief.options] == ["play booby-trap W2", "play booby-trap W1", "end"]
    assert [tip.split(":")[0] for tip in brief.tips] == ["Booby Trap"]
    assert hint(drill) == ["play booby-trap W2", "end"]


def test_a_figure_under_threat_is_offered_the_way_out():
    drill = Drill("." * 20, objective="retrieve").figure("EX", "2,1").figure("W1", "9,1")
    assert "EX leave" not in offered(drill, "EX")
    assert "EX leave" in offered(drill.alien("genestealer", "4,1"), "EX")


def test_the_alien_is_told_where_no_reinforcement_can_come():
    drill = Drill(CORNER.replace("......", "....R.")[:-1] + "R", reinforcements={"ork": 2})
    options = GAME.brief(drill.figure("W1", "2,1").turn_of(ALIEN).view()).options
    assert next(o.note for o in options if o.order == "reinforce best").endswith("taken: 5,1")


def test_what_an_event_does_to_a_squad_is_said_to_it():
    drill = Drill().figure("W1", "2,1", "las-cannon").figure("EX", "3,1")
    drill.event("out-of-ammo").play("play out-of-ammo W1; end")
    assert summary(drill, ELDAR)[0] == "W1's heavy weapon ran out of ammo."
    drill.event("report-in").play("end")
    assert "Report In: your leader neither" in GAME.brief(drill.view()).tips[0]


def test_the_legend_is_given_the_letters_that_a_seat_may_know():
    drill = Drill(CORNER).figure("W1", "2,1", "las-cannon").blip("B1", "ork", "6,5")

    def letters(seat):
        return [(p.tag, p.tag_name) for p in GAME.scene(drill.table.view(seat), []).pieces]

    assert letters(ALIEN) == [("L", "las-cannon"), ("O", "hidden Ork")]
    assert letters(ELDAR) == [("L", "las-cannon"), ("", "")]


def test_the_summary_takes_the_readers_side():
    drill = Drill().figure("W1", "2,1").figure("W2", "2,5").alien("android", "3,1").turn_of(ALIEN)
    drill.play("A1 fight W1", heavy(3, 1), light(0, 0, 0))
    assert summary(drill, ELDAR) == ["You lost W1 at 2,1."]
    assert summary(drill, ALIEN) == ["You killed W1 at 2,1."]
    assert summary(drill, None) == ["The Eldar lost W1 at 2,1."]


def test_a_kill_in_the_enemys_turn_is_told_apart_from_the_readers_own_attacks():
    drill = Drill().figure("W1", "2,1").alien("android", "3,1", "9,5").turn_of(ALIEN)
    drill.play("A1 fight W1", heavy(0, 0), light(2, 2, 2))
    assert summary(drill, ELDAR)[-1:] == ["You killed A1 at 3,1 in defence."]


def test_an_earlier_wound_is_told_with_the_life_that_is_left_now():
    drill = Drill().figure("EX", "2,1").alien("android", "3,1", "2,2").turn_of(ALIEN)
    drill.give("crack-shot", "psychic-focus", "bounding-leap")
    earlier = [*drill.play("A1 fight EX", heavy(1, 0), light(0, 0, 0)).events]
    drill.play("A2 fight EX", heavy(1, 0), light(0, 0, 0))
    assert GAME.summary(drill.view(ELDAR), earlier) == ["EX was wounded, and has 2 life left."]


def test_a_turn_without_harm_is_summed_up_too():
    drill = Drill().figure("W1", "2,1").alien("ork", "9,1")
    drill.play("W1 goto 3,1 shoot O1", light(0, 0))
    assert summary(drill, ALIEN) == ["1 attack did no harm.", "W1 moved, and is 6 steps off."]


def test_the_suggested_turn_keeps_the_token_from_the_enemy():
    drill = Drill("." * 20, walls=["5,1 east"], doors=["5,1 east"], objective="retrieve")
    drill.figure("W1", "2,1").blip("B1", "equipment", "10,1").alien("ork", "8,1").turn_of(ALIEN)
    assert hint(drill) == ["all advance", "B1 goto 15,1", "end"]


@pytest.mark.parametrize("name", ["retrieval", "retreat", "search-and-destroy", "navigator"])
def test_every_brief_of_a_game_is_short_and_plays(name):
    generator, scenario = Random(1), shipped(f"crusade/{name}").scenario
    table, _ = Table.start(GAME, Setup(scenario, GAME.rules), FastDealer(generator))
    while table.to_act and table.state.turn < 6:
        seat, state = table.to_act[0], table.state
        before = GAME.dump(state)
        options = GAME.brief(table.view(seat)).options
        turn = order_lines(GAME.hint(table.view(seat), generator))
        assert GAME.dump(state) == before
        assert options[-1].order == "end"
        able = [p for p in state.side(seat) if activation.may_act(state, p)]
        assert {p.id for p in able if movement.reach(state, p).stops} <= {o.piece for o in options}
        for option in options:
            played = table.preview(seat, order_lines(option.order), careful=True)
            assert Fate.FUTILE not in {note.fate for note in played.notes}
        played = table.play(seat, turn, careful=True)
        assert played.ended
        for reader in (*table.seats, None):
            view = table.view(reader)
            lines = GAME.summary(view, played.events)
            assert bool(played.events) <= len(lines) <= 3
            assert all(len(line) <= 45 for line in lines)
            if reader not in table.to_act:
                brief = GAME.brief(view)
                assert not brief.options
                assert len(brief.stake.split()) <= 24


@pytest.mark.parametrize(("gretchin", "price"), [("1,2", "1 step"), ("2,2", "fight")])
def test_a_sure_fight_nearby_comes_before_a_long_shot_at_dearer_targets(gretchin, price):
    drill = Drill("..........\n..######..\n########..\n########..").figure("EX", "2,1")
    drill.give("bounding-leap", "dire-sword", "crack-shot")
    drill.alien("gretchin", gretchin).alien("android", "9,4", "10,4")
    order, (cost, _) = next(iter(offered(drill, "EX").items()))
    assert (order.split()[-2:], cost) == (["fight", "G1"], price)
    drill.play(order, heavy(3, 3), light(0), light(0))
    assert "G1" not in drill


def test_the_figure_that_has_begun_is_told_to_finish_first():
    drill = Drill().figure("W1", "1,1").figure("W2", "1,3").alien("gretchin", "12,1")
    tip = "W1 loses the rest of its turn if another piece acts first."
    assert tip not in GAME.brief(drill.view()).tips
    assert tip in GAME.brief(drill.play("W1 move 2,1").view()).tips
