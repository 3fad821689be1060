"""Each shipped card does what its row says.

The figures are read from the row here, not by the game's reader, and each card is tried against
probes made to lie just either side of them.
"""

import json
import re
from functools import cache

import pytest

from engine.armada.rules.model.cards import DAMAGE, RESOURCES
from engine.kit.card_names import spelt
from pbem.catalog.scenarios import load_scenario
from tests.engine.armada.sector import GAME, Sector, document

ROWS = load_scenario("armada/sector").document["cards"]


def each(*kinds, effect=""):
    rows = [r for r in ROWS if r["type"] in kinds and r["effect"].startswith(effect)]
    return pytest.mark.parametrize("row", rows, ids=[row["card"] for row in rows])


def figures(cell, names=DAMAGE):
    given = {name: int(figure) for figure, name in re.findall(r"(\d+) (\w+)", cell)}
    return {name: given.get(name, given.get("all", 0)) for name in names}


def trial(row, **probes):
    """A table with the small pack, one shipped card, and probes that are named by keyword."""
    return Sector(pack_with(json.dumps([row, probes]))).hold(row["card"])


@cache
def pack_with(cards):
    row, probes = json.loads(cards)
    probes = {
        "Depot": {"type": "planet", "field": "30", "yields": "20 all", "defence": "9999 all"},
        "Hulk": {"type": "ship"},
        "Ram": {"type": "ship", "attack": "9999 all", "defence": "9999 all"},
        **probes,
    }
    pack = document()
    pack["cards"] += [row, *({"card": name, **cells} for name, cells in probes.items())]
    return GAME.read_scenario(pack)


def play(sector, row, host=""):
    """Play the card, and see that it costs what is printed."""
    before, name = sector.left(), spelt(row["card"])
    sector.send(f"fit {name} to {host}" if host else f"play {name}")
    cost, yields = (figures(row[column], RESOURCES) for column in ("cost", "yields"))
    if not row["effect"].startswith("surge"):
        assert sector.left() == tuple(
            had - cost[r] + yields[r] for had, r in zip(before, RESOURCES, strict=True)
        )
    return sector


def check_attack(sector, cell):
    for damage, value in figures(cell).items():
        assert "cannot declare" in sector.refusal(f"R1 attack blue with {value + 1} {damage}")
        if value:
            before = sector.blue.hit_points
            sector.send(f"R1 attack blue with {damage}")
            assert before - sector.blue.hit_points == value
            sector.next_turn()


def check_defence(lay_out, target, defence):
    for damage, value in defence.items():
        sector = lay_out().facing("Ram", "Ram").send("end")
        if value:
            assert sector.send(f"B1 attack {target} with {value} {damage}", "blue").unit(target)
        assert not sector.send(f"B2 attack {target} with {value + 1} {damage}", "blue").unit(target)


def test_the_pool_has_sixty_cards_of_every_kind_and_no_effect_that_is_not_tried_here():
    kinds = [row["type"] for row in ROWS]
    assert len(kinds) >= 60
    assert kinds.count("anomaly") >= 6
    assert set(kinds) == {"planet", "anomaly", "ship", "weapon", "shield", "scanner", "drive"}
    effects = {row["effect"].split()[0] for row in ROWS if row["type"] == "anomaly"}
    assert all(any(name.startswith(f"test_{e}_") for name in globals()) for e in effects)


@each("planet")
def test_a_planet_yields_and_defends(row):
    check_defence(lambda: play(trial(row), row), "RP1", figures(row["defence"]))


@each("ship")
def test_a_ship_attacks_and_defends(row):
    check_attack(play(trial(row).field("Depot"), row), row["attack"])
    check_defence(lambda: trial(row).field(row["card"]), "R1", figures(row["defence"]))


@each("weapon")
def test_a_weapon_arms_its_ship(row):
    check_attack(play(trial(row).field("Depot", "Hulk"), row, "R1"), row["attack"])


@each("shield")
def test_a_shield_adds_to_its_bearers_defence(row):
    bearer, host, own = ("Mine", "RP2", 10) if row["fits"] == "planet" else ("Scout", "R1", 4)
    defence = {damage: own + value for damage, value in figures(row["defence"]).items()}
    check_defence(lambda: play(trial(row).field("Depot", bearer), row, host), host, defence)


@each("scanner")
def test_a_scanner_finds_what_it_names_for_so_many_uses(row):
    probes = {"Coil": {"type": "drive", "fits": "ship", "speed": "1", "uses": "1"}}
    probes["Eye"] = {"type": "scanner", "fits": "ship", "uses": "1", "scans": "drive"}
    traits = {"Coil": {"drive"}, "Eye": {"scanner"}}
    for damage in DAMAGE:
        for kind, column in (("weapon", "attack"), ("shield", "defence")):
            probes[kind + damage] = {"type": kind, "fits": "ship", column: f"1 {damage}"}
            traits[kind + damage] = {kind, damage}
    host = "RP1" if row["fits"] == "planet" else "R1"
    sector = trial(row, **probes).field("Depot", "Hulk").facing(*(f"Hulk+{p}" for p in probes))
    play(sector, row, host).next_turn()
    for _ in range(int(row["uses"])):
        assert not sector.send("scan").notes
    found = {card.name for ship in sector.blue.ships for card in ship.face_up}
    assert found == {name for name in probes if traits[name] & set(row["scans"].split())} != set()
    assert sector.unit(host).upgrades == ()


@each("drive")
def test_a_drive_outruns_slower_ones_for_so_many_uses_at_its_penalty(row):
    speed, uses, rests = int(row["speed"]), int(row["uses"]), int(row["effect"][-1:] or 0)

    def chased(by):
        drive = {"type": "drive", "fits": "ship", "speed": str(by or 1), "uses": "1"}
        sector = play(trial(row, Coil=drive).field("Depot", "Scout"), row, "R1")
        sector.facing("Ram+Coil" if by else "Ram", *["Ram"] * uses).send("end")
        return sector.send("B1 attack R1", "blue")

    assert not chased(speed).unit("R1")
    sector = chased(speed - 1)
    for ship in range(2, uses + 1):
        sector.send(f"B{ship} attack R1", "blue")
    assert sector.unit("R1").upgrades == ()
    for turn in range(rests + 1):
        assert sector.send("end", "blue").state.ready(sector.unit("R1")) == (turn == rests)
        sector.send("end")


def amount(row):
    return int(re.search(r"\d+", row["effect"])[0])


def both(sector, *names):
    return sector.field(*names).facing(*names)


@each("anomaly", effect="destroy")
def test_destroy_takes_both_players_cards_at_the_figure_and_spares_those_above(row):
    _, kind, damage, _ = row["effect"].split()
    planet = {"type": "planet", "field": "1", "yields": "1 ore"}
    cells, other = ({"type": "ship"}, "Mine") if kind == "ships" else (planet, "Hulk")
    weak = cells | {"defence": f"9999 all {amount(row)} {damage}"}
    sound = cells | {"defence": f"{amount(row) + 1} {damage}"}
    sector = both(trial(row, Weak=weak, Sound=sound), "Weak", "Sound", other)
    for side in play(sector, row).state.sides.values():
        assert {unit.card.name for unit in side.units} == {"Sound", other}


@each("anomaly", effect="strip")
def test_strip_takes_one_kind_of_upgrade_face_up_or_down_and_shows_no_other(row):
    cards = {"weapon": "Gun", "shield": "Film", "scanner": "Glass", "drive": "Hop"}
    lost = cards.pop(row["effect"].split()[1])
    sector = both(trial(row), "+".join(["Scout", *cards.values()]), f"Scout+{lost}+^{lost}")
    for side in play(sector, row).state.sides.values():
        assert [(len(s.upgrades), s.face_up) for s in side.ships] == [(3, []), (0, [])]


@each("anomaly", effect="expose")
def test_expose_turns_everything_up(row):
    sector = play(both(trial(row), "Scout+Gun+Hop", "Home+Film"), row)
    shown = [sector.shown(name) for name in ("R1", "RP1", "B1", "BP1")]
    assert shown == [["Gun", "Hop"], ["Film"]] * 2


@each("anomaly", effect="damage")
def test_damage_hurts_both_and_may_end_the_game(row):
    sector = trial(row)
    sector.red.hit_points = amount(row)
    play(sector, row)
    assert (sector.blue.hit_points, sector.state.outcome.winners) == (1000 - amount(row), ("blue",))


@each("anomaly", effect="repair")
def test_repair_mends_both_but_not_beyond_the_start(row):
    sector = trial(row)
    sector.red.hit_points, sector.blue.hit_points = 1, 999
    assert (play(sector, row).red.hit_points, sector.blue.hit_points) == (1 + amount(row), 1000)


@each("anomaly", effect="draw")
def test_draw_gives_both_cards(row):
    sector = play(trial(row), row)
    assert len(sector.hand()) == len(sector.hand("blue")) == amount(row)


@each("anomaly", effect="discard")
def test_discard_takes_the_cards_that_each_has_held_longest(row):
    hand = [*["Gun"] * amount(row), "Hop"]
    sector = play(trial(row).hold(*hand).hold(*hand, seat="blue"), row)
    assert sector.hand() == sector.hand("blue") == ["Hop"]


@each("anomaly", effect="calm")
def test_calm_stops_attacks_for_so_many_turns(row):
    sector = play(both(trial(row), "Scout"), row)
    for _ in range(amount(row)):
        seat = sector.state.mover.seat
        assert "stopped all attacks" in sector.refusal(f"{seat[0]}1 attack player", seat)
        sector.send("end", seat)
    assert sector.state.ready(sector.state.mover.ships[0])


@each("anomaly", effect="surge")
def test_surge_gives_each_more_for_one_turn(row):
    more = tuple(figures(row["effect"], RESOURCES).values())
    sector = play(trial(row), row)
    assert sector.left() == sector.send("end").left() == more != (0, 0, 0)
    assert sector.send("end", "blue").left() == sector.send("end").left() == (0, 0, 0)


@each("anomaly", effect="recall")
def test_recall_returns_ships_to_be_played_again_without_their_upgrades(row):
    sector = play(both(trial(row), "Scout+Gun", "Mine"), row)
    assert (sector.hand(), sector.hand("blue"), sector.blue.ships) == (["Scout"], ["Scout"], [])
    assert sector.send("play scout").unit("R2").upgrades == ()
