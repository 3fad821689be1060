"""The printed tables: dice, figures, weapons, tokens, missions and the campaign."""

from collections import Counter

import pytest

from engine.core.chance import ScriptedDealer
from engine.core.game import Setup
from engine.core.table import Table
from engine.crusade.rules.model import campaign, dice
from engine.crusade.rules.model.cards import EQUIPMENT_CARDS, ORDERS, SKILLS, TARGETERS
from engine.crusade.rules.model.decks import DECKS
from engine.crusade.rules.model.figures import FIGURES, TOKENS
from engine.crusade.rules.model.weapons import WEAPONS
from pbem.catalog.scenarios import load_scenario
from tests.engine.crusade.drill import GAME
from tests.engine.crusade.rulebook import BA, IF, UM, Trial

SET = {
    "gretchin": 14,
    "ork": 8,
    "chaos-marine": 3,
    "chaos-heavy": 1,
    "chaos-commander": 1,
    "android": 4,
    "dreadnought": 1,
}


@pytest.mark.parametrize(
    ("die", "faces"), [("L", [0, 0, 0, 0, 1, 2]), ("H", [0, 0, 0, 1, 2, 3])], ids=["light", "heavy"]
)
def test_the_six_faces_of_a_die(die, faces):
    dealer = ScriptedDealer(range(1, 7))
    assert [dice.roll(dealer, "eldar", dice.Pool(die)).total for _ in range(6)] == faces


@pytest.mark.parametrize(
    ("pool", "percents"),
    [
        ("LL", [55.6, 33.3, 8.3, 2.8, 0]),
        ("LLL", [70.4, 48.1, 20.4, 8.8, 1.9]),
        ("H", [50.0, 33.3, 16.7, 0, 0]),
        ("HL", [66.7, 47.2, 25.0, 8.3, 2.8]),
        ("HH", [75.0, 58.3, 38.9, 16.7, 8.3]),
        ("HHLL", [88.9, 75.9, 57.3, 37.6, 22.5]),
    ],
)
def test_the_chance_of_beating_each_armour(pool, percents):
    assert [round(float(100 * dice.beats(dice.Pool(pool), n)), 1) for n in range(5)] == percents


def test_the_odds_with_a_re_roll_and_a_lost_die_are_those_of_the_dice_as_thrown():
    pool, sides = dice.Pool("HL", rerolls=1, dropped=1), range(1, 7)
    throws = [ScriptedDealer([a, b, c]) for a in sides for b in sides for c in sides]
    thrown = Counter(dice.roll(dealer, "eldar", pool).total for dealer in throws)
    assert thrown == {total: 216 * chance for total, chance in dice.totals(pool).items()}


@pytest.mark.parametrize(
    ("kind", "move", "armour", "life", "ranged", "melee", "points"),
    [
        ("gretchin", 8, 0, 1, "LL", "L", 2),
        ("ork", 6, 1, 1, "LL", "LL", 3),
        ("android", 4, 2, 1, "LLL", "HH", 10),
        ("chaos-marine", 6, 2, 1, "LL", "LL", 5),
        ("chaos-heavy", 4, 2, 1, "HH", "LL", 10),
        ("chaos-commander", 6, 2, 1, "HH", "LL", 10),
        ("genestealer", 8, 3, 1, None, "HH", 0),
        ("dreadnought", 4, 4, 3, "LL", "HHLL", 25),
        ("marine", 6, 2, 1, None, "LL", 5),
        ("heavy-marine", 4, 2, 1, None, "LL", 10),
        ("commander", 6, 2, 6, None, "LL", 10),
        ("warrior", 7, 2, 1, None, "LLL", 5),
        ("heavy-warrior", 3, 2, 1, None, "LLL", 10),
        ("exarch", 7, 2, 1, "LL", "LLL", 10),
    ],
)
def test_the_chart_of_figures(kind, move, armour, life, ranged, melee, points):
    row = FIGURES[kind]
    assert (row.move, row.armour, row.life) == (move, armour, life)
    assert (row.melee, row.points) == (melee, points)
    assert (WEAPONS[row.weapon].dice if row.weapon else None) == ranged


def test_the_chart_of_weapons():
    printed = {
        "catapult": ("LL", 1, False),
        "shuriken-pistol": ("LL", 2, False),
        "shuriken-cannon": ("HL", 3, True),
        "las-cannon": ("H", 2, True),
        "missile-launcher": ("HH", 1, True),
        "bolter": ("LL", 1, False),
        "assault-cannon": ("HH", 1, True),
        "plasma-gun": ("HH", 1, True),
        "heavy-bolter": ("HH", 1, False),
        "axe": ("LL", 1, False),
    }
    assert {w: (WEAPONS[w].dice, WEAPONS[w].shots, WEAPONS[w].heavy) for w in printed} == printed


def test_a_set_of_tokens_is_thirty_two_aliens_worth_152_points():
    assert TOKENS == SET
    assert sum(FIGURES[kind].points * count for kind, count in TOKENS.items()) == 152
    assert FIGURES["genestealer"].in_box == 3


def test_the_decks_hold_28_and_22_events():
    base, eldar = Counter(DECKS["base"]), Counter(DECKS["eldar"])
    assert (base.total(), eldar.total()) == (28, 22)
    assert {card: n for card, n in base.items() if n > 1} == {
        "automated-defences": 2,
        "genestealer": 3,
    }
    assert sorted((base - eldar).elements()) == [
        "alien-task-force",
        "automated-defences",
        "battle-plan",
        "genestealer",
        "lure-of-chaos",
        "mothership-communication",
    ]


@pytest.mark.parametrize(
    ("seat", "equipment", "orders"),
    [
        (BA, 8, {"close-assault", "photon-grenades"}),
        (IF, 8, {"by-section", "heavy-weapon"}),
        (UM, 8, {"close-assault", "by-section"}),
        ("eldar", 12, {"close-assault", "by-section"}),
    ],
)
def test_the_cards_from_which_each_squad_chooses(seat, equipment, orders):
    plain = [card for name, card in EQUIPMENT_CARDS.items() if not name.startswith("targeter")]
    assert sum(card.copies.get(seat, 0) for card in plain) + TARGETERS[seat] == equipment
    assert {name for name in ORDERS if seat in ORDERS[name].copies} == {"fire", "move-it", *orders}


def test_the_ten_exarch_cards():
    assert sorted(card.name for card in SKILLS.values()) == [
        "Bounding Leap",
        "Crack Shot",
        "Dire-sword",
        "Distraction",
        "Mental Projection",
        "Mighty Strike",
        "Psychic Focus",
        "Sustained Assault",
        "Telekinesis",
        "Trance of Indestructibility",
    ]


@pytest.mark.parametrize(
    ("name", "objective", "pool", "no_blips", "no_reinforcements"),
    [
        ("retrieval", "retrieve", (8, 1, 1, 1), ["android", "dreadnought"], ["dreadnought"]),
        ("retreat", "escape", (4, 2, 2, 2), [], ["dreadnought"]),
        ("search-and-destroy", "destroy", (9, 2, 2, 2), [], ["dreadnought"]),
        ("navigator", "retrieve", (4, 1, 1, 1), [], []),
    ],
)
def test_the_forces_of_each_mission(name, objective, pool, no_blips, no_reinforcements):
    mission = GAME.read_scenario(load_scenario(f"crusade/{name}").document)
    table, _ = Table.start(GAME, Setup(mission, 1, {}), ScriptedDealer())
    state, five = table.state, name == "navigator"
    weapons = ("catapult", "las-cannon", "shuriken-cannon", "missile-launcher")
    assert mission.objective == objective
    assert mission.weapons == dict(zip(weapons, pool, strict=True))
    blips = Counter(table.dealer.values[handle] for handle in state.unplaced.values())
    assert blips.pop("equipment", 0) == (objective == "retrieve")
    assert blips == {kind: n for kind, n in SET.items() if kind not in no_blips}
    assert +Counter(state.reserve) == {k: n for k, n in SET.items() if k not in no_reinforcements}
    sizes = {BA: 5, IF: 5, UM: 5, "eldar": 5} if five else {"eldar": 10}
    assert [(seat, len(state.side(seat))) for seat in table.seats] == [*sizes.items(), ("alien", 0)]
    assert sorted(map(len, state.decks)) == ([22, 28] if five else [22])
    assert (mission.survivors, mission.machines_enter) == (5, 12)


@pytest.mark.parametrize(
    ("size", "awards"),
    [
        (10, {-5: None, 25: None, 26: 0, 40: 0, 41: 1, 60: 1, 61: 2, 200: 2}),
        (5, {-5: None, 15: None, 16: 0, 30: 0, 31: 1, 50: 1, 51: 2, 200: 2}),
    ],
)
def test_the_combat_effectiveness_tables_at_their_boundaries(size, awards):
    assert {points: campaign.levels_gained(points, size) for points in awards} == awards


@pytest.mark.parametrize(
    ("level", "cards"),
    [
        ("avenger", (4, 5, 1)),
        ("executioner", (4, 6, 1)),
        ("dark-stalker", (5, 6, 2)),
        ("nemesis", (5, 7, 2)),
        ("avatar", (6, 7, 3)),
    ],
)
def test_each_level_of_recognition_gives_its_cards_and_no_more(level, cards):
    trial = Trial(mustering=True, recognition=level)
    squad = trial.squad()
    assert (len(squad.equipment), len(squad.skills), len(squad.orders)) == cards
    for card, most in zip(("force-wall", "telekinesis", "close-assault"), cards, strict=True):
        assert f"you may hold {most} " in trial.why_not(f"take {card}")


@pytest.mark.parametrize(
    ("level", "points", "after"),
    [
        ("avenger", 41, "executioner"),
        ("avenger", 61, "dark-stalker"),
        ("dark-stalker", 26, "dark-stalker"),
        ("dark-stalker", 41, "nemesis"),
        ("dark-stalker", 61, "avatar"),
        ("avatar", 40, "avatar"),
    ],
)
def test_an_exarch_rises_by_the_levels_that_he_gains(level, points, after):
    assert campaign.next_level(level, points, 10, survived=True) == after


@pytest.mark.parametrize(
    ("level", "points", "survived"),
    [("avatar", 41, True), ("nemesis", 61, True), ("nemesis", 25, True), ("nemesis", 41, False)],
    ids=["an Avatar gains", "two levels from Nemesis", "disgraced", "dead"],
)
def test_a_retired_disgraced_or_dead_exarch_gives_way_to_an_avenger(level, points, survived):
    assert campaign.next_level(level, points, 10, survived) == "avenger"
