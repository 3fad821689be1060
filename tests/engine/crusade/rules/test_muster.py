"""Choosing a squad. Every refusal names its rule and changes nothing."""

import pytest

from tests.engine.crusade.rulebook import BA, DOCKS, Trial

POOL = {"catapult": 9, "las-cannon": 3, "shuriken-cannon": 3, "missile-launcher": 1}


def mustering(**keys):
    return Trial(DOCKS, mustering=True, marines=[BA], **keys)


@pytest.mark.parametrize(
    ("seat", "before", "text", "rule"),
    [
        ("eldar", "", "swap catapult missile-launcher", "gives you 1 of missile-launcher, not 2"),
        ("eldar", "", "swap catapult plasma-gun", "gives you 0 of plasma-gun"),
        ("eldar", "", "swap shuriken-pistol las-cannon", "Exarch always carries"),
        (
            "eldar",
            "swap catapult las-cannon; swap catapult las-cannon; swap catapult shuriken-cannon",
            "swap catapult shuriken-cannon",
            "at most 6 heavy weapons, not 7",
        ),
        ("eldar", "drop suspensors", "take medi-kit", "not one of your squad's cards"),
        ("eldar", "drop trance", "take crack-shot", "already hold"),
        (
            "eldar",
            "drop suspensors; take targeter-las-cannon; drop rune-of-protection",
            "take targeter-missile-launcher",
            "only 3 Targeters",
        ),
        ("eldar", "", "W1 move 1,1", "being set up"),
        (BA, "swap assault-cannon bolter", "swap missile-launcher bolter", "bolter"),
        (BA, "swap bolter plasma-gun", "swap bolter plasma-gun", "gives you 1 of plasma-gun"),
        (BA, "", "swap heavy-bolter plasma-gun", "a Commander carries one of"),
        (BA, "", "take melta-bomb", "may hold 4 equipment cards"),
        (BA, "", "take fire", "may hold 1 order card"),
        (BA, "drop move-it", "take by-section", "not one of your squad's cards"),
    ],
)
def test_an_illegal_squad_is_refused_with_its_rule(seat, before, text, rule):
    trial = mustering(weapons=POOL)
    if before:
        trial.do(before, seat=seat)
    assert rule in trial.why_not(text, seat)


def test_a_short_supply_of_catapults_forces_heavy_weapons():
    pool = {"catapult": 4, "las-cannon": 2, "shuriken-cannon": 2, "missile-launcher": 2}
    trial = mustering(weapons=pool)
    assert [piece.kind for piece in trial.state.side("eldar")].count("heavy-warrior") == 5
    assert "4 of catapult, not 5" in trial.why_not("swap las-cannon catapult", "eldar")


def test_all_choose_at_once_and_no_choice_can_be_changed_afterwards():
    trial = mustering()
    assert trial.table.to_act == (BA, "eldar", "alien")
    trial.do("swap heavy-bolter axe; end; end; end")
    assert (trial.table.to_act, trial["BA1"].weapons) == ((BA,), ("axe",))
    assert "only before the first turn" in trial.why_not("swap axe glove")


def test_an_exarch_sets_out_with_five_cards_even_if_he_chose_fewer():
    trial = Trial(mustering=True).do("drop trance; drop crack-shot; take telekinesis; end")
    assert len(set(trial.squad().skills)) == 5
    assert "telekinesis" in trial.squad().skills
