import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.errors import Unreadable
from engine.hulk.orders.parsing import GRAMMAR
from tests.engine.hulk.drawn import GAME, HIT, MISS, Drill


def parse(line):
    return GAME.parse(line.lower(), 1)


@pytest.mark.parametrize(
    ("loose", "plain"),
    [
        ("m1: go to (3, 4), facing n.", "M1 goto 3,4 north"),
        ("M1 turn to the west", "M1 face west"),
        ("M1 fire at G2", "M1 shoot G2"),
        ("M1 shoot the nearest enemy till dead", "M1 shoot nearest until dead"),
        ("M1, M2 and M3 overwatch", "M1 M2 M3 ow"),
        ("M1 clear jam", "M1 unjam"),
        ("M1 open the door at 3,4", "M1 open 3,4"),
        ("if G1 is not dead then M1 shoot G1", "M1 shoot G1 if alive"),
        ("M1 overwatch unless G1 visible", "M1 overwatch if G1 hidden"),
        ("B1 enter zone e", "B1 enter E"),
        ("End turn.", "end"),
    ],
)
def test_an_order_may_be_written_loosely(loose, plain):
    assert parse(loose) == parse(plain)


@pytest.mark.parametrize(
    "example",
    [example for example, _ in GRAMMAR.phrasebook(("marines", "genestealers"))],
)
def test_the_phrasebook_can_be_read(example):
    assert parse(example).verb in example


@pytest.mark.parametrize(
    ("line", "cause", "suggestion"),
    [
        ("M1 shot G3", "'shot' is not an order", "M1 shoot G3"),
        ("M1 goto 3 4", "column,row", "M1 goto 3,4"),
        ("M1 goto", "needs a square", "M1 goto 3,4"),
        ("M1 face nroth", "means nothing", "M1 face north"),
        ("M1 move 3,4 then shoot G1", "means nothing", "M1 move 3,4\nM1 shoot G1"),
        ("edn", "not an order", "end"),
        ("resing", "not an order", "resign"),
        ("reroll blod", "not an order", "reroll bold"),
        ("M1 goto " + "9" * 900 + ",1", "not a square", "M1 goto 3,4"),
        ("M1 goto \u0663,\u0664", "not a square", "M1 goto 3,4"),
    ],
)
def test_a_mistake_gets_its_cause_and_the_nearest_order(line, cause, suggestion):
    with pytest.raises(Unreadable, match=cause) as caught:
        parse(line)
    assert caught.value.suggestion == suggestion


@pytest.mark.parametrize(
    "line",
    ["Hi Bob,", "See you at the end", "All the best", "all good", "Ed", "Ned", "Good move!", "..."],
)
def test_prose_gets_no_suggestion(line):
    with pytest.raises(Unreadable) as caught:
        parse(line)
    assert caught.value.suggestion == ""


WORDS = [
    *sorted(GRAMMAR.words),
    "m1",
    "g2a",
    "all",
    "if",
    "dead",
    "until",
    "3,4",
    "to",
    "7",
    "n",
    "a",
    "door",
    "²",
]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=7))
def test_any_line_is_read_or_unreadable_and_a_suggestion_can_be_read(words):
    try:
        assert parse("m1 " * (len(words) % 2) + " ".join(words)).verb
    except Unreadable as error:
        assert error.suggestion in ("", "resign") or parse(error.suggestion).verb


def test_goto_opens_doors_turns_corners_and_takes_a_final_facing():
    game = Drill("m+.\n##.\n##.", cp=4).play("M1 goto 3,3 facing south with cp")
    assert game.actions == [
        "M1 open 2,1",
        "M1 move 2,1",
        "M1 move 3,2",
        "M1 face south",
        "M1 move 3,3",
    ]


def test_goto_backs_up_only_when_that_is_cheaper_than_turning():
    assert Drill("...m").play("M1 goto 3,1").actions == ["M1 move 3,1"]
    assert Drill("...m").play("M1 goto 1,1").actions[0] == "M1 face west"


def test_a_shorthand_goes_as_far_as_its_ap_and_spends_cp_only_when_told():
    game = Drill("m.......", cp=2).play("M1 goto 8,1; M1 overwatch")
    assert (game["M1"].square, game["M1"].watching, game.fates) == ((5, 1), True, ["skipped"])
    assert Drill("m.......", cp=2).play("M1 goto 8,1 with cp")["M1"].square == (7, 1)


def test_goto_steps_round_a_friend_in_a_room_and_queues_behind_one_in_a_corridor():
    assert Drill("m.m.\n....").play("M1 goto 4,1")["M1"].square == (4, 1)
    game = Drill("m.m....\n.#####.\n.#####.\n.......").play("M1 goto 6,1; end")
    assert (game["M1"].square, game.state.side) == ((2, 1), "genestealers")


def test_a_goto_to_nowhere_is_refused():
    assert "is a wall" in Drill("m#.").refusal("M1 goto 2,1")
    assert "no way" in Drill("m#.").refusal("M1 goto 3,1")
    assert "off the map" in Drill("m#.").refusal("M1 goto 30,1")


AMBUSH = "m+...b\nm#####"


def test_a_goto_that_meets_an_enemy_halts_the_batch_with_ap_intact():
    game = Drill(AMBUSH).play("M1 goto 4,1; M2 overwatch; end")
    assert (game.fates, game["M1"].ap) == (["halted", "dropped", "dropped"], 3)


def test_after_contact_the_pieces_next_line_runs_if_it_applies():
    game = Drill(AMBUSH).play("M1 goto 4,1; M1 unjam if B1 dead; M1 shoot nearest; end", *HIT)
    assert (game.state.dead, game.state.side) == (("G1a",), "genestealers")
    assert Drill(AMBUSH).play("M1 goto 4,1; M1 attack nearest; end").fates[0] == "halted"


@pytest.mark.parametrize("walk", ["M1 goto 3,1 facing south", "M1 move east 2"])
def test_contact_on_the_last_step_is_no_shortfall(walk):
    drawing = "m..\n##.\n##g" if "south" in walk else "m...\n###g"
    game = Drill(drawing).play(f"{walk}; M1 shoot nearest", *HIT)
    assert (game.state.dead, game.fates) == (("G1",), [])


def test_nonstop_carries_on_through_contact():
    assert Drill(AMBUSH).play("M1 goto 4,1 nonstop")["M1"].square == (4, 1)


def test_until_dead_stops_at_the_kill_or_when_the_ap_run_out():
    assert Drill("m.gg").play("M1 shoot nearest until dead", *MISS, 5, 1)["M1"].ap == 2
    game = Drill("m.g").play("M1 shoot G1 until dead", *MISS * 4)
    assert (game.fates, game.state.command_points) == (["skipped"], 1)
    assert "G1" not in Drill("mg").play("M1 attack G1 until dead", 2, 2, 2, 2, 6, 1, 1, 1)


def test_a_line_whose_target_or_piece_the_dice_have_killed_is_skipped():
    game = Drill("m.g\nm..").play("M1 shoot G1; M2 shoot G1; M2 overwatch", *HIT)
    assert (game.notes, game["M2"].watching) == ([("needless", "G1 is dead")], True)
    assert "is not legal: G1 is dead" in game.refusal("M1 shoot G1")
    game = Drill("mmg").play("M2 attack G1; M2 overwatch; end", 1, 6, 6, 6)
    assert (game.notes, game.state.side) == ([("needless", "M2 is dead")], "genestealers")


def test_an_illegal_line_refuses_the_batch_before_a_roll_and_drops_the_rest_after():
    assert "cannot move sideways" in Drill("m.g\n...").refusal("M1 move 2,1; M1 move 2,2")
    game = Drill("m.g\n...").play("M1 shoot G1; M1 move 1,2; end", *MISS)
    assert (game.fates, game.state.side) == (["illegal", "dropped"], "marines")


@pytest.mark.parametrize(
    ("condition", "runs"),
    [
        ("G1 alive", False),
        ("G1 dead", True),
        ("G2 visible", True),
        ("G3 visible", False),
        ("G3 alive", True),
        ("no enemy visible", False),
    ],
)
def test_a_guard_is_tested_when_its_line_is_reached(condition, runs):
    game = Drill("m.ggg").play(f"M1 shoot G1; M1 overwatch if {condition}", *HIT)
    assert game["M1"].watching == runs


def test_a_guard_on_a_piece_that_never_was_is_refused():
    assert "no piece G9" in Drill("m.g").refusal("M1 overwatch if G9 dead")


def test_a_blips_orders_pass_to_its_first_genestealer():
    game = Drill("m...\n###.\n###b").play("end").play("B1 charge M1", 1, 6, 6, 6)
    assert (game.actions[0][:2], game.actions[-1]) == ("B1", "G1a attack M1")


def test_a_new_blip_takes_the_entry_nearest_to_where_it_is_going():
    game = Drill("A.+m+..B", schedule=2).play("end").play("B1 goto 6,1; B2 goto 2,1 from A")
    assert game.actions[:2] == ["B1 zone B", "B1 enter"]
    assert game["B2"].square == (2, 1)


def test_all_sends_the_closest_first_and_the_next_takes_the_place_of_the_fallen():
    game = Drill("ggg.m", facing=dict.fromkeys(["1,1", "2,1", "3,1"], "east")).play("end")
    game.play("all charge nearest until dead", 6, 1, 1, 1, 1, 6, 6, 6)
    assert game.state.dead == ("G3", "M1")


def test_a_blips_number_names_its_whole_brood():
    game = Drill("m+.b...", bag=[3]).play("end").play("B1 reveal; G1 face north")
    assert game.actions[-3:] == ["G1a face north", "G1b face north", "G1c face north"]


def test_all_passes_over_those_who_cannot_obey_but_a_named_piece_is_refused():
    assert Drill("mfm").play("all overwatch").actions == ["M1 overwatch", "M3 overwatch"]
    assert "flamer" in Drill("mfm").refusal("M1 M2 overwatch")
    assert "belongs to the genestealers" in Drill("m.g").refusal("G1 goto 2,1")


@pytest.mark.parametrize(
    ("typed", "orders"),
    [
        ("burn g1", ["M1 burn G1"]),
        ("flame 5 1", ["M1 flame 5,1"]),
        ("m1 flame 5,1 again", ["M1 flame 5,1"]),
        ("that's it, end turn", ["end"]),
        ("hold, end turn", ["end"]),
        ("ok done", ["end"]),
        ("m2 to 4,1 looking south", ["M2 goto 4,1 facing south"]),
        ("m1 and m2 to 4,1", ["M1 and M2 goto 4,1"]),
        ("m1 follows m2", ["M1 goto M2"]),
        ("m2 look south then set overwatch", ["M2 face south", "M2 overwatch"]),
        ("m1 follow", ["M1 goto M2"]),
        ("Rest follow", ["rest goto M2"]),
        ("everyone else close up", ["rest goto M2"]),
        ("m2 2 forward", ["M2 forward 2"]),
        ("m2 2 squares east", ["M2 move east 2"]),
        ("m2 east 2", ["M2 move east 2"]),
        ("m2 advance 2", ["M2 forward 2"]),
        ("m2 fix jam", ["M2 unjam"]),
        ("m1 torch g1", ["M1 flame G1"]),
        ("m2 keep shooting g1", ["M2 shoot G1 until dead"]),
        ("m2 shoot g1 till it dies", ["M2 shoot G1 until dead"]),
        ("g1 kill m2", ["G1 charge M2 until dead"]),
        ("b1 in from c to 4,1", ["B1 goto from C 4,1"]),
        ("b1 wait at c", ["B1 zone at C"]),
        ("m2 to 4,1, overwatch w/ cp", ["M2 goto 4,1", "M2 overwatch with cp"]),
        ("m2 move up to 4,1", ["M2 move to 4,1"]),
        ("m2 go down to 4 1 facing up", ["M2 go to 4,1 facing north"]),
        ("m2 move back to 4,1", ["M2 move to 4,1"]),
        ("m2 move down 2", ["M2 move south 2"]),
        ("m2 to 4 1 overwatch", ["M2 goto 4,1", "M2 overwatch"]),
        ("m2 shoot g1 twice", ["M2 shoot G1", "M2 shoot G1"]),
        ("pull m1 back to 1,1", ["M1 goto 1,1"]),
        ("m2 use cp to overwatch", ["M2 overwatch with cp"]),
        ("overwatch with everyone", ["all overwatch"]),
        ("m2 faces south and opens fire", ["M2 faces south", "M2 shoot"]),
        ("m2 4,1 east ow", ["M2 goto 4,1 east", "M2 ow"]),
        ("m2 unjam shoot g1 overwatch", ["M2 unjam", "M2 shoot G1", "M2 overwatch"]),
        ("m2 forward 2 open door", ["M2 forward 2", "M2 open door"]),
    ],
)
def test_a_hurried_line_with_one_meaning_is_taken(typed, orders):
    assert GAME.reader(Drill("fm..g").table.view("marines"))(typed) == orders


@pytest.mark.parametrize(
    "typed",
    [
        "burn g1",
        "m3 shoot g1 and again",
        "m3 shoot g1 then again",
        "that's it",
        "burn baby",
        "m3 move up",
        "m3 follow",
        "m1 m3 follow",
        "m3 goto 5,1 close to the door",
        "m3 leave door open",
        "m3 shoot g1 if g1 dead overwatch",
    ],
)
def test_a_line_is_refused_if_it_has_two_meanings_or_none(typed):
    with pytest.raises(Unreadable):
        GAME.reader(Drill("ffm..g").table.view("marines"))(typed)


def test_marines_in_no_file_are_asked_whom_they_follow():
    with pytest.raises(Unreadable, match="whom to follow"):
        GAME.reader(Drill("m.m.m").table.view("marines"))("rest follow")


def meant(game, typed):
    return [parse(order) for order in GAME.reader(game.table.view("marines"))(typed)]


def errand(drawing="m.$..>"):
    return Drill(drawing, goal={"kind": "carry"}, briefing="Go and fetch the recorder.")


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("m1 overwatch (cp)", "M1 overwatch with cp"),
        ("m1 overwatch for 2 CP", "M1 overwatch"),
        ("m1 goto 4,1 cp", "M1 goto 4,1 with cp"),
        ("m1 goto 4,1 +cp", "M1 goto 4,1 with cp"),
        (
            "m1 clear jam and fire at g1a until dead, use cp if needed",
            "M1 unjam|M1 shoot G1a until dead with cp",
        ),
        ("m1 kill g6a", "M1 shoot G6a until dead"),
        ("m1 finish off the nearest", "M1 shoot nearest until dead"),
        ("m1 head for the exit with cp", "M1 goto 6,1 with cp"),
        ("m1 go to exit", "M1 goto 6,1"),
        ("m1 make for 4,1", "M1 goto 4,1"),
        ("m1 go to the recorder and pick it up", "M1 goto 3,1|M1 take"),
        ("m1 run to 3,1 with cp and grab the recorder", "M1 goto 3,1 with cp|M1 take"),
    ],
)
def test_points_places_and_the_object_may_be_called_what_the_report_calls_them(typed, plain):
    assert meant(errand(), typed) == [parse(order) for order in plain.split("|")]


@pytest.mark.parametrize(
    "typed",
    [
        "m1 go to the exit",
        "m1 take the lead",
        "m1 goto 4,1 no cp",
        "m1 goto 4,1 without cp",
        "m1 goto 4,1 for 2 cp",
        "m1 goto 4,1 with 2 cp",
        "m1 goto 4,1, save cp",
    ],
)
def test_one_of_two_exits_or_a_limit_on_points_is_not_guessed(typed):
    with pytest.raises(Unreadable):
        meant(errand(">m$..>"), typed)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("m1 at 2,1 south, m2 1,1 south", "M1 deploy 2,1 south|M2 deploy 1,1 south"),
        ("put m1 on 2,1", "M1 deploy 2,1"),
        ("place m1 at 2,1 facing south", "M1 deploy 2,1 south"),
        ("m1 goto 2,1", "M1 goto 2,1"),
        ("m1 to 4,1", "M1 goto 4,1"),
    ],
)
def test_while_deploying_a_marine_and_a_start_square_put_him_there(typed, plain):
    game = Drill("11..", marines=[{"facing": "east"}] * 2)
    assert meant(game, typed) == [parse(order) for order in plain.split("|")]


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("M1 on overwatch. M2 stays put", "M1 overwatch|M2 hold"),
        ("m1 waits, everyone else on overwatch", "M1 hold|rest overwatch"),
        ("keep M2 where he is", "M2 hold"),
        ("leave the rest", "rest hold"),
        ("all overwatch but keep M2 back", "all overwatch except M2"),
        ("everyone but M2 overwatch", "all overwatch except M2"),
        ("m1-m3 overwatch", "M1 M2 M3 overwatch"),
        ("M1 about face", "M1 turn around"),
        ("m1 move up behind m3", "M1 goto M3"),
        ("m1 shoot the stealer, m2 covers", "M1 shoot nearest|M2 overwatch"),
        ("m1 shoot genestealer g2, m2 shoots too, end", "M1 shoot G2|M2 shoot G2|end"),
        ("m1 shoot g1a, m2 g2", "M1 shoot G1a|M2 shoot G2"),
        ("m1 face south, ow, m2 same", "M1 face south|M1 overwatch|M2 face south|M2 overwatch"),
        ("m1 shoot g1a till dead then g2a", "M1 shoot G1a until dead|M1 shoot G2a until dead"),
        ("m1 shoot twice", "M1 shoot|M1 shoot"),
        ("m1 overwatch facing east", "M1 face east|M1 overwatch"),
        ("m3 to 4,1 facing east on overwatch", "M3 goto 4,1 east|M3 overwatch"),
        ("m1 back up one and fire at will", "M1 back 1|M1 shoot nearest until dead"),
        ("rest move up", "rest goto M3"),
        ("m1 overwatch too", "M1 overwatch"),
        ("m1 back one", "M1 back 1"),
        ("m1 fire flamer at 4,1", "M1 flame 4,1"),
        ("m1 overwatch m2 overwatch end", "M1 overwatch|M2 overwatch|end"),
    ],
)
def test_what_a_hurried_marine_types(typed, plain):
    assert meant(Drill("mmm."), typed) == [parse(order) for order in plain.split("|")]


@pytest.mark.parametrize(
    "typed",
    [
        "M1 move forward to the end",
        "M1 move east end",
        "M1 hold the door",
        "M1 shoot the stealer by the door",
        "M1 shoot it",
        "M1 overwatch except M2",
        "all overwatch but M2 move 4,1",
        "M1 charge the flamer",
    ],
)
def test_a_line_that_may_mean_something_else_is_refused(typed):
    with pytest.raises(Unreadable):
        meant(Drill("mmm."), typed)


@pytest.mark.parametrize(
    ("orders", "watching"),
    [
        ("M1 face north\nrest overwatch", ["M2", "M3"]),
        ("rest overwatch\nM2 face north", ["M1", "M3"]),
        ("all overwatch\nM3 hold", ["M1", "M2"]),
        ("all overwatch except M1 and M3", ["M2"]),
        ("all face north except M1\nall overwatch", ["M1"]),
        ("M1 overwatch\nrest hold", ["M1"]),
    ],
)
def test_rest_hold_and_except_say_who_obeys(orders, watching):
    game = Drill("mmm.")
    game.play(orders)
    assert [name for name in ("M1", "M2", "M3") if game[name].watching] == watching


def test_it_is_the_only_genestealer():
    assert meant(Drill("m...g"), "m1 shoot it") == [parse("M1 shoot G1")]


def test_the_target_may_be_called_what_the_briefing_calls_it():
    game = Drill("f..*", goal={"kind": "burn"}, briefing="Go and burn the nest.")
    assert meant(game, "m1 burn the nest") == [parse("M1 flame 4,1")]
