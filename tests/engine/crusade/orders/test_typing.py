"""Orders as a hurried person types them, and chat that uses the same words."""

import pytest

from engine.core.errors import Unreadable
from tests.engine.crusade.drill import GAME, Drill

DRILL = Drill(walls=[f"6,{row} east" for row in range(1, 5)]).figure("W1", "1,1")
DRILL.give("blind-grenades", "fire", "move-it", "melta-bomb", "targeter-shuriken-cannon")
DRILL.figure("W7", "1,2", "shuriken-cannon").figure("W9", "1,3", "las-cannon")
DRILL.alien("ork", "12,1").alien("android", "4,1", "9,1").alien("gretchin", "5,2", "3,2")


def read(line, seat="eldar"):
    return GAME.reader(DRILL.view(seat))(line)


def complaint(line, seat="eldar"):
    with pytest.raises(Unreadable) as caught:
        read(line, seat)
    return caught.value


def suggestion(line):
    return complaint(line).suggestion


def meanings(lines):
    return [GAME.parse(line.lower(), GAME.rules) for line in lines]


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("W1 move to 9 5", "W1 goto 9,5"),
        ("W9 shoot 01, move 2,3", "W9 shoot O1 move 2,3"),
        ("W1 go to 5,1 to scan board 3", "W1 goto 5,1"),
        ("w1 go for the ork o1", "W1 charge O1"),
        ("the rest head to board 2", "all goto board 2"),
        ("w1 shoot the orks", "W1 shoot O1"),
        ("w1 shoot g1, w7 too", "W1 shoot G1|W7 shoot G1"),
        ("w1 go kill o1", "W1 charge O1"),
        ("Rest towards board 2", "all goto board 2"),
        ("w7 goto 2,3 and shoot whatever shows up", "W7 goto 2,3 shoot best"),
        ("Everyone in, advance to 5,3", "all advance to 5,3"),
        ("w1 shoot g1, w7 g2, w9 at o1", "W1 shoot G1|W7 shoot G2|W9 shoot O1"),
        ("w1 shoot g1, exarch g2", "W1 shoot G1|EX shoot G2"),
        ("w1 shoot g1, everyone else too", "W1 shoot G1|all shoot G1"),
        ("w1 and w7 both shoot g1", "W1 W7 shoot G1"),
        ("w1 move next to w7", "W1 goto W7"),
        ("rest close in", "rest advance"),
        ("w1 shoot g1, w7 too if its still alive", "W1 shoot G1|W7 shoot G1"),
        ("w1 shoot g1, w7 finish it off", "W1 shoot G1|W7 shoot G1 until dead"),
        ("w1 shoot the gretchin at 5,2", "W1 shoot G1"),
        ("w1 grab the token", "W1 goto token"),
        ("w1 run to 4,4 dont stop", "W1 goto 4,4 nonstop"),
        ("Rest shoot what they can", "rest shoot best"),
        ("Rest retreat to the screen", "rest goto screen"),
        ("Ok thats it end turn", "end"),
        ("everybody out", "all leave"),
        ("w9 come up to 3,2", "W9 goto 3,2"),
        ("retreat w1 to 2,2", "W1 goto 2,2"),
        ("w1 fire on the ork", "W1 shoot O1"),
        ("w1 go back to 2 2", "W1 goto 2,2"),
        ("w7 2 9", "W7 goto 2,9"),
        ("w1 3,9 w10 2 9 shoot g1", "W1 goto 3,9|W10 goto 2,9 shoot G1"),
        ("W1 12,7", "W1 goto 12,7"),
        ("W1 go to (9,5) and shoot the nearest enemy", "W1 goto 9,5 shoot nearest"),
        ("warrior 1 shoots gretchin 2 til dead", "W1 shoot G2 until dead"),
        ("shoot G1 with the exarch", "EX shoot G1"),
        ("everybody advance", "all advance"),
        ("W1 advance to the exit", "W1 advance to screen"),
        ("w1 fight g2 and escape through the screen", "W1 fight G2 leave"),
        ("w1 get out via the psychic screen", "W1 leave"),
        ("Play grenades", "play blind-grenades"),
        ("w1 shoots the ork", "W1 shoot O1"),
        ("w7 shoot the orc 3 times", "W7 shoot O1 thrice"),
        ("w1 shoot android 2", "W1 shoot A2"),
        ("w1 shoot android", "W1 shoot A1"),
        ("w1 to 8 2 and shoot the android", "W1 goto 8,2 shoot A2"),
        ("w1 charge the nearest gretchin", "W1 charge G2"),
        ("las cannon to 6,2 and fire", "W9 goto 6,2 shoot"),
        ("w1 shoot g1, shuriken cannon shoot g2", "W1 shoot G1|W7 shoot G2"),
        ("w9 shoot g1 with las cannon", "W9 shoot G1 with las-cannon"),
        ("w1 shoot g1, the las cannon shoots g2", "W1 shoot G1|W9 shoot G2"),
        ("w1 shoot g1 and the exarch shoot g2", "W1 shoot G1|EX shoot G2"),
        ("w1 kill o1", "W1 shoot O1 until dead"),
        ("w7 keep shooting", "W7 shoot"),
        ("w7 and w9 stay", "W7 W9 hold"),
        ("everyone else stays put", "others hold"),
        ("leave the rest", "others hold"),
        ("The others wait", "others hold"),
        ("all advance apart from W2", "W2 hold|all advance"),
        ("rest of the squad advance", "all advance"),
        ("rest run for the screen", "all leave"),
        ("w1 w2 to the screen", "W1 W2 goto screen"),
        ("w2 shoot g2 if alive", "W2 shoot G2 if G2 alive"),
        ("exarch fights o1 then falls back to 8,5", "EX fight O1 goto 8,5"),
        ("ex fight o1 and get out", "EX fight O1 leave"),
        ("everybody else get out", "all leave"),
        ("heavies get out", "heavies leave"),
        ("everyone else shoot", "all shoot"),
        ("the others advance", "all advance"),
        ("others shoot if they can", "all shoot if able"),
        ("w7 fire everything", "W7 shoot best"),
        ("w7 shoot g1 3 times", "W7 shoot G1 thrice"),
        ("w1 shoot o1 then run for the exit", "W1 shoot O1 leave"),
        ("w1 head for the token", "W1 goto token"),
        ("use fire card", "play fire"),
        ("fire card", "play fire"),
        ("move it card, w1 goto 3,3", "play move-it|W1 goto 3,3"),
        ("card: move it", "play move-it"),
        ("W1 shoot G1, G2", "W1 shoot G1 G2"),
        ("W1, W2 and W3 advance", "W1-W3 advance"),
        ("W1 goto 3,3; shoot G1; done", "W1 goto 3,3 shoot G1|end"),
        ("W1 shoot G1, W2 shoot G2", "W1 shoot G1|W2 shoot G2"),
        ("w1 5,11 w7 4,9 w9 4,10", "W1 goto 5,11|W7 goto 4,9|W9 goto 4,10"),
        ("w1 goto 3,3 shoot best w7 hold", "W1 goto 3,3 shoot best|W7 hold"),
        ("w1 shoot g1 w7 shoot g1 g2 ex charge o1", "W1 shoot G1|W7 shoot G1 G2|EX charge O1"),
        ("w1 goto w7 shoot g1", "W1 goto W7 shoot G1"),
        ("w1 shoot g1 if w7 dead", "W1 shoot G1 if W7 dead"),
        ("oops. ex charge o1", "EX charge O1"),
        ("hi, w1 shoot g1, w7 hold", "W1 shoot G1|W7 hold"),
        ("Hi! swap move it for fire", "swap move-it for fire"),
        ("done thanks", "end"),
        ("w1 shoot g1, done, cheers", "W1 shoot G1|end"),
        ("W1 advances and W2 advances", "W1 advance|W2 advance"),
        ("W1 shoot G1 then W2 goto 3,3 then shoot G2", "W1 shoot G1|W2 goto 3,3 shoot G2"),
        ("play fire; W1 shoot G1, all advance", "play fire|W1 shoot G1|all advance"),
        ("; ".join(["W1 shoot G1 twice"] * 12), "|".join(["W1 shoot G1 twice"] * 12)),
    ],
)
def test_a_squad_is_understood(typed, clean):
    assert meanings(read(typed)) == meanings(clean.split("|"))


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("reinforce 2 x orks near W1", "reinforce ork ork near W1"),
        ("plan board 1 2 orks 3 4", "plan board 1 ork ork 3,4"),
        ("play re-deploy B4 12,7, B5 3,3", "play re-deploy B4 12,7 B5 3,3"),
        ("other blips stay put", "blips hold"),
        ("other blips advance", "blips advance"),
        ("bring in 2 orks near w1", "reinforce ork ork near W1"),
        ("bring in 2 androids at 7,1 and 8,1", "reinforce android 7,1|reinforce android 8,1"),
        ("orks shoot the las cannon", "orks shoot W9"),
        ("orks attack, gretchin shoot", "orks attack|gretchin shoot"),
    ],
)
def test_the_alien_is_understood(typed, clean):
    assert meanings(read(typed, "alien")) == meanings(clean.split("|"))


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("w1 shot nearst", "W1 shoot nearest"),
        ("all advnce", "all advance"),
        ("w1 goto", "W1 goto 12,7"),
        ("w1", "W1 advance"),
        ("shoot nearest", "all shoot nearest"),
        ("play blind grnades", "play blind grenades"),
        ("cards fire, xyzzy", "cards fire"),
        ("reinforse ork", "reinforce ork"),
        ("plan board 1 ork board 2", "plan board 1 ork board 2 none"),
        ("pass", "end"),
        ("W1 frobnicate 3,4", "W1 goto 3,4"),
        ("w1 shoot the gretchin", "w1 shoot G2"),
        ("w1 fight o1 and gloat", "W1 fight O1"),
        ("reinforce 3 androids at 7,1 and 8,1", "reinforce android android android near 7,1"),
        ("w1 to w3 shoot", "w1-w3 shoot"),
        ("W1 charge to exit", "W1 advance to exit"),
    ],
)
def test_a_slip_or_a_line_with_two_meanings_gets_a_suggestion(line, meant):
    assert suggestion(line) == meant


def test_same_does_not_send_a_second_figure_to_the_firsts_square():
    assert complaint("w1 2,2 shoot best, w7 same")


def test_the_text_boards_list_of_figures_is_no_order():
    assert complaint("~ W1 5,3; W7 6,2")


def test_a_complaint_names_the_word_that_no_spelling_mends():
    assert str(complaint("w1 to 4,4 and shoots the moon")).startswith("'moon' means nothing")
    assert str(complaint("w1 2,9 w7 2,10, cannon 1,9")).startswith("'cannon' means nothing")
    assert str(complaint("w1 to 5,2, rest advance behind him")).startswith("'behind' means")
    assert str(complaint("w1 shoot the gretchin")) == "'gretchin' may be any of G2 and G1"


@pytest.mark.parametrize(
    "line",
    [
        *("Thanks, see you on Friday", "Attack is the best defence, as they say", "All the best"),
        *("Take care", "Take five", "Play it safe", "Play on!", "Play well!", "Drop me a line"),
        *("Orks are a nuisance", "W3 is doomed, I fear", "Plan B, then", "All hit", "Charge!"),
        *("Nice attack on my Exarch!", "Fire away", "Hold on", "Commander Shepard", "Go home"),
        *("Use your head", "Bring it on", "Bring a friend", "Everyone else is away", "Get out!"),
        *("Fire at will", "Run for the exit", "Come if you can"),
        *("Hi all, done", "Sorry, W3 is doomed", "Nice card", "Thanks for the card"),
        *("Keep shooting", "I will kill the ork", "The las cannon is great"),
    ],
)
def test_chat_gets_none(line):
    assert suggestion(line) == ""


def test_a_word_of_courtesy_takes_its_comma_with_it():
    assert read("ok, play fire") == ["play fire"]


def test_both_is_the_whole_of_a_squad_of_two_and_of_no_other():
    two = Drill().figure("W1", "1,1").figure("W2", "1,2")
    assert GAME.reader(two.view("eldar"))("both leave") == ["all leave"]
    assert complaint("both leave")


def test_to_kill_is_to_fight_where_that_is_the_best_attack():
    drill = Drill().figure("EX", "2,2").give("dire-sword").alien("chaos-marine", "3,2", "9,5")
    understand = GAME.reader(drill.view("eldar"))
    assert meanings(understand("Ex kill c1, head for board 4")) == meanings(
        ["EX fight C1 goto board 4"]
    )
    assert understand("ex kill c2") == ["EX shoot C2 until dead"]


def test_falling_back_is_echoed_as_a_plain_goto():
    assert read("w1 fall back to 6,1") == ["W1 goto 6,1"]


def test_telling_the_rest_to_stay_stops_nobody_who_has_an_order():
    drill = Drill().figure("W1", "1,1").figure("W2", "1,2")
    orders = GAME.reader(drill.view("eldar"))("warriors goto 3,1, everyone else stay put")
    drill.play("\n".join(orders))
    assert drill.state.pieces["W1"].square != (1, 1)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("w8 fire missile at o1", "W8 shoot O1"),
        ("w8 to 2,1 and shoot the missile launcher at o1", "W8 goto 2,1 shoot O1"),
        ("w8 fire missile", "W8 shoot"),
        ("w8 shoot at the missile launcher", "W8 shoot C1"),
    ],
)
def test_an_attackers_own_weapon_is_not_taken_for_an_enemy_who_has_one(typed, clean):
    drill = Drill().figure("W8", "1,1", "missile-launcher").alien("ork", "9,1")
    drill.alien("chaos-heavy", "9,3")["C1"].weapons = ("missile-launcher",)
    assert meanings(GAME.reader(drill.view("eldar"))(typed)) == meanings([clean])


def test_an_event_and_its_victim_need_no_verb():
    drill = Drill().figure("W7", "1,1", "shuriken-cannon").event("out-of-ammo")
    assert meanings(GAME.reader(drill.view())("Out of ammo on w7")) == meanings(
        ["play out-of-ammo W7"]
    )


def test_an_example_has_the_lines_own_piece():
    assert "write it like 'G1 goto 12,7'" in str(complaint("g1 goto 3,3 and bomb w1", "alien"))


def test_the_rest_may_be_left_to_the_computer():
    assert read("auto the rest") == ["auto"]


@pytest.mark.parametrize("line", ["W1 shoot G1, W7", "W1 shoot G1 G2 and W7 twice"])
def test_a_friend_after_a_target_is_never_one_more_target(line):
    assert "W7, who is yours" in str(complaint(line))
