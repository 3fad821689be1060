"""The order language, its shorthands, and what a player is offered."""

from random import Random

import pytest

from engine.armada.rules.model.events import Attacked
from engine.core.chance import FastDealer
from pbem.catalog.scenarios import load_scenario
from tests.engine.armada.sector import GAME, Sector


def test_every_example_in_the_phrasebook_can_be_read():
    for sector in (Sector(), Sector(credits=20)):
        assert all(GAME.parse(line.lower(), 1) for line, _ in GAME.phrasebook(sector.view()))


@pytest.mark.parametrize(
    ("orders", "cause"),
    [
        ("play scuot", "did you mean 'Scout'"),
        ("play titan", "you hold no Titan (you hold Scout)"),
        ("R7 attack B1", "you have no R7 in play (in play: R1, RP1)"),
        ("R1 attack B7", "Blue has no B7 in play"),
        ("R1 attack red", "red is your own"),
        ("RP1 attack B1", "only ships attack"),
        ("R1 attack B1\nR1 attack B1", "already attacked"),
        ("advance\nplay scout", "come last"),
        ("deck plain", "already chosen"),
    ],
)
def test_a_wrong_order_is_refused_with_its_cause(orders, cause):
    assert cause in Sector().field("Scout", "Home").facing("Titan").hold("Scout").refusal(orders)


def test_an_upgrade_may_be_fitted_by_name_to_a_ship_of_the_same_mail():
    sector = Sector().field("Home", "Scout").hold("Scout", "Gun")
    assert sector.send("Play Scout.\nfit gun on scout, face up").shown("R2") == ["Gun"]


def test_a_card_keeps_the_id_that_the_report_gave_it_while_the_hand_shrinks():
    sector = Sector().hold("Home", "Raider", "Scout", "Gun").send("play H1, H3\nfit H4 to R1")
    assert sector.hand() == ["Raider"]


def test_advance_is_a_whole_turn():
    sector = Sector().facing("Scout").hold("Gun", "Mine", "Raider", "Scout", "Home", "Titan")
    sector.send("advance")
    assert [unit.card.name for unit in sector.red.units] == ["Raider", "Scout", "Home"]
    assert (sector.blue.ships, sector.blue.hit_points, sector.state.to_act) == ([], 994, ("blue",))
    assert sector.hand() == ["Mine", "Titan"]


def test_advance_spares_a_kept_card_and_an_anomaly_that_would_hurt_its_player_more():
    assert Sector().hold("Home", "Scout").send("keep scout\nadvance").hand() == ["Scout"]
    assert Sector().field("Scout").hold("Void").send("advance").hand() == ["Void"]
    assert Sector().facing("Scout").hold("Void").send("advance").blue.ships == []


def test_advance_throws_away_a_full_hand_that_cannot_be_played():
    assert "Titan" not in Sector().hold(*["Titan"] * 6).send("advance").hand()
    assert "Titan" in Sector().hold(*["Titan"] * 5).send("advance").hand()


def test_each_ship_takes_the_first_target_that_is_left():
    sector = Sector().field("Raider", "Raider", "Raider", "Raider").facing("Scout+Hop", "Scout")
    sector.send("attack B1, B2, player")
    assert [event.target for event in sector.of(Attacked)] == ["B1 Scout", "B2 Scout", "Blue"]


@pytest.mark.parametrize(
    ("defender", "orders", "note"),
    [
        ("Scout", "R1 attack B1\nR2 attack B1", "B1 is no longer in play"),
        ("Scout+Screen", "R1 attack B1\nR2 attack blue", "Blue still has ships"),
        ("Scout+Hop", "R1 R2 attack B1\nR2 attack blue", "already attacked"),
    ],
)
def test_a_line_that_the_fight_has_made_pointless_is_skipped(defender, orders, note):
    sector = Sector().field("Raider", "Raider").facing(defender).send(orders + "\nend")
    assert note in sector.notes
    assert sector.state.to_act == ("blue",)


def test_a_report_lists_the_attacks_that_would_tell_and_the_fewest_ships_for_a_planet():
    def listed(sector):
        return [o.order for o in GAME.options(sector.view()) if o.listed and "attack" in o.order]

    assert listed(Sector().field("Raider").facing("Scout", "Titan")) == [
        "R1 attack B1 with 6 plasma"
    ]
    siege = Sector().field("Scout", "Raider", "Raider").facing("Home")
    assert listed(siege)[-1] == "R2 R3 attack BP1 with plasma"


def test_hints_play_a_whole_game_at_one_mail_a_turn_and_options_point_at_cards_in_the_scene():
    sector = Sector(
        load_scenario("armada/sector").scenario.model_copy(update={"turns": 8}),
        FastDealer(Random(1)),
    )
    while not sector.state.outcome:
        turn, view = sector.state.turn, sector.view(sector.state.mover.seat)
        ids = {card.id for zone in GAME.scene(view, []).zones for card in zone.cards}
        assert {end for o in GAME.options(view) for end in (o.piece, o.target)} <= {*ids, None}
        sector.send(GAME.hint(view, Random(turn)), view.seat, careful=True)
        assert sector.state.outcome or sector.state.turn == turn + 1, sector.notes
