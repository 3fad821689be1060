import io
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageFont

from engine.core.cards import Backdrop, Card, Emblem, Row, Spread, Tabletop
from pbem.render import draw_png
from pbem.render.cards.page import TALLEST, TWO_SCREENS, lay_out
from pbem.render.lettering import measure, wrap
from tests.render.layouts import apart, area, assert_tidy, cards_of, lines, said, words
from tests.render.tables import armada, board, duel, squads, table

SCENES = {
    "squads": squads(20),
    "duel": duel(),
    "armada": armada(),
    "chequered": board(),
    "grid": board(10, 7, chequered=False),
}
typical = pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)


def picture(scene):
    return Image.open(io.BytesIO(draw_png(scene)))


def assert_told_apart(cards, least):
    def glance(card):
        image = picture(table(card)).convert("L").reduce(2)
        return image.crop(area(cards_of(table(card))[0]))

    glances = {name: glance(card) for name, card in cards.items()}
    for first, second in combinations(glances, 2):
        contrast = ImageChops.difference(glances[first], glances[second]).histogram()
        assert sum(contrast[64:]) >= least, (first, second)


@typical
def test_no_card_or_word_covers_another_or_is_cut_off(scene):
    assert lay_out(scene).width == 390
    assert_tidy(scene)


@typical
def test_every_face_is_laid_out_with_its_id_and_whole_name(scene):
    faces = [placed for placed in cards_of(scene) if placed.card.name]
    assert Counter(placed.card for placed in faces) == Counter(
        card for zone in scene.zones for card in zone.cards if card.name
    )
    for placed in faces:
        assert placed.card.name in said(placed.tile).replace("- ", "")
        assert placed.card.id in said(placed.tile)


@pytest.mark.parametrize("columns", [(), ("Hits",)], ids=["face", "strip"])
def test_a_card_shows_all_that_it_says(columns):
    scope = Card("Scope", "w2", stats=(("Range", "+1"),), badges=("spent",))
    rifle = Card("Rifle", "w1", text=("Two dice",), attached=(scope,))
    stats, attached = (("Hits", "2/4"),), (rifle, Card(count=2))
    scout = Card("Scout", "a1", "Unit", None, 0, stats, ("Fast",), ("general",), attached, 3)
    shown = words(Tabletop("", (Row("", (scout,), columns),), key="Key"))
    assert set(shown.split()) - {"+"} == {
        *("Scout", "a1", "Unit", "Hits", "2/4", "Fast", "general", "x3", "Rifle", "w1", "Two"),
        *("dice", "Scope", "w2", "Range", "+1", "spent", "face", "down", "x2", "Key"),
    }


def test_emblems_differ_in_grey_at_phone_width():
    assert_told_apart({kind: Card("A", emblem=kind, side=0) for kind in (*Emblem, None)}, 150)


def test_sides_and_states_differ_in_grey_at_phone_width():
    cards = {side: Card("A", side=side) for side in (*range(8), None)}
    cards |= {state: Card("A", side=0, **{state: True}) for state in ("fresh", "fallen")}
    assert_told_apart(cards, 5)


def test_a_long_heading_is_given_no_more_room_than_its_tile_has():
    scene = Tabletop("", (Row("The table, with every card that has been seen", (Card(),)),))
    tile = next(one.tile for one in lay_out(scene).placed if "seen" in said(one.tile))
    assert all(stamp.x + text.room <= tile.width for stamp in tile.stamps for text in stamp.art)


def test_a_figure_stays_with_the_word_before_it():
    assert wrap("Carbine: 2 dice, hits on 4+", 10.5, 105) == ["Carbine: 2 dice, hits", "on 4+"]


def test_a_figure_in_a_list_stays_with_what_it_counts():
    assert wrap("Attack 90 plasma, 90 chronotic", 11, 110) == ["Attack 90 plasma,", "90 chronotic"]


def test_a_long_run_of_like_backs_becomes_a_pile_but_backs_with_ids_do_not():
    assert [placed.card for placed in cards_of(table(*[Card()] * 30))] == [Card(count=30)]
    assert len(cards_of(table(*(Card(id=str(n)) for n in range(30))))) == 30


def test_decks_share_a_line_and_an_empty_row_and_the_title_take_no_room():
    scene = Tabletop("", (Row("Deck", (Card(count=9),)), Row("Hand", (Card(),)), Row("Lost", ())))
    assert len({placed.y for placed in cards_of(scene)}) == 1
    assert lay_out(replace(scene, title="War")) == lay_out(Tabletop("", scene.zones[:2]))


def test_a_figure_on_a_strip_lies_under_its_column_s_name():
    cards = (Card("Scout", "a1", stats=(("Speed", "6"), ("Hits", "2/4"), ("Cost", "3"))),)
    scene = Tabletop("", (Row("Squad", cards, ("Hits", "Speed")),))
    middles = {
        line: one.x + (left + right) / 2
        for one in lay_out(scene).placed
        for line, (left, _, right, _) in lines(one.tile)
    }
    assert middles["2/4"] == pytest.approx(middles["Hits"], abs=2)
    assert middles["6"] == pytest.approx(middles["Speed"], abs=2)
    assert "Cost 3" in middles


def test_a_table_too_tall_for_two_screens_becomes_strips_on_a_phone_alone():
    def widths(scene, wide=False):
        return {one.tile.width for one in lay_out(scene, wide=wide).placed if one.card}

    assert max(widths(squads(1))) < 200
    assert widths(squads(8)) == {374}
    assert lay_out(squads(8)).height <= TWO_SCREENS
    assert max(widths(squads(8), wide=True)) < 200


def test_one_who_fell_is_marked_without_hiding_who_stands_there():
    victor = Card("Scout", square=(2, 2))
    victim = replace(victor, name="Medic", fallen=True)

    def board_with(*cards):
        return Tabletop("", (Spread("", 8, 8, cards, chequered=True), Row("", (victim,))))

    before, after = board_with(victor), board_with(victim, victor)
    standing = cards_of(after)[0]
    assert standing.card == victor
    change = ImageChops.difference(*(picture(s).convert("L") for s in (before, after))).getbbox()
    name = next(box for line, box in lines(standing.tile) if line == "Scout")
    mark = [edge / 2 - (standing.x, standing.y)[n % 2] for n, edge in enumerate(change)]
    assert apart(mark, name)


def test_an_arrow_passes_under_a_card():
    spread = Spread("", 3, 1, (Card("Scout", square=(2, 1)),))
    still, moved = (Tabletop("", (replace(spread, moves=m),)) for m in ((), (((1, 1), (3, 1)),)))
    left, top, right, bottom = (2 * edge for edge in area(*cards_of(still)))
    inside = left + 4, top + 4, right - 4, bottom - 4
    assert picture(still).crop(inside).tobytes() == picture(moved).crop(inside).tobytes()


def test_a_card_lies_in_line_with_its_column_and_row_numbers():
    scene = Tabletop("", (Spread("", 8, 5, (Card("Scout", square=(7, 3)),)),))
    left, top, right, bottom = area(*cards_of(scene))
    middles = [
        (said(one.tile), one.x + one.tile.width / 2, one.y + one.tile.height / 2)
        for one in lay_out(scene).placed
        if said(one.tile).isdigit()
    ]
    assert {number for number, x, _ in middles if left < x < right} == {"7"}
    assert {number for number, _, y in middles if top < y < bottom} == {"3"}


def test_blocks_chequers_moves_and_backdrops_all_show():
    bare = Spread("", 3, 3, ())
    spreads = (
        bare,
        replace(bare, chequered=True),
        replace(bare, blocked=frozenset({(1, 1)})),
        replace(bare, moves=(((1, 1), (3, 2)),)),
        replace(bare, moves=(((3, 2), (1, 1)),)),
    )
    scenes = [Tabletop("", (spread,), backdrop) for spread in spreads for backdrop in Backdrop]
    assert len(set(map(draw_png, scenes))) == len(scenes)


def test_cards_that_no_square_can_show_are_set_out_below():
    squares = {"Under": (1, 1), "Over": (1, 1), "Beyond": (9, 9), "Nowhere": None}
    cards = tuple(Card(name, square=square) for name, square in squares.items())
    scene = Tabletop("", (Spread("", 2, 2, cards),))
    assert {placed.card for placed in cards_of(scene)} == set(cards)
    assert_tidy(scene)


@pytest.mark.parametrize(
    "text", ["宇宙 🚀", "a\nb\0\ud800", "\u0301", " ", "W" * 5000, "-/- " * 30], ids=range(6)
)
def test_any_words_can_be_drawn(text):
    card = Card(text, text, text, None, 99, ((text, text),), (text,), (text,), count=10**6)
    cards = (replace(card, attached=(card,)), Card(id=text, kind=text))
    spread = Spread(text, 10, 1, (replace(card, square=(1, 1)),))
    scene = Tabletop(text, (Row(text, cards), Row(text, cards, (text,)), spread), key=text)
    assert picture(scene).width in (390, 780)
    assert words(scene).isascii()
    assert_tidy(scene)


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (30, 30), (500, 500)])
def test_a_spread_of_any_size_shows_its_card(size):
    scene = Tabletop("", (Spread("", *size, (Card("Scout", square=(1, 1)),)),))
    assert "Scout" in words(scene)
    assert max(picture(scene).size) < 3000


def test_a_table_too_large_to_show_is_counted():
    scene = Tabletop("", (Row("Horde", (Card("Rat"),) * 130),) * 50)
    assert lay_out(scene).height < 2 * TALLEST
    assert "and 10 more" in words(scene)
    assert "more zones" in words(scene)


def test_words_are_measured_as_the_font_draws_them():
    font = ImageFont.load_default(100)
    for letter in map(chr, range(32, 127)):
        assert measure(letter * 50, 100) == pytest.approx(50 * font.getlength(letter), abs=70)


def test_a_long_word_breaks_between_syllables_or_at_its_hyphen():
    assert wrap("Battlecruiser", 8.5, 31) == ["Battle-", "cruiser"]
    assert wrap("Anti-gravitons", 8.5, 31) == ["Anti-", "gravitons"]


def test_a_table_is_a_small_palette_png():
    for scene in (duel(), board(), board(10, 7, chequered=False), armada()):
        assert picture(scene).mode == "P"
        assert len(draw_png(scene)) < 80_000
