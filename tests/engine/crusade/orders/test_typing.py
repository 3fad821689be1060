"""Orders as a hurried person types them, and chat that uses the same words."""

import pytest

from engine.core.errors import Unreadable
from tests.engine.crusade.drill import GAME, Drill

DRILL = Drill().figure("W1", "1,1").give("blind-grenades", "fire", "move-it", "melta-bomb")


def read(line, seat="eldar"):
    return GAME.reader(DRILL.view(seat))(line)


def suggestion(line):
    with pytest.raises(Unreadable) as caught:
        read(line)
    return caught.value.suggestion


def meanings(lines):
    return [GAME.parse(line.lower(), GAME.rules) for line in lines]


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("W1 move to 9 5", "W1 goto 9,5"),
        ("W1 12,7", "W1 goto 12,7"),
        ("W1 go to (9,5) and shoot the nearest enemy", "W1 goto 9,5 shoot nearest"),
        ("warrior 1 shoots gretchin 2 til dead", "W1 shoot G2 until dead"),
        ("shoot G1 with the exarch", "EX shoot G1"),
        ("everybody advance", "all advance"),
        ("W1 advance to the exit", "W1 advance to screen"),
        ("Play grenades", "play blind-grenades"),
        ("W1 shoot G1, G2", "W1 shoot G1 G2"),
        ("W1, W2 and W3 advance", "W1-W3 advance"),
        ("W1 goto 3,3; shoot G1; done", "W1 goto 3,3 shoot G1|end"),
        ("W1 shoot G1, W2 shoot G2", "W1 shoot G1|W2 shoot G2"),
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
        ("w1 to w3 shoot", "w1-w3 shoot"),
        ("W1 charge to exit", "W1 advance to exit"),
    ],
)
def test_a_slip_or_a_line_with_two_meanings_gets_a_suggestion(line, meant):
    assert suggestion(line) == meant


@pytest.mark.parametrize(
    "line",
    [
        *("Thanks, see you on Friday", "Attack is the best defence, as they say", "All the best"),
        *("Take care", "Take five", "Play it safe", "Play on!", "Play well!", "Drop me a line"),
        *("Orks are a nuisance", "W3 is doomed, I fear", "Plan B, then", "All hit", "Charge!"),
        *("Nice attack on my Exarch!", "Fire away", "Hold on", "Commander Shepard", "Go home"),
    ],
)
def test_chat_gets_none(line):
    assert suggestion(line) == ""
