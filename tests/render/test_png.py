import io
import os
import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from engine.core.grid import Facing
from engine.core.scene import Badge, Feature, Figure, Grid, Mark, Piece, Trail
from pbem.render import draw_png
from pbem.render.art.shapes import Text, placed
from pbem.render.board.page import lay_out
from pbem.render.png import LONGEST_SIDE
from tests.render.plans import melee
from tests.render.scenes import E, N, battle, contacts, floor_of, room
from tests.render.tables import board, duel

MIDDLE = (3, 3)


def picture(scene):
    return Image.open(io.BytesIO(draw_png(scene)))


def written(scene):
    """Each text with the place of its stamp."""
    page = lay_out(scene)
    return [
        (shape.words, stamp.x, stamp.y)
        for stamp in (*placed(page.ground, *page.origin), *page.stamps)
        for shape in stamp.art
        if isinstance(shape, Text)
    ]


def words(scene):
    return [text for text, _, _ in written(scene)]


def glance(scene):
    """The middle square and its rim in grey, as small as on a phone that shows 22 columns."""
    image = picture(scene).convert("L")
    unit = image.width / lay_out(scene).width
    x, y = next((x, y) for text, x, y in written(scene) if text == "3,3")
    area = [round(unit * edge) for edge in (x - 1, y - 1, x + 1, y + 1)]
    return image.crop(area).resize((30, 30), Image.Resampling.BOX)


def assert_told_apart(scenes, pixels=10, levels=48):
    glances = {name: glance(scene) for name, scene in scenes.items()}
    for first, second in combinations(glances, 2):
        contrast = ImageChops.difference(glances[first], glances[second]).histogram()
        assert sum(contrast[levels:]) >= pixels, (first, second)


def test_every_symbol_differs_from_every_other_in_grey_at_phone_width():
    assert_told_apart(
        {"floor": room(), "watched": room(watched=frozenset({MIDDLE}))}
        | {"trail": room(trails=(Trail(Figure.BEAST, ((2, 3), MIDDLE, (4, 3))),))}
        | {kind: room(marks=(Mark(kind, MIDDLE),)) for kind in Feature}
        | {kind: room(pieces=(Piece("", kind, MIDDLE, N),)) for kind in Figure}
        | {
            f"fallen {kind}": room(fallen=(Piece("", kind, MIDDLE),))
            for kind in (Figure.TROOPER, Figure.BEAST)
        }
    )


@pytest.mark.parametrize("kind", Figure)
def test_facing_shows_in_grey_at_phone_width(kind):
    assert_told_apart({way: room(pieces=(Piece("G12a", kind, MIDDLE, way),)) for way in Facing})


def test_badges_show_in_grey_at_phone_width():
    choices = [(), *((badge,) for badge in Badge), tuple(Badge)]
    assert_told_apart(
        {worn: room(pieces=(Piece("M1", Figure.TROOPER, MIDDLE, N, worn),)) for worn in choices}
    )


@pytest.mark.parametrize(
    ("drawing", "lies_east_west"),
    [("##.## " * 5, True), ("##### ##### ..... ##### #####", False)],
)
def test_a_door_lies_across_its_corridor(drawing, lies_east_west):
    corridor = room(floor=floor_of(drawing))
    shut = replace(corridor, marks=(Mark(Feature.DOOR_SHUT, MIDDLE),))
    left, top, right, bottom = ImageChops.difference(glance(corridor), glance(shut)).getbbox()
    assert (right - left > bottom - top) == lies_east_west


def test_the_bytes_depend_on_neither_the_process_nor_what_it_drew_before():
    draw_png(replace(battle(), pieces=(), title="Another"))
    draw_png(duel())
    script = (
        "import sys; from pbem.render import draw_png; from tests.render.scenes import battle;"
        "from tests.render.tables import board; from tests.render.plans import melee;"
        "sys.stdout.buffer.write(draw_png(battle()) + draw_png(board()) + draw_png(melee()))"
    )
    fresh = subprocess.run(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "7"},
        capture_output=True,
        check=True,
    )
    assert draw_png(battle()) + draw_png(board()) + draw_png(melee()) == fresh.stdout


def test_a_piece_changes_no_pixel_away_from_its_square():
    scene = room(pieces=(Piece("", Figure.CONTACT, MIDDLE),))
    bare, taken = picture(room()).convert("RGB"), picture(scene).convert("RGB")
    unit = bare.width / lay_out(scene).width
    lowest_ruler = max(y for text, _, y in written(scene) if text == "1")
    board = (0, 0, bare.width, int((lowest_ruler + 0.4) * unit))
    changed = ImageChops.difference(bare.crop(board), taken.crop(board)).getbbox()
    x, y = next((x, y) for text, x, y in written(scene) if text == "3,3")
    square = [unit * edge for edge in (x - 0.47, y - 0.47, x + 0.47, y + 0.47)]
    assert changed == pytest.approx(square, abs=3)


def test_a_crowded_board_is_a_small_palette_png():
    assert picture(battle()).mode == "P"
    assert len(draw_png(battle())) < 90_000


def test_rulers_on_all_sides_line_up_with_their_squares():
    texts = written(room(floor=frozenset({(40, 70), (41, 70), (41, 71)}), width=99, height=99))
    x, y = next((x, y) for text, x, y in texts if text == "41,70")
    assert [(at_x == x, at_y > y) for text, at_x, at_y in texts if text == "41"] == [
        (True, False),
        (True, True),
    ]
    assert [(at_y == y, at_x > x) for text, at_x, at_y in texts if text == "70"] == [
        (True, False),
        (True, True),
    ]
    assert {text for text, _, _ in texts if text.isdigit()} == {"40", "41", "70", "71"}


def test_every_id_is_written_once_even_off_the_board():
    scene = battle()
    shown = words(scene)
    for piece in (*scene.pieces, *(piece for mark in scene.marks for piece in mark.waiting)):
        assert shown.count(piece.id) == 1
    assert {"A", "+12", "12 waiting", "core"} <= set(shown)


def test_ids_in_a_packed_room_do_not_cover_each_other():
    pack = tuple(
        Piece(f"G{x}{y}a", Figure.BEAST, (x, y), Facing((x * y) % 4))
        for x, y in sorted(room().floor)
    )
    places = [(x, y) for text, x, y in written(room(pieces=pack)) if text.startswith("G")]
    assert len(places) == 25
    for (x, y), (other_x, other_y) in combinations(places, 2):
        assert abs(x - other_x) > 0.95 or abs(y - other_y) > 0.43


def test_a_tag_and_a_stack_show_their_numbers():
    scene = room(
        pieces=(Piece("B1", Figure.CONTACT, (1, 1), tag="9"),),
        marks=(Mark(Feature.FLAME, MIDDLE, count=7),),
    )
    assert {"9", "7"} <= set(words(scene)) - set(words(room()))


def test_the_legend_has_only_what_is_present_in_the_games_words():
    scene = room(
        pieces=(Piece("M1", Figure.LEADER, MIDDLE, E),),
        marks=(Mark(Feature.DOOR_SHUT, (1, 1)),),
        names={Figure.LEADER: "captain", Figure.BEAST: "horror"},
    )
    assert set(words(scene)) - set(words(room())) == {"M1", "captain", "facing", "door shut"}


def test_the_legend_of_a_floor_plan_says_what_a_tag_stands_for():
    scene = melee()
    tagged = replace(scene.pieces[0], tag="Q", tag_name="quake gun")
    assert "quake gun" in words(replace(scene, pieces=(tagged, *scene.pieces[1:])))


def test_a_horde_too_large_to_show_is_counted():
    scene = room(marks=(Mark(Feature.ENTRY, (1, 1), "A", waiting=contacts(100, (1, 1))),))
    assert {"100 waiting", "and 64 more"} <= set(words(scene))


@pytest.mark.parametrize(("width", "height"), [(128, 128), (1, 128), (128, 1), (1, 1), (0, 0)])
def test_any_map_fits_a_bounded_picture(width, height):
    floor = frozenset((x + 1, y + 1) for x in range(width) for y in range(height))
    assert max(picture(Grid("Vast", width, height, floor)).size) <= LONGEST_SIDE


@pytest.mark.parametrize(
    "text", ["宇宙 🚀", "a\nb\0\ud800", "\u0301", " ", "W" * 5000], ids=range(5)
)
def test_any_words_can_be_drawn(text):
    scene = room(
        title=text,
        pieces=(Piece(text, Figure.CONTACT, MIDDLE, tag=text),),
        marks=(Mark(Feature.ENTRY, (1, 1), text), Mark(Feature.TARGET, (5, 5), text)),
        names={Figure.CONTACT: text},
    )
    assert max(picture(scene).size) <= LONGEST_SIDE
    assert all(shown.isascii() and shown.isprintable() for shown in words(scene))


def test_what_lies_under_a_piece_still_shows():
    alone = room(pieces=(Piece("M1", Figure.TROOPER, MIDDLE, N),))
    kinds = (Feature.FLAME, Feature.OBJECT, Feature.TARGET, Feature.CONSOLE, Feature.DOOR_OPEN)
    assert_told_apart(
        {"alone": alone, "fallen": replace(alone, fallen=(Piece("G1", Figure.BEAST, MIDDLE),))}
        | {kind: replace(alone, marks=(Mark(kind, MIDDLE),)) for kind in kinds}
    )
