import io
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from PIL import Image, ImageChops

from engine.core.bots import bots_of, play_turn
from engine.core.chance import FastDealer
from engine.core.game import Setup
from engine.core.grid import Facing
from engine.core.scene import Badge, Feature, Figure, Grid, Mark, Piece, Trail
from engine.core.table import Table
from pbem.catalog.scenarios import load_scenario
from pbem.render import draw_png, draw_text
from pbem.render.art.shapes import Text, placed
from pbem.render.board.geometry import everyone, footprint
from pbem.render.board.windows import MOST_ROWS, choose_windows
from pbem.render.lettering import measure
from pbem.render.phone import draw_for_phone, sheets
from tests.render.plans import cabin, melee
from tests.render.scenes import E, battle, contacts, room
from tests.render.tables import duel

SCREEN = 390


def hall(side=24, **parts):
    floor = frozenset((x + 1, y + 1) for x in range(side) for y in range(side))
    return Grid("Hall", side, side, floor, **parts)


def marines(*squares):
    return tuple(Piece(f"M{n}", Figure.TROOPER, at, E) for n, at in enumerate(squares, 1))


def beast(square):
    return Piece("G1", Figure.BEAST, square, E)


def texts(sheet):
    """Each with the box of its capitals, in squares of the board."""
    x, y = sheet.layout.origin
    for stamp in placed(sheet.layout.stamps, -x, -y):
        for text in stamp.art:
            if isinstance(text, Text):
                half = min(text.room, measure(text.words, text.size)) * stamp.scale / 2
                high = text.size * 0.35 * stamp.scale
                i, j = stamp.x + text.at[0] * stamp.scale, stamp.y + text.at[1] * stamp.scale
                yield text.words, (i - half, j - high, i + half, j + high)


def words(sheet):
    return [text for text, _ in texts(sheet)]


def meet(one, other):
    return all(one[i] < other[i + 2] - 0.01 and other[i] < one[i + 2] - 0.01 for i in (0, 1))


def played(name, turns):
    loaded, generator = load_scenario(name), Random(1)
    game = loaded.game
    table, events = Table.start(game, Setup(loaded.scenario, game.rules), FastDealer(generator))
    for _ in range(turns):
        for seat in table.to_act[:1]:
            view = table.view(seat)
            yield game.scene(view, events), {o.piece for o in game.options(view) if o.piece}
            events = play_turn(table, seat, bots_of(game)["tactical"], generator).events


def crowd(seed):
    chance = Random(seed)
    squares = chance.sample([(x, y) for x in range(8, 18) for y in range(1, 7)], 45)
    pieces = tuple(
        Piece(f"G{n}a", Figure.BEAST, at, Facing(n % 4), (Badge.WATCHING,) if n % 3 else ())
        for n, at in enumerate(squares)
    )
    return hall(pieces=pieces[5:], fallen=pieces[:5])


@pytest.fixture(scope="module")
def positions():
    drawn = [battle(), melee(), *map(crowd, range(3))]
    return [
        *((scene, {piece.id for piece in everyone(scene)}) for scene in drawn),
        *played("hulk/scuttle", 10),
        *played("crusade/retrieval", 8),
    ]


def test_a_square_is_26_pixels_and_every_actor_is_named_in_a_close_up(positions):
    for scene, actors in positions:
        _, *close_ups = sheets(scene, actors)
        assert all(SCREEN / sheet.layout.width >= 26 for sheet in close_ups)
        named = {word for sheet in close_ups for word in words(sheet)}
        assert {piece.id for piece in everyone(scene)} & actors <= named


def test_an_id_is_whole_and_covers_no_other_piece_or_id(positions):
    for scene, actors in positions:
        pieces = {piece.id: piece for piece in scene.pieces}
        ids = {piece.id for piece in (*scene.pieces, *scene.fallen)}
        for sheet in list(sheets(scene, actors))[1:]:
            labels = [(text, box) for text, box in texts(sheet) if text in ids]
            assert not any(meet(a, b) for (_, a), (_, b) in combinations(labels, 2))
            x, y = sheet.layout.origin
            for text, box in labels:
                assert 0.7 < x + box[0] < x + box[2] < sheet.layout.width
                assert 0.85 < y + box[1] < y + box[3] < sheet.layout.height
                others = (at for p in pieces.values() if p.id != text for at in footprint(p))
                assert not any(meet(box, (i - 0.5, j - 0.5, i + 0.5, j + 0.5)) for i, j in others)


def test_no_line_of_a_text_board_is_folded_away_as_a_quotation(positions):
    for scene, _ in positions:
        assert not any(
            line.lstrip().startswith(tuple("|>:}#")) for line in draw_text(scene).splitlines()
        )


@pytest.mark.parametrize("seed", range(40))
def test_on_a_map_of_24_by_24_every_actor_is_in_a_close_up_with_its_neighbours(seed):
    chance = Random(seed)
    scene = hall(pieces=marines(*chance.sample(sorted(hall().floor), chance.randint(1, 40))))
    windows = choose_windows(scene, {piece.id for piece in scene.pieces}, 13)
    assert {len(window.columns) for window in windows} == {13}
    for x, y in (piece.square for piece in scene.pieces):
        around = {(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)} & scene.floor
        assert any(all(map(window.holds, around)) for window in windows)


def test_on_a_vast_map_the_close_ups_stop_at_a_limit_and_keep_the_thick_of_it():
    throng = [(x, 100) for x in range(100, 108)]
    scattered = [(x, y) for x in range(1, 128, 20) for y in range(1, 80, 20)]
    scene = hall(128, pieces=marines(*scattered, *throng))
    windows = choose_windows(scene, {piece.id for piece in scene.pieces}, 13)
    assert sum(len(window.rows) for window in windows) <= MOST_ROWS
    assert any(all(map(window.holds, throng)) for window in windows)


def test_a_squad_and_the_foe_near_it_share_one_close_up_and_the_far_one_is_on_the_overview():
    far = Piece("B9", Figure.CONTACT, (22, 22))
    scene = hall(pieces=(*marines((4, 4), (5, 5)), beast((12, 9)), far))
    overview, close_up = sheets(scene, {"M1", "M2"})
    assert {"M1", "M2", "G1", "trooper", "beast"} <= set(words(close_up))
    assert not {"B9", "contact", "Hall"} & set(words(close_up))
    assert "B9" in words(overview)


def test_a_close_up_numbers_its_columns_and_rows():
    _, close_up = sheets(hall(pieces=marines((17, 8))), {"M1"})
    middles = [(text, (a + c) / 2, (b + d) / 2) for text, (a, b, c, d) in texts(close_up)]
    assert [x for text, x, _ in middles if text == "17"] == [pytest.approx(17)]
    assert [y for text, _, y in middles if text == "8"] == [pytest.approx(8)]


def test_a_watcher_is_shown_where_the_sides_meet():
    [window] = choose_windows(hall(pieces=(*marines((2, 2), (20, 20)), beast((21, 18)))), (), 13)
    assert window.holds((20, 20))
    assert window.holds((21, 18))


def test_a_reader_with_nothing_to_move_gets_one_short_close_up_of_the_nearest_fight():
    foes = (Piece(f"G{n}", Figure.BEAST, at, E) for n, at in enumerate([(5, 2), (21, 19), (4, 22)]))
    scene = hall(pieces=(*marines((2, 2), (20, 20), (2, 18)), *foes))
    [window] = choose_windows(scene, (), 13)
    assert window.holds((20, 20))
    assert window.holds((21, 19))
    assert len(window.rows) <= 12


@pytest.mark.parametrize(("column", "close_ups"), [(20, 2), (23, 1)])
def test_only_a_close_foe_earns_a_close_up_of_its_own(column, close_ups):
    scene = hall(pieces=(*marines((5, 10), (15, 10)), beast((column, 10))))
    assert len(choose_windows(scene, {"M1", "M2"}, 13)) == close_ups


def test_the_way_in_of_an_actor_who_waits_and_the_start_squares_are_shown():
    entry = Mark(Feature.ENTRY, (24, 20), "A", outward=E, waiting=contacts(2, (24, 20)))
    scene = hall(marks=(entry, Mark(Feature.START, (2, 2))), pieces=(beast((12, 12)),))
    windows = choose_windows(scene, {"B1"}, 13)
    assert all(any(window.holds(at) for window in windows) for at in ((24, 20), (2, 2)))


def test_a_close_up_grows_to_hold_a_square_that_an_actor_is_offered():
    scene = hall(pieces=marines((4, 4)))
    assert not any(window.holds((5, 10)) for window in choose_windows(scene, {"M1"}, 13))
    assert any(window.holds((5, 10)) for window in choose_windows(scene, {"M1", (5, 10)}, 13))


@pytest.mark.parametrize("board", [room, cabin])
def test_a_small_map_is_one_picture_that_names_the_fallen(board):
    dead = Piece("G1", Figure.BEAST, (1, 1)), Piece("G2", Figure.BEAST, (3, 3))
    [sheet] = sheets(board(pieces=marines((3, 3)), fallen=dead), {"M1"})
    assert SCREEN / sheet.layout.width >= 26
    assert {"M1", "G1", "G2 fell at 3,3"} <= set(words(sheet))


def test_a_trail_that_leaves_a_close_up_stays_out_of_the_legend():
    def last(end):
        trail = Trail(Figure.TROOPER, tuple((5, y) for y in range(2, end)))
        return draw_for_phone(hall(pieces=marines((5, 2)), trails=(trail,)), {"M1"})[-1].png

    short, long = (Image.open(io.BytesIO(last(end))).convert("RGB") for end in (9, 24))
    assert ImageChops.difference(short, long).getbbox() is None


def test_the_most_crowded_report_is_light_and_sharp_on_a_phone():
    pictures = draw_for_phone(melee(), {piece.id for piece in everyone(melee())})
    assert sum(len(picture.png) for picture in pictures) < 300_000
    assert {Image.open(io.BytesIO(picture.png)).width for picture in pictures} == {2 * SCREEN}


@pytest.mark.parametrize(("width", "height"), [(128, 128), (1, 128), (128, 1), (1, 1), (0, 0)])
def test_any_empty_map_can_be_drawn(width, height):
    floor = frozenset((x + 1, y + 1) for x in range(width) for y in range(height))
    pictures = draw_for_phone(replace(hall(), floor=floor), ())
    assert 0 < sum(Image.open(io.BytesIO(picture.png)).height for picture in pictures) < 1000


def test_a_table_of_cards_is_one_picture():
    assert [picture.png for picture in draw_for_phone(duel(), ())] == [draw_png(duel())]
