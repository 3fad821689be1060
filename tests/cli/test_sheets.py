"""Card data and deck lists, as people save them."""

import pytest

from pbem.catalog.decklists import read_deck
from pbem.catalog.sheets import read_sheet
from pbem.errors import Problem

COLUMNS = ("name", "weapon skill")
CARDS = [{"name": "Grund, the Mad", "weapon skill": "7"}, {"name": "Zoë", "weapon skill": "3"}]
CLEAN = 'name,weapon skill\n"Grund, the Mad",7\nZoë,3\n'


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        "sep=;\nMine;;\n;;\nNAME;Weapon_Skill;Notes\nGrund, the Mad;7,0;x\n\n Zoë ; 3;\n".encode(),
        "\tWeapon Skill\tName\n\t7\tGrund, the Mad\n\t3\tZoë".encode(),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(data):
    assert list(read_sheet("pack.csv", data, COLUMNS).values()) == CARDS


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"title\nname,skill\na,1", "pack.csv, row 2: these headings are missing: weapon skill"),
        (b"name,weapon skill\n\nGrund, the Mad,7", "row 3: '7' stands under no heading"),
        (b"name,weapon skill,Name\na,1,b", "row 1: two columns are headed 'name'"),
        (b"", "no row of headings; it needs these: name, weapon skill"),
        (b"PK\x03\x04...", "is a workbook; save the sheet as CSV"),
    ],
)
def test_a_bad_sheet_is_refused_with_the_row_and_cause(data, cause):
    with pytest.raises(Problem, match=cause):
        read_sheet("pack.csv", data, COLUMNS)


@pytest.mark.parametrize(
    "text",
    [
        "4 Scout Marine\n2 Rally",
        "My deck\n\n4x Scout Marine  # the cheap ones\n# events\nRally X2\n0 Flamer\n",
        "4,Scout Marine\r\n2,Rally\r\n",
        "\ufeffScout Marine;4;\n;;\nRally;2;\nTotal;6;",
        'Marines, 2nd try\nCARD NAME,Type,Qty\n"Scout Marine",U,4.0\nRally,E,2\n',
        "#\tName\n4\tScout Marine\n2\tRally",
        "deck 4 Scout Marine\ndeck 2 Rally",
    ],
)
def test_a_deck_list_reads_the_same_typed_or_from_a_spreadsheet(text):
    orders = read_deck("deck.csv", text.encode()).orders
    assert [line.text for line in orders] == ["deck 4 Scout Marine", "deck 2 Rally"]


def test_a_deck_list_keeps_its_rows_and_shows_what_it_took_for_a_title():
    deck = read_deck("deck.txt", b"Warboss\n\n4 Boyz\n\n2 Nobz")
    assert deck.titles == ["Warboss"]
    assert deck.text == "\n\ndeck 4 Boyz\n\ndeck 2 Nobz\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4 Boyz\nWarboss", "row 2: 'Warboss' is not one count and one card"),
        ("card,copies\nBoyz,some", "row 2: 'some Boyz' is not one count"),
        ("Boyz,4,2\nNobz,2,4", "row 1: .* head two columns 'card' and 'copies'"),
        ("card;copies\n", "lists no card"),
    ],
)
def test_a_bad_deck_list_is_refused_with_the_row_and_cause(text, cause):
    with pytest.raises(Problem, match=cause):
        read_deck("deck.csv", text.encode())
