"""The pack, and the sheet that an owner of the printed one types in."""

import pytest

from engine.core.errors import Illegal, ScenarioError
from engine.spacewar.pack import COLUMNS, Ability
from pbem.catalog.scenarios import BadScenario, load_scenario
from tests.engine.spacewar.laid import row, scenario

PACK = load_scenario("spacewar/standard").scenario


def test_the_pack_has_35_cards_with_values_up_to_ten_and_every_ability():
    assert len(PACK.units) == 35
    assert {value for unit in PACK.units for value in unit.values} == set(range(1, 11))
    assert {ability for unit in PACK.units for ability in unit.abilities} == set(Ability)


def test_every_card_has_a_statistic_that_beats_most_of_the_pack():
    for unit in PACK.units:
        beaten = (sum(o.values[s] < v for o in PACK.units) for s, v in enumerate(unit.values))
        assert max(beaten) >= 24, unit.name


@pytest.mark.parametrize(
    ("cell", "abilities"),
    [
        ("", ()),
        ("None", ()),
        ("-", ()),
        ("LEADER, magic  armor", (Ability.LEADER, Ability.ARMOUR)),
        ("crown symbol + Bow and Arrow", (Ability.LEADER, Ability.RANGED)),
        ("Musician/ Standard Bearer", (Ability.MUSICIAN,)),
        ("Wizard or Psyker and medic", (Ability.PSYKER, Ability.MEDIC)),
        ("ranged area", (Ability.RANGED, Ability.AREA)),
    ],
)
def test_abilities_go_by_their_full_or_short_names_or_their_symbols(cell, abilities):
    pack = scenario("standard", [row("Ann", abilities=cell), row("Bob")])
    assert pack.units[0].abilities == abilities


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Bob,Ork,1,x,1,1,1,1,", "the Strength of Bob is 'x'; give a whole number from 0 to 999"),
        ("Bob,Ork,1,1,,1,1,1,", "the Speed of Bob is empty"),
        ("Bob,Ork,1,1,1,1,1,1,beserker", "did you mean 'Berserker'?"),
        ("A.N.N.,Ork,1,1,1,1,1,1,", "an earlier card is also called"),
        (",Ork,1,1,1,1,1,1,", "the card has no name"),
        ("Total,,0,15,250,1,1,1,", "looks like a sum"),
    ],
)
def test_a_fault_in_a_sheet_names_its_row_and_cause(tmp_path, line, cause):
    sheet = tmp_path / "real.csv"
    sheet.write_text(f"{','.join(COLUMNS)}\nAnn,Eldar,0,15,250,1,1,1,eye\n{line}\n")
    with pytest.raises(BadScenario, match=r"real\.csv, row 3: ") as fault:
        load_scenario("spacewar/standard", {"cards": sheet})
    assert cause in str(fault.value)
    assert len(fault.value.mistakes) == 1


def test_a_pack_needs_a_card_for_each_player():
    with pytest.raises(ScenarioError, match="3 players need from 3 to 100 cards"):
        scenario("standard", [row("Ann"), row("Bob")], players=3)


@pytest.mark.parametrize("typed", ["'Mad' Grund Deepson", "MADGRUND-deepson", "grund"])
def test_a_name_is_found_whatever_its_case_spacing_or_punctuation(typed):
    assert PACK.units[PACK.find(typed)].name == "'Mad' Grund Deepson"


@pytest.mark.parametrize(("typed", "meant"), [("bogglob", "Boglob"), ("chaves", "Chavez")])
def test_a_wrong_name_gets_a_suggestion(typed, meant):
    with pytest.raises(Illegal, match=f"did you mean '.*{meant}'"):
        PACK.find(typed)


def test_a_word_that_several_names_share_is_no_name():
    with pytest.raises(Illegal, match="there is no card called 'brother'"):
        PACK.find("brother")
