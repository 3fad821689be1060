from engine.core.scene import Badge, Feature, Figure
from engine.hulk.rules.model.events import Rolled
from tests.engine.hulk.drawn import GAME, HIT, MISS, Drill


def test_a_run_of_steps_is_one_sentence_and_every_die_is_told():
    game = Drill("m......g", cp=3).play(
        "M1 goto 6,1 with cp; M1 shoot G1; M1 shoot G1", *MISS, 5, 3
    )
    assert game.story() == [
        "Turn 1: the marines",
        "The marines roll 3 for command points.",
        "M1 moves to 6,1 (1 CP).",
        "M1 shoots at G1: 1 and 2, no 6; 5 and 3, a hit in sustained fire (1 CP).",
        "G1 is killed at 8,1 by M1.",
    ]


def test_what_a_piece_does_without_dice_is_one_sentence():
    game = Drill("m+..\n###.", cp=6).play("M1 goto 4,1 facing south with cp; M1 overwatch")
    assert game.story()[2:] == [
        "M1 opens door 2,1, moves to 4,1, faces south and goes on overwatch (3 CP)."
    ]


def test_events_say_whose_dice_they_were():
    game = Drill("sg", cp=4).play("M1 attack G1", 1, 2, 3, 4, 5)
    assert [roll for event in game.events if isinstance(event, Rolled) for roll in event.rolls] == [
        ("marines", (4,)),
        ("marines", (1,)),
        ("genestealers", (2, 3, 4)),
        ("genestealers", (5,)),
    ]


def test_options_give_cost_and_odds_under_their_piece_and_end_comes_last():
    options = Drill("s....g").play("M1 forward 3; M1 shoot G1", *MISS).options()
    shot = options["M1 shoot G1"]
    assert shot.group == "M1 sergeant at 4,1 facing east, 1 AP"
    assert (shot.cost, shot.note, shot.routine) == ("1 AP", "kills 56%, sustained", False)
    assert options["M1 overwatch"].cost == "1 AP + 1 CP"
    assert options["M1 move 5,1"].routine
    assert "M1 shoot G1 until dead" in options
    assert list(options)[-1] == "end"


def test_a_flamer_s_last_shot_is_singular():
    game = Drill("f..")
    game["M1"].shots = 1
    assert game.options()["M1 move 2,1"].group.endswith("4 AP, 1 shot")


def towards_the_objective(game):
    return [order for order, o in game.options().items() if o.note == "towards the objective"]


def test_a_console_that_has_been_worked_is_no_longer_the_objective():
    game = Drill("m?.....?", goal={"kind": "console", "ap": 1}).play("M1 forward").next_round()
    assert towards_the_objective(game.play("M1 forward")) == ["M1 goto 8,1"]


def test_an_object_that_the_mission_does_not_ask_for_is_not_the_objective():
    game = Drill(">m$....$", goal={"kind": "carry", "at": "8,1"})
    assert towards_the_objective(game) == ["M1 goto 8,1"]
    assert towards_the_objective(game.play("M1 take 3,1")) == ["M1 goto 8,1"]


def test_a_hint_is_shown_to_its_seat_in_its_turn():
    game = Drill("m.", hints=[{"turn": 1, "seat": "marines", "text": "Go east."}])
    assert game.facts("marines")["Hint"] == "Go east."
    assert "Hint" not in game.facts("genestealers")
    assert "Hint" not in game.next_round().facts("marines")


def test_the_scene_shows_marks_watched_squares_trails_and_the_fallen():
    game = Drill("m..g.+A", schedule=1, bag=[4])
    game.play("M1 forward; M1 shoot G1; M1 overwatch; end", *HIT)
    scene = GAME.scene(game.table.view("genestealers"), game.events)
    assert [mark.feature for mark in scene.marks] == [Feature.DOOR_SHUT, Feature.ENTRY]
    assert scene.pieces[0].badges == (Badge.WATCHING,)
    assert scene.watched == {(3, 1), (4, 1), (5, 1)}
    assert [trail.squares for trail in scene.trails] == [((1, 1), (2, 1))]
    assert [(body.figure, body.square) for body in scene.fallen] == [(Figure.BEAST, (4, 1))]
    assert scene.marks[1].waiting[0].tag == "4"
    assert GAME.scene(game.table.view("marines"), []).marks[1].waiting[0].tag == ""


def test_a_copy_is_whole_and_shares_nothing_that_play_changes():
    game = Drill("f..g\nm...").play("M1 flame 2,1")
    copy, before = GAME.copy(game.state), GAME.dump(game.state)
    assert copy == game.state
    game.play("M2 shoot G1; end", *HIT)
    assert GAME.dump(copy) == before != GAME.dump(game.state)


def test_a_death_names_the_killer_even_after_a_reroll():
    game = Drill("sg", cp=4).play("M1 attack G1", 1, 6, 6, 5, 6)
    assert "M1 is killed at 1,1 by G1, hand to hand." in game.story()


def test_the_marines_are_not_told_on_its_arrival_what_a_blip_turned_out_to_hold():
    game = Drill("m#.A", schedule=1).play("end").play("B1 reveal from A")
    assert "New on the scanner: B1." in game.story("marines")
    assert "New on the scanner: B1 (holds 1)." in game.story("genestealers")


def test_the_summary_does_not_say_that_the_dead_moved():
    game = Drill("m...g").play("M1 overwatch; end").play("G1 move 4,1", *HIT)
    summary = GAME.summary(game.table.view("marines"), game.events)
    assert "You killed G1 at 4,1." in summary and "G1 moved." not in summary
