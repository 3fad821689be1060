from dataclasses import replace
from xml.etree import ElementTree

import pytest

from engine.core.cards import Card, Row, Spread, Tabletop
from engine.core.grid import Facing, square_name
from engine.core.scene import Barrier, Feature, Figure, Mark, Panel, Piece
from pbem.render.art.shapes import Stamp, Text
from pbem.render.svg import Sheet, draw_svg
from tests.render.plans import DOORWAY, cabin, melee
from tests.render.scenes import battle, contacts, room
from tests.render.tables import armada, board, squads, table

HOSTILE = '"><script>x</script>&\x00\ud800'
ELEMENTS = {"svg", "defs", "g", "use", "path", "ellipse", "text", "rect", "title"}


def parsed(scene, **how):
    return ElementTree.fromstring(draw_svg(scene, **how).encode())


def tag(element):
    return element.tag.partition("}")[2]


def spots(root, **data):
    return [s for s in root[-1] if all(s.get(f"data-{key}") == data[key] for key in data)]


def area(spot):
    return [float(spot.get(key)) for key in ("x", "y", "width", "height")]


def middle(spot):
    x, y, width, height = area(spot)
    return pytest.approx((x + width / 2, y + height / 2), abs=0.2)


@pytest.fixture(scope="module")
def pictures():
    grids = [parsed(scene) for scene in (battle(), melee())]
    return grids + [parsed(s, wide=wide) for s in (armada(), board()) for wide in (False, True)]


def test_a_picture_needs_no_style_script_or_other_file(pictures):
    for root in pictures:
        assert {tag(element) for element in root.iter()} <= ELEMENTS
        assert not any("style" in element.attrib for element in root.iter())
        used = {element.get("href") for element in root.iter() if tag(element) == "use"}
        assert used == {f"#{art.get('id')}" for art in root[0]}


def test_spots_come_last_with_titles_and_lie_within_the_picture(pictures):
    for root in pictures:
        assert root[-1].attrib == {"class": "spots", "fill": "none", "pointer-events": "all"}
        right, bottom = map(float, root.get("viewBox").split()[2:])
        for spot in spots(root):
            x, y, width, height = area(spot)
            assert spot.get("class") == "spot"
            assert spot[0].text
            assert 0 <= x < x + width <= right
            assert 0 <= y < y + height <= bottom


def test_pictures_share_an_id_only_for_the_same_art(pictures):
    arts = [(art.get("id"), ElementTree.tostring(art)) for root in pictures for art in root[0]]
    assert len(dict(arts)) == len(set(arts)) < len(arts)


def test_every_floor_square_has_one_spot_over_its_painted_number():
    root = parsed(scene := room())
    assert (root.get("data-kind"), root.get("data-unit")) == ("grid", "100")
    assert len(spots(root)) == len(scene.floor)
    numbers = {element.text: element for element in root.iter() if tag(element) == "text"}
    for name in map(square_name, scene.floor):
        (spot,), number = spots(root, square=name), numbers[name]
        x, y, width, height = area(spot)
        assert (width, height) == (100, 100)
        centre = float(number.get("x")) + float(number.get("textLength")) / 2
        assert centre == pytest.approx(x + 50, abs=0.2)
        assert y + 50 < float(number.get("y")) < y + 75


def test_a_large_piece_is_on_all_four_of_its_squares():
    root = parsed(cabin(pieces=(Piece("D1", Figure.WALKER, (2, 2), size=2, life=3),)))
    assert [s.get("data-square") for s in spots(root, id="D1")] == ["2,2", "3,2", "2,3", "3,3"]
    assert spots(root, id="D1")[0][0].text == "2,2: D1 walker, life 3"


def test_waiting_pieces_are_outside_their_entry_and_each_in_the_panel():
    entry = Mark(Feature.ENTRY, (3, 1), "A", outward=Facing.NORTH, waiting=contacts(2, (3, 1)))
    root = parsed(room(marks=(entry,)))
    (outside,), (square,) = spots(root, ids="B1 B2", label="A"), spots(root, square="3,1")
    x, y, _, height = area(outside)
    assert [x, y + height] == pytest.approx(area(square)[:2], abs=0.2)
    assert square.get("data-label") == "A"
    (portrait,) = spots(root, id="B2")
    assert area(portrait)[1] > area(spots(root, square="3,5")[0])[1] + 100


def test_a_named_door_has_a_thin_spot_along_its_edge():
    root = parsed(cabin(barriers=(Barrier(Panel.SHUT, DOORWAY, "D4"),)))
    (door,), (beyond,) = spots(root, label="D4"), spots(root, square="4,3")
    assert tuple(area(beyond)[:2]) == middle(door)
    assert area(door)[2:] == [36, 200]


@pytest.mark.parametrize("wide", [False, True])
def test_a_square_of_a_spread_and_its_card_are_one_spot(wide):
    cards = (Card("Scout", "s1", square=(2, 1)), Card("Ghost", "s2", square=(1, 2), fallen=True))
    zones = (Spread("Field", 2, 2, cards), Row("Hand", (Card("Axe", "H1"),)))
    root = parsed(Tabletop("Game", zones), wide=wide)
    assert root.get("data-kind") == "table"
    assert [(spot.get("data-square"), spot.get("data-id")) for spot in spots(root)] == [
        ("1,1", None),
        ("2,1", "s1"),
        ("1,2", None),
        ("2,2", None),
        (None, "H1"),
    ]


def test_a_wide_table_has_the_same_cards_in_less_height():
    narrow, wide = parsed(squads(2)), parsed(squads(2), wide=True)
    assert [spot[0].text for spot in spots(wide)] == [spot[0].text for spot in spots(narrow)]
    heights = [float(root.get("viewBox").split()[3]) for root in (wide, narrow)]
    assert heights[0] < heights[1] * 0.8


def test_long_words_are_condensed_to_their_room():
    text = ElementTree.fromstring(Sheet(1).stamp(Stamp((Text((0, 0), "W" * 9, 9, "", 40),), 50, 0)))
    assert (text.get("x"), text.get("textLength")) == ("30", "40")


@pytest.mark.parametrize(
    "scene",
    [
        room(
            pieces=(Piece(HOSTILE, Figure.BEAST, (1, 1), tag=HOSTILE),),
            marks=(Mark(Feature.ENTRY, (3, 1), HOSTILE),),
        ),
        table(Card(HOSTILE, HOSTILE, HOSTILE, text=(HOSTILE,), badges=(HOSTILE,))),
    ],
)
def test_users_text_stays_text(scene):
    root = parsed(replace(scene, title=HOSTILE))
    assert {tag(element) for element in root.iter()} <= ELEMENTS
    assert root.get("aria-label") == '"><script>x</script>&'
    assert spots(root, id='"><script>x</script>&')
