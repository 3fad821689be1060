"""A turn put together by clicking."""

from tests.engine.squads.field import Field
from tests.support.clicks import click, on_offer


def test_a_card_is_deployed_a_weapon_attached_and_a_target_chosen_in_one_turn():
    field = Field().field("Space Marine").hold("Scout Marine", "Heavy Bolter")
    table = field.facing("Warboss", "Warboss").table
    deploy = next(option for option in on_offer(table, "H1") if option.order != "deploy all")
    attach = next(o for o in on_offer(table, "H2") if o.order.startswith("attach heavy"))
    parts = [deploy, attach, click(table, "N1", "S2")]
    assert all(option.part for option in parts)
    assert "mean damage" in parts[-1].note
    field.turn("\n".join(option.order for option in parts))
    assert [len(unit.attached) for unit in field.north.units] == [1, 0]
    assert [shot.target.id for shot in field.attacks() if shot.attacker.id == "N1"] == ["S2"]


def test_a_weapon_in_hand_is_attached_by_clicking_a_friend_and_fired_by_clicking_an_enemy():
    table = Field().field("Space Marine").hold("Heavy Bolter").facing("Warboss").table
    assert click(table, "H1", "N1").order == "attach heavy bolter to N1"
    assert click(table, "H1", "S1").order == "play heavy bolter at S1"
