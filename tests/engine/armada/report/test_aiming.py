"""What a click does."""

from tests.engine.armada.sector import Sector
from tests.support.clicks import click


def test_a_click_on_a_ship_fits_the_picked_upgrade_to_it_face_down():
    sector = Sector().field("Home", "Scout", "Raider").hold("Gun")
    sector.send(click(sector.table, "H1", "R1").order)
    assert [[upgrade.card for upgrade in ship.upgrades] for ship in sector.red.ships] == [
        [None],
        [],
    ]


def test_a_click_on_an_enemy_attacks_with_a_gun_that_is_enough():
    sector = Sector().field("Home", "Scout+Laser").facing("Home", "Scout")
    assert click(sector.table, "R1", "B1").note.startswith("destroys Scout")
