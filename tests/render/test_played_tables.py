"""The card games' own tables, over whole games, as a phone shows them."""

from functools import cache
from random import Random
from statistics import median

import pytest

from engine.core.bots import bots_of, play_turn
from engine.core.cards import Spread
from engine.core.chance import FastDealer
from engine.core.game import Setup
from engine.core.table import Table
from pbem.catalog.scenarios import load_scenario
from pbem.render import draw_text
from pbem.render.art.shapes import Text
from pbem.render.cards.page import lay_out
from tests.render.layouts import assert_tidy, cards_of, said, words

GAMES = {
    "squads": ("squads/skirmish", {}),
    "hordes": ("squads/skirmish", {"north": "tyranids", "south": "orks"}),
    "armada": ("armada/sector", {}),
    "long armada": ("armada/sector", {"red": "bastion", "blue": "phantoms"}),
    "attack": ("spacewar/attack", {"abilities": True, "packs": 2, "terrain": True}),
    "attack-4": ("spacewar/attack-4", {"abilities": True}),
    "doubles": ("spacewar/doubles", {}),
    "standard-6": ("spacewar/standard-6", {}),
}
every_game = pytest.mark.parametrize("name", GAMES)


@cache
def scenes(name):
    """What each seat is shown before and after it moves, and what all are shown at the end."""
    scenario, options = GAMES[name]
    found, generator = load_scenario(scenario), Random(0)
    game, setup = found.game, Setup(found.scenario, found.game.rules, found.settle({}) | options)
    table, events = Table.start(game, setup, FastDealer(generator))
    shown, told = [], {}
    while table.to_act:
        seat = table.to_act[0]
        shown.append(game.scene(table.view(seat), events[told.get(seat, 0) :]))
        told[seat] = len(events)
        events += play_turn(table, seat, bots_of(game)["tactical"], generator).events
        shown.append(game.scene(table.view(seat), events[told[seat] :]))
    return shown + [game.scene(table.view(seat), events) for seat in (*table.seats, None)]


@every_game
def test_a_table_fits_two_screens_and_usually_far_less(name):
    layouts = [lay_out(scene) for scene in scenes(name)]
    assert {layout.width for layout in layouts} == {390}
    assert max(layout.height for layout in layouts) <= 1400
    assert median(layout.height for layout in layouts) <= 1100


@every_game
@pytest.mark.parametrize("wide", [False, True])
def test_nothing_is_covered_or_cut_off(name, wide):
    for scene in scenes(name)[::3]:
        assert_tidy(scene, wide)


@every_game
def test_ids_names_and_figures_off_the_board_are_large_enough_to_read(name):
    for scene in scenes(name)[::3]:
        for tile, _, _, card, square in cards_of(scene):
            if square or not card.name:
                continue
            texts = [text for stamp in tile.stamps for text in stamp.art if isinstance(text, Text)]
            assert min(text.size for text in texts) >= 10.5
            large = " ".join(text.words for text in texts if text.size >= 11)
            for wanted in (card.id, *card.name.split(), *(value for _, value in card.stats)):
                assert wanted in large


@every_game
def test_a_square_is_at_least_26_pixels(name):
    for scene in scenes(name)[::3]:
        squares = [one.tile for one in lay_out(scene).placed if one.square and not one.card]
        boards = [zone for zone in scene.zones if isinstance(zone, Spread)]
        assert len(squares) == sum(board.width * board.height for board in boards)
        assert all(min(tile.width, tile.height) >= 26 for tile in squares)


@every_game
def test_the_text_is_not_taken_for_quotation_and_fits_a_terminal(name):
    for scene in scenes(name):
        for line in draw_text(scene).splitlines():
            assert len(line) <= 72
            assert not line.lstrip().startswith(tuple("|>:}#"))


def test_the_ranges_of_squads_are_explained_once():
    scene = scenes("hordes")[5]
    assert words(scene).count("CC: close combat") == draw_text(scene).count("CC: close") == 1


def test_attack_shows_who_fell_on_the_board_by_a_short_name():
    fallen = [
        one
        for scene in scenes("attack")
        for one in cards_of(scene)
        if one.square and one.card.fallen
    ]
    assert fallen
    for one in fallen:
        assert one.card.short_name in one.card.name.split()
        assert one.card.short_name in said(one.tile).replace("- ", "")
