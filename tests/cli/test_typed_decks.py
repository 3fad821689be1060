"""Deck lists with headings, and with counts wherever people put them."""

import re
from pathlib import Path

import pytest

from tests.support.club import failure, pbem

INPUTS = Path(__file__).parents[1] / "inputs"
SECTIONS = (INPUTS / "deck-with-sections.txt").read_text()
ENTRY = re.compile(r"^(\d) (.+)$", re.MULTILINE)
ORKS = [f"deck {count} {card}" for count, card in ENTRY.findall(SECTIONS)]


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "deck.txt").write_text(text, "utf-8")
        return tmp_path / "deck.txt"

    return save


def orders(path, scenario="squads/skirmish"):
    return pbem("deck", scenario, path).stdout.splitlines()


def test_headings_are_no_cards_and_are_shown():
    result = pbem("deck", "squads/skirmish", INPUTS / "deck-with-sections.txt")
    assert result.stdout.splitlines() == ORKS
    assert len(ORKS) == 20
    assert "Green Tide" in result.stderr
    assert "Events (16)" in result.stderr


def test_one_list_may_mix_its_forms_of_count():
    assert orders(INPUTS / "deck-count-forms.txt", "armada/sector") == [
        f"deck {entry}"
        for entry in (
            *("4 Gnat Skiff", "4 Glint Runner", "4 Ember Dart", "4 Moth Probe"),
            *("3 Rivet Corvette", "3 Prism Cutter", "3 Torch Sloop", "3 Yesterday's Courier"),
            *("1 Mass Driver", "1 Dawn Lance", "1 Starfire Mortar", "1 Entropy Needle"),
            *("3 Twin Battery", "3 Eclipse Projector", "2 Panic Jump"),
        )
    ]


@pytest.mark.parametrize(
    "form",
    [
        *(r"\2 (\1)", r"\2 [x\1]", r"\2: \1", r"\2 - \1", r"\2 \1", r"\2 = \1", r"\2 \1x"),
        *(r"\2, \1", "\\2\t\\1", "\\2\xd7\\1", r"\2 .... \1", r"\2 (\1 copies)", r"\2 - x\1"),
        *(r"x\1 \2", r"\1x\2", r"(\1) \2", r"\1 - \2", r"\1 copies of \2", r"\1 \2,"),
        *(r"- \1 \2", "\u2022 \\2 x\\1", r"7. \1x \2", r"7) \2 (\1)", "\ufeff\\1\xa0\\2"),
    ],
)
def test_a_count_may_stand_anywhere(saved, form):
    assert orders(saved(ENTRY.sub(form, SECTIONS))) == ORKS


@pytest.mark.parametrize("gap", ["\n\n", "\n"])
@pytest.mark.parametrize(
    "form",
    ["{}", "{}:", "[{}]", "== {} ==", "**{}**", "{}\n-----", "{}: {}", "{} - {} cards", "{1} {0}"],
)
def test_a_heading_may_be_in_any_words_and_shape(saved, form, gap):
    text = SECTIONS.replace("Green Tide", "Green Tide 2") + "\nTotal: 60 cards\n"
    for old, new, count in (
        ("Units", "Fußvolk", 28),
        ("Attachments", "Toys", 16),
        ("Events", "Dirty tricks", 16),
    ):
        text = text.replace(f"\n\n{old} ({count})", gap + form.format(new, count))
    assert orders(saved(text.replace("Tide 2\n", "Tide 2\n\n"))) == ORKS


@pytest.mark.parametrize(
    "line", ["Worboss", "Worboss:", "Worboss (16)", "WARBSOS x16", "one Worboss"]
)
@pytest.mark.parametrize("place", ["Green Tide", "Events (16)"])
def test_a_misspelt_card_is_never_taken_for_a_heading(saved, line, place):
    refusal = pbem("deck", "squads/skirmish", saved(SECTIONS.replace(place, line)), code=1)
    assert "Warboss'" in refusal.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("old", "new"), [("1 Warboss", "1 Leader"), ("4 Big Gunz", "6 Zork"), ("Units (28)", "Warboss")]
)
def test_nor_is_a_card_with_half_a_name_a_wrong_one_or_no_count(saved, old, new):
    refusal = pbem("deck", "squads/skirmish", saved(SECTIONS.replace(old, new)), code=1)
    assert new.split()[-1].lower() in refusal.stderr.splitlines()[-1].lower()


@pytest.mark.parametrize(
    ("line", "cause"),
    [("Warboss", "row 23: 'Warboss' is not one count"), ("Sideboard", "not in the deck")],
)
def test_a_doubtful_heading_is_refused(saved, line, cause):
    path = saved(SECTIONS.replace("Events (16)", line))
    assert cause in failure("deck", "squads/skirmish", path)
