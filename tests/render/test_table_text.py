from dataclasses import replace
from textwrap import dedent

import pytest

from engine.core.cards import Card, Row, Spread, Tabletop
from pbem.render import draw_text
from tests.render.tables import armada, board, duel, squads, table


def test_rows_list_all_that_their_cards_say():
    scout = Card(
        "Scout",
        "a1",
        "Unit",
        stats=(("Hits", "2/4"), ("Cost", "3")),
        text=("Strikes first",),
        badges=("general", "has attacked"),
        attached=(Card("Rifle", "w1", text=("Range 3",)), Card()),
        fresh=True,
    )
    zones = (
        Row("Deck", (Card(count=31),)),
        Row("Squad", (scout, Card("Medic", fallen=True))),
        Row("Hand", ()),
    )
    assert draw_text(Tabletop("Skirmish", zones, key="LR is long range.")) == dedent("""\
        Table: Skirmish

        == Deck
        ~ face down x31

        == Squad
        ~ a1: Scout* (Unit) [general] [has attacked]
          ~ Hits 2/4, Cost 3
          ~ Strikes first
          + w1: Rifle
          ~   Range 3
          + face down
        ~ Medic [destroyed]

        Key: LR is long range.

        (* marks what is new or changed.)
        """)


def test_a_spread_is_a_numbered_board_and_a_list():
    cards = (
        Card("Scout", "s1", side=0, square=(1, 1)),
        Card(square=(2, 2)),
        Card("Mine", side=1, square=(3, 2)),
    )
    spread = Spread("Field", 3, 2, cards, frozenset({(3, 1)}), moves=(((1, 2), (1, 1)),))
    assert draw_text(Tabletop("", (spread,))) == dedent("""\
        == Field
           1  2  3
        1| s1 .  #
        2| .  ?  @2
        Squares are column,row. [.] empty
        [#] blocked [?] face down [@] see list
        [?2] or [@2] is of side 2
        ~ from 1,2 to 1,1
        ~ s1: Scout at 1,1 [side 1]
        ~ Mine at 3,2 [side 2]
        """)


def test_figures_are_given_once_for_a_card_that_is_in_a_row_too():
    scout, mine = (Card(name, stats=(("Speed", "6"),)) for name in ("Scout", "Mine"))
    placed = (replace(scout, square=(1, 1)), replace(mine, square=(2, 1)))
    text = draw_text(Tabletop("", (Spread("", 2, 1, placed), Row("", (scout,)))))
    assert text.endswith("~ Scout at 1,1\n~ Mine at 2,1\n  ~ Speed 6\n\n~ Scout\n  ~ Speed 6\n")


@pytest.mark.parametrize("scene", [squads(), duel(), armada(), board(), board(10, 7, False)])
def test_lines_fit_a_phone(scene):
    assert max(map(len, draw_text(scene).splitlines())) <= 44


@pytest.mark.parametrize("width", [17, 18, 30])
def test_the_widest_boards_fit_a_terminal(width):
    assert max(map(len, draw_text(board(width, 12, False)).splitlines())) <= 72


def test_no_words_on_a_card_can_start_a_line():
    text = "> quoted\nresign | : } # " * 9
    card = Card(text, text, text, None, 0, ((text, text),), (text,), (text,), (Card(text),))
    lines = draw_text(Tabletop(text, (Row(text, (card,)),), key=text)).splitlines()
    assert not [one for one in lines if one.lstrip().startswith((*"|>:}#", "quoted", "resign"))]


def test_letters_of_any_script_are_kept_and_control_codes_are_not():
    assert draw_text(table(Card("Žuk 宇宙\x1b[2J\u202e\ud800"))) == "~ Žuk 宇宙?[2J?\n"
