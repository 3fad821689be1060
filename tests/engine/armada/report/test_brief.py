"""The stake, the few best options, the summary and the hint."""

from random import Random

from tests.engine.armada.sector import GAME, Sector


def offered(sector):
    return {option.order: option.note for option in GAME.brief(sector.view()).options}


def test_a_ship_is_offered_only_the_attacks_that_can_win():
    sector = Sector().field("Raider", "Scout").facing("Scout", "Scout+Film", "Titan")
    assert offered(sector) == {
        "advance": "play what you can afford, attack and end",
        "R1 attack B1": "destroys Scout, 6 plasma against 4",
        "R1 attack B2": "may destroy Scout, 6 plasma against 4",
        "end": "end the turn",
    }
    doubt, weak = sorted(GAME.brief(sector.view()).tips)
    assert "face-down card" in doubt
    assert weak.startswith("R2 can beat no enemy ship")


def test_an_anomaly_that_would_harm_only_its_player_is_not_offered():
    assert "play void" not in offered(Sector().field("Scout").hold("Void"))
    assert "play void" in offered(Sector().facing("Scout").hold("Void"))


def test_the_stake_has_the_readers_hit_points_first_and_what_the_mover_can_spend():
    sector = Sector().field("Mine", "Raider").send("R1 attack blue")
    assert GAME.brief(sector.view()).stake == (
        "Hit points: you 1000, Blue 994. Whoever reaches 0 loses. You can spend 1 ore."
    )
    assert GAME.brief(sector.view("blue")).stake.startswith("Hit points: you 994, Red 1000.")


def test_the_summary_puts_losses_before_launches():
    sector = Sector().field("Home", "Raider", "Raider").facing("Scout").hold("Scout", "Scout")
    sector.send("play scout, scout\nR1 attack B1\nR2 attack blue")
    assert GAME.summary(sector.view("blue"), sector.events) == [
        "You lost 6 hit points.",
        "You lost B1 Scout.",
        "Red launched R3 and R4.",
    ]
    assert "Red launches R3 Scout and R4 Scout." in sector.story()


def test_the_hint_sends_a_fleet_at_the_player_in_one_line():
    sector = Sector().field("Raider", "Raider", "Scout")
    assert GAME.hint(sector.view(), Random(0)) == "R1 R2 R3 attack blue\nend"


def test_the_hint_scans_once():
    sector = Sector().field("Raider+Seer").facing("Scout+Hop")
    sector.send(GAME.hint(sector.view(), Random(0)), careful=True)
    assert sector.story().count("scans") == 1


def test_the_hint_stops_at_the_attack_that_wins():
    sector = Sector().field("Raider")
    sector.blue.hit_points = 6
    assert GAME.hint(sector.view(), Random(0)) == "R1 attack blue"


def test_a_ship_survives_an_attack_but_an_anomaly_is_none():
    sector = Sector().field("Raider+Anchor").facing("Scout+Anchor+Screen").hold("Void")
    assert GAME.summary(sector.view(), sector.send("play void").events) == ["You played Void."]
    events = sector.send("R1 attack B1").events
    assert GAME.summary(sector.view(), events) == ["B1 Scout survived an attack."]


def test_the_stake_says_when_an_anomaly_has_stopped_all_attacks():
    view = Sector().field("Raider").view()
    assert "No ship may attack" not in GAME.brief(view).stake
    view.state.calm_until = view.state.turn
    assert "No ship may attack" in GAME.brief(view).stake


def notable(sector):
    return [line.text for line in GAME.narrate(sector.view(), sector.events) if line.notable]


def test_many_losses_are_counted_as_ships_and_planets():
    sector = Sector().field(*["Titan"] * 6).facing(*["Scout"] * 4, "Home")
    sector.send("R1 attack B1\nR2 attack B2\nR3 attack B3\nR4 attack B4\nR5 R6 attack BP1")
    assert GAME.summary(sector.view("blue"), sector.events) == ["You lost 4 ships and 1 planet."]


def test_the_notable_lines_name_what_destroyed_a_card_and_tell_of_hit_points():
    sector = Sector().field(*["Raider+^Anchor"] * 4).facing("Scout", "Scout+^Anchor", "Home")
    sector.hold("Void").send("play void\nR1 attack B2\nR2 R3 attack BP1\nR4 attack blue")
    assert notable(sector)[1:] == [
        "B1 Scout is destroyed by Void.",
        "B2 Scout is destroyed by R1 (6 plasma), and with it 1 upgrade.",
        "BP1 Home is destroyed by R3 and others (12 plasma).",
        "Blue loses 6 hit points, and has 994.",
    ]


def test_the_status_says_what_an_empty_deck_means():
    sector = Sector()
    assert "An empty deck" not in dict(GAME.status(sector.view()).facts)
    sector.blue.deck.clear()
    assert "plays on" in dict(GAME.status(sector.view()).facts)["An empty deck"]
