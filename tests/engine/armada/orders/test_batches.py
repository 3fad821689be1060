"""What a batch does about lines that are hopeless, or achieve nothing."""

import pytest

from tests.engine.armada.sector import CARDS, GAME, Sector, document


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("R9 attack B2", "you have no R9 in play"),
        ("B2 attack blue", "you have no B2 in play"),
        ("R2 attack B9", "Blue has no B9 in play"),
        ("R2 attack R1", "R1 is your own"),
        ("RP1 attack B2", "only ships attack"),
        ("play titan", "you hold no Titan"),
        ("play scuot", "did you mean 'Scout'"),
        ("fit gun to R9", "you have no R9 in play"),
        ("deck plain", "already chosen"),
        ("advance\nplay scout", "come last"),
    ],
)
def test_a_hopeless_line_after_a_fight_refuses_the_whole_batch(line, cause):
    sector = Sector().field("Raider", "Raider", "Home").facing("Scout+Hop", "Scout")
    assert cause in sector.hold("Scout", "Gun").refusal(f"R1 attack B1\n{line}")


def test_a_ship_launched_after_a_fight_may_be_given_orders():
    sector = Sector().field("Raider", "Home").facing("Scout+Hop").hold("Scout", "Gun")
    assert sector.send("R1 attack B1\nplay scout\nfit gun to R2\nR2 dodge never").hand() == []


def test_a_card_that_an_anomaly_may_draw_is_not_refused_beforehand():
    pack = GAME.read_scenario(document(CARDS + "Archive,anomaly,,1,,,,,,,,,draw 1\n"))
    sector = Sector(pack).field("Home").hold("Archive")
    sector.red.deck = sector.table.dealer.shuffle(["Scout"])
    assert len(sector.send("play archive\nplay scout").red.ships) == 1


@pytest.mark.parametrize("closer", ["end", "pass", "advance"])
def test_an_attack_that_could_not_be_made_leaves_a_careful_turn_open(closer):
    sector = Sector().field("Raider", "Raider").facing("Scout+Screen+Screen+Bunker", "Titan")
    sector.send(f"R1 attack B1\nR2 attack blue\n{closer}", careful=True)
    assert "achieved nothing" in sector.notes and sector.state.to_act == ("red",)


@pytest.mark.parametrize(("last", "mover"), [("", "red"), ("end anyway", "blue")])
def test_a_redraw_is_held_back_like_the_end_of_a_turn(last, mover):
    sector = Sector().facing("Scout").hold("Titan")
    sector.send(f"dodge never\nattack B1\nredraw\n{last}", careful=True)
    assert sector.state.to_act == (mover,)


@pytest.mark.parametrize(
    ("enemy", "orders"),
    [
        ("Titan", "play all\nattack all"),
        ("Titan", "dodge wary\n12 Acacia Avenue"),
        ("Scout", "R1 attack B1\nR2 attack B1"),
    ],
)
def test_a_needless_line_does_not_keep_a_careful_turn_open(enemy, orders):
    sector = Sector().field("Raider", "Raider").facing(enemy).send(f"{orders}\nend", careful=True)
    assert "was skipped" in sector.notes and sector.state.to_act == ("blue",)
