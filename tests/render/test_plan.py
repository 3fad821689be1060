from dataclasses import replace

import pytest

from engine.core.grid import Facing
from engine.core.scene import Badge, Barrier, Feature, Figure, Livery, Mark, Panel, Piece, Sector
from pbem.render import draw_png, draw_text
from tests.render.plans import DOORWAY, cabin, melee
from tests.render.scenes import floor_of
from tests.render.test_png import MIDDLE, assert_told_apart, words, written


def standing(kind=Figure.TROOPER, livery=Livery.RED, **parts):
    return cabin(pieces=(Piece("", kind, MIDDLE, livery=livery, **parts),))


def test_sides_differ_in_grey_at_phone_width():
    assert_told_apart({livery: standing(livery=livery) for livery in Livery})


@pytest.mark.parametrize(
    ("livery", "kinds"),
    [
        (Livery.RED, "trooper gunner leader"),
        (Livery.WHITE, "crested crested-gunner crested-leader"),
        (Livery.PURPLE, "imp brute robot beast horned horned-gunner horned-leader contact"),
    ],
)
def test_the_figures_of_a_side_differ_in_grey_at_phone_width(livery, kinds):
    assert_told_apart({kind: standing(Figure(kind), livery) for kind in kinds.split()}, pixels=5)


def test_what_stands_on_an_edge_shows_in_grey_even_between_two_pieces():
    pair = tuple(Piece("G1", Figure.IMP, at, livery=Livery.PURPLE) for at in DOORWAY[1])
    for pieces in ((), pair):
        assert_told_apart(
            {
                "nothing": cabin(pieces=pieces),
                "wall": cabin(pieces=pieces, walls=frozenset(DOORWAY)),
            }
            | {panel: cabin(pieces=pieces, barriers=(Barrier(panel, DOORWAY),)) for panel in Panel},
            pixels=5,
        )


def test_what_a_piece_has_done_or_stands_on_shows():
    assert_told_apart(
        {"fresh": standing(), "life": standing(life=3), "acted": standing(badges=(Badge.ACTED,))}
        | {"token": replace(standing(), marks=(Mark(Feature.OBJECT, MIDDLE),))},
        pixels=5,
    )


def test_an_edge_may_be_named_from_either_side():
    forth, back = cabin(walls=frozenset(DOORWAY)), cabin(walls=frozenset(e[::-1] for e in DOORWAY))
    assert draw_png(forth) == draw_png(back) != draw_png(cabin())
    assert draw_text(forth) == draw_text(back) != draw_text(cabin())


def test_scanning_a_sector_lights_it():
    lit, dark = (cabin(sectors=(Sector("", (1, 1), (5, 5), seen),)) for seen in (True, False))
    assert_told_apart({"lit": lit, "dark": dark}, levels=24)


def test_every_id_is_written_once_and_inside_its_own_squares():
    scene = melee()
    texts = written(scene)
    left, top = next((x - 3, y - 3) for text, x, y in texts if text == "3,3")
    for piece in scene.pieces:
        [(x, y)] = [(x - left, y - top) for text, x, y in texts if text == piece.id]
        for drawn, place in zip((x, y), piece.square, strict=True):
            assert place - 0.3 < drawn < place + piece.size - 0.7
    assert {"W6", "L", "+3", "3 waiting", "D24", "unscanned NE"} <= set(words(scene))


def test_a_crowded_plan_suits_a_mail():
    scene = melee()
    assert len(draw_png(scene)) < 100_000
    ids = tuple(piece.id for piece in scene.pieces)
    text = draw_text(scene)
    for line in text.splitlines():
        assert line.isascii()
        assert len(line) <= 72
        assert not line.lstrip().startswith((">", "|", *ids))
    assert all(f"{p.id} {p.square[0]},{p.square[1]}" in text for p in scene.pieces)


@pytest.mark.parametrize("text", ["宇宙 🚀", " ", "W" * 5000], ids=range(3))
def test_any_words_can_be_drawn_on_a_plan(text):
    piece = Piece(text, Figure.IMP, MIDDLE, tag=text)
    scene = cabin(
        pieces=(piece,),
        marks=(Mark(Feature.DOCK, (1, 1), text, waiting=(piece,)),),
        barriers=(Barrier(Panel.SHUT, DOORWAY, text),),
        sectors=(Sector(text, (1, 1), (5, 5), scanned=False),),
    )
    assert draw_png(scene).startswith(b"\x89PNG")
    assert draw_text(scene).isascii()
    assert all(shown.isascii() for shown in words(scene))


def test_a_small_plan_reads_whole():
    scene = cabin(
        title="",
        floor=floor_of("..... ..... ....."),
        rooms=frozenset((x, y) for x in (4, 5) for y in (1, 2, 3)),
        walls=frozenset({((3, 1), (4, 1))}),
        barriers=(Barrier(Panel.SHUT, DOORWAY, "D1"), Barrier(Panel.FIELD, (((1, 1), (1, 2)),))),
        marks=(Mark(Feature.ENTRY, (1, 3), outward=Facing.WEST),),
        pieces=(
            Piece("N1", Figure.WALKER, (4, 1), size=2, life=3),
            Piece("W3", Figure.CRESTED, (2, 1), badges=(Badge.ACTED,), livery=Livery.WHITE),
        ),
        names={Panel.SHUT: "door", Livery.WHITE: "Eldar", Figure.CRESTED: "warrior"},
    )
    assert draw_text(scene).splitlines() == [
        "  1 2 3 4 5",
        " +-----+---+",
        "1|. W .|N N| W3 N1",
        " +~+   +   |",
        "2|. . .#N N|",
        "3|e . .#: :|",
        " +-----+---+",
        "  1 2 3 4 5",
        "",
        "Squares are column,row.",
        "[|-] wall  [#] door  [~] field  [.] corridor  [:] room",
        "[e] entry  [A-Z] a piece, whose id ends its row",
        "",
        "~ walker: N1 4,1 to 5,2, life 3",
        "~ warrior (Eldar): W3 2,1, acted",
        "~ door: D1 east of 3,2",
    ]


def test_a_door_in_the_hull_does_not_begin_a_line_like_a_quotation():
    hull = (((0, 1), (1, 1)), ((0, 2), (1, 2)))
    scene = cabin(walls=frozenset({((3, 1), (3, 2))}), barriers=(Barrier(Panel.SHUT, hull),))
    assert draw_text(scene).splitlines()[4:7] == ["1#. . . . .|", " +   +-+   |", "2#. . . . .|"]
