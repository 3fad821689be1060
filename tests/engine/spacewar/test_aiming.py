"""What a click does."""

from random import Random

from engine.spacewar.attack.rules.deployment import sealed_layout
from tests.engine.spacewar.laid import play, shipped
from tests.support.clicks import click, on_offer


def test_a_set_up_is_made_by_clicking_a_card_and_then_a_square():
    table = shipped("attack", 1)
    seat = table.to_act[0]
    general = next(o for o in table.game.options(table.view(seat)) if o.order.startswith("general"))
    square = on_offer(table, general.piece)[5].target
    play(table, seat, f"{general.order}\n{click(table, general.piece, square).order}")
    cards, post = sealed_layout(table.view(seat))
    assert (post, f"C{cards[square] + 1}") == (square, general.piece)


def test_every_card_that_can_get_at_an_enemy_is_offered_the_attack_and_not_only_the_best():
    table = shipped("attack", 1)
    while table.state.round < 4:
        seat = table.to_act[0]
        play(table, seat, table.game.bots["tactical"](table.view(seat), Random(1)))
    options = table.game.options(table.view(table.to_act[0]))
    best = [option for option in options if option.group.startswith("Move and attack")]
    cards = {option.piece for option in options if option.piece}
    able = [(card, one.target) for one in best for card in cards if click(table, card, one.target)]
    assert len(able) > len(best) > 0


def test_a_click_on_the_top_card_calls_nothing_and_a_standing_call_is_on_offer():
    table = shipped("standard", 1)
    seat = table.to_act[0]
    assert click(table, seat, seat) is None
    play(table, seat, next(o.order for o in on_offer(table, seat) if "always speed" in o.order))
    assert "speed for" in dict(table.game.status(table.view(seat)).facts)["Your standing calls"]
