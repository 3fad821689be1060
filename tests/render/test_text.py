from dataclasses import replace

import pytest

from engine.core.scene import Badge, Feature, Figure, Grid, Mark, Piece
from pbem.render import draw_text
from tests.render.scenes import E, S, battle, contacts, floor_of, room


def test_a_small_board_reads_whole():
    scene = Grid(
        "Café\nnoir",
        5,
        3,
        floor_of("####. ..... ####."),
        marks=(
            Mark(Feature.DOOR_SHUT, (4, 2)),
            Mark(Feature.ENTRY, (5, 1), "A", waiting=contacts(2, (5, 1))),
        ),
        pieces=(Piece("M1", Figure.LEADER, (2, 2), E, (Badge.WATCHING,)),),
        fallen=(Piece("G1", Figure.BEAST, (5, 3)),),
        watched=frozenset({(3, 2)}),
        names={Figure.LEADER: "sergeant", Badge.WATCHING: "overwatch", Feature.DOOR_SHUT: "door"},
    )
    assert draw_text(scene).splitlines() == [
        "Board: Cafe noir",
        "",
        "  1 2  3 4 5",
        "1 ######## E 1",
        "2 . M1>: + . 2",
        "3 ######## x 3",
        "  1 2  3 4 5",
        "",
        "Squares are column,row.",
        "[#] wall  [.] floor  [+] door  [E] entry",
        "[:] covered (overwatch)  [x] fallen  [^>v<] facing",
        "",
        "~ M1 sergeant at 2,2 facing east, overwatch",
        "~ entry A at 5,1, waiting: B1(1) B2(2)",
        "~ G1 fell at 5,3",
    ]


def test_each_piece_stands_under_its_column_and_beside_its_row():
    scene = battle()
    lines = draw_text(scene).splitlines()
    tens, units = lines[2:4]
    for piece in scene.pieces:
        line = next(line for line in lines if piece.id in line)
        place = line.index(piece.id)
        assert (int(tens[place] + units[place]), int(line.split()[0])) == piece.square


def test_no_line_reads_as_an_order_or_a_quotation():
    scene = replace(battle(), title="M1 move\n> M2 end")
    ids = [piece.id for piece in (*scene.pieces, *scene.fallen, *contacts(21, (1, 1)))]
    for line in draw_text(scene).splitlines():
        assert not line.lstrip().startswith((">", "|", *ids))
        assert line.isascii()
        assert len(line) <= 72


@pytest.mark.parametrize("feature", Feature)
def test_every_feature_has_a_sign_of_its_own_in_the_legend(feature):
    lines = draw_text(room(marks=(Mark(feature, (3, 3)),), names={feature: "thing"})).splitlines()
    sign = lines[5].split()[3]
    assert lines[11] == f"[#] wall  [.] floor  [{sign}] thing"
    others = tuple(Mark(other, (1, 1)) for other in Feature if other is not feature)
    assert all(f"[{sign}]" not in draw_text(room(marks=(other,))) for other in others)


def test_what_a_square_has_no_room_for_is_listed():
    text = draw_text(
        room(
            pieces=(Piece("M1", Figure.TROOPER, (2, 2), E),),
            marks=(
                Mark(Feature.OBJECT, (2, 2)),
                Mark(Feature.DOOR_OPEN, (4, 4)),
                Mark(Feature.FLAME, (4, 4), count=3),
            ),
        )
    )
    assert text.endswith("~ object at 2,2\n~ door open at 4,4\n~ flame at 4,4 (x3)\n")


def test_the_board_is_cropped_to_its_floor():
    scene = Grid("", 128, 128, frozenset({(100, 7), (101, 7)}))
    assert draw_text(scene).splitlines()[:4] == ["  1 1", "  0 0", "  0 1", "7 . . 7"]


def test_a_board_too_wide_for_mail_cuts_its_ids_and_lists_them_in_full():
    file = tuple(Piece(f"G{x}a", Figure.BEAST, (x, 1), S) for x in range(1, 23))
    text = draw_text(Grid("", 22, 1, floor_of("." * 22), pieces=file))
    assert f"1 {'Gv' * 22}1" in text.splitlines()
    assert "~ G17a beast at 17,1 facing south" in text
