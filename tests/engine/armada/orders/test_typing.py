"""Orders as people type them, and talk that only looks like them."""

from functools import cache

import pytest

from engine.core.errors import Unreadable
from engine.core.syntax import order_lines
from pbem.catalog.scenarios import load_scenario
from pbem.record.typed import TypedTable
from tests.engine.armada.sector import GAME, Sector

WEAPONS = ("mass driver", "ember thrower")


@cache
def position():
    sector = Sector(load_scenario("armada/sector").scenario)
    sector.field("Gnat Skiff", "Magpie Raider").facing("Gnat Skiff")
    return sector.hold(
        "Vesper Raider", "Mass Driver", "Ember Dart", "Ember Thrower", "The Last Argument"
    )


def read(line):
    return GAME.reader(position().view())(line)


@pytest.mark.parametrize(
    ("typed", "orders"),
    [
        ("Play vesper", ["play vesper raider"]),
        ("play argument please", ["play the last argument"]),
        ("Play the Vesper Raider.", ["Play the Vesper Raider."]),
        ("play vesper then 2 dart", ["play vesper raider", "play 2 ember dart"]),
        ("play vesper; fit driver to r3", ["play vesper raider", "fit mass driver to R3"]),
        ("fit driver to the magpie", ["fit mass driver to magpie raider"]),
        ("fit mass driver to R1 face up please", ["fit mass driver to R1 face up"]),
        ("Nothing to play. Done", ["end"]),
        ("put mass driver on R1", ["fit mass driver to R1"]),
        ("fit mass driver R1", ["fit mass driver to R1"]),
        ("attack B1 with R1", ["R1 attack B1"]),
        ("R1 attack B1 then B2", ["R1 attack B1 then B2"]),
        ("R1 attack B1 then R2 attack B1", ["R1 attack B1", "R2 attack B1"]),
        ("r1 attack b1 dont pursue", ["R1 attack B1 no pursuit"]),
        ("play all and attack all, done", ["play all", "attack all", "end"]),
        ("never dodge", ["dodge never"]),
        ("launch vesper and dart", ["play vesper raider, ember dart"]),
        ("put mass driver on the vesper", ["fit mass driver to vesper raider"]),
        ("driver on r1, thrower on r2", ["fit mass driver to R1", "fit ember thrower to R2"]),
        ("give r1 the mass driver", ["fit mass driver to R1"]),
        ("r2 attack gnat", ["R2 attack B1"]),
        ("r2 hits the skiff with laser", ["R2 attack B1 with laser"]),
        ("gnat attack gnat", ["my gnat skiff attack B1"]),
        (
            "gnat attack b1, vesper shoots b1",
            ["my gnat skiff attack B1", "my vesper raider attack B1"],
        ),
        ("vesper and dart attack blue", ["my vesper raider and ember dart attack blue"]),
        ("everyone else attack blue, skiff", ["attack blue, B1"]),
        ("play vesper + dart", ["play vesper raider, ember dart"]),
        ("play dart, put driver on it", ["play ember dart", "fit mass driver to ember dart"]),
        ("play dart, both vespers", ["play ember dart, 2 vesper raider"]),
        ("dart and gnats attack blue", ["my ember dart and gnat skiffs attack blue"]),
        ("gnats attack blue", ["my gnat skiffs attack blue"]),
        ("all attack", ["attack"]),
        ("r1 attack b1, rest attack blue", ["R1 attack B1", "attack blue"]),
        ("attack blue with everything", ["attack blue"]),
        ("play h1 h3", ["play vesper raider, ember dart"]),
        ("play vesper ember dart", ["play vesper raider, ember dart"]),
        ("play everything, all attack, end", ["play everything", "attack", "end"]),
        ("r1 attacks b1, magpie b1", ["R1 attack B1", "my magpie raider attack B1"]),
        ("r1 on b1", ["R1 attack B1"]),
        ("attack b1 with magpie", ["my magpie raider attack B1"]),
        (
            "launch a dart, dart attack b1 w plasma. done",
            ["play ember dart", "my ember dart attack B1 with plasma", "end"],
        ),
        ("Hi! play dart, keep the driver", ["play ember dart", "keep mass driver"]),
        ("vesper with driver", ["play vesper raider", "fit mass driver to vesper raider"]),
        ("fit driver and thrower to r1", ["fit mass driver to R1", "fit ember thrower to R1"]),
        (
            "play dart, fit driver and thrower to it",
            ["play ember dart", "fit mass driver to ember dart", "fit ember thrower to ember dart"],
        ),
        (
            "dart w/ driver, vesper end",
            ["play ember dart", "fit mass driver to ember dart", "play vesper raider", "end"],
        ),
        ("Vesper and done", ["play vesper raider", "end"]),
        ("driver r1, dart, r1 -> b1", ["fit mass driver to R1", "play ember dart", "R1 attack B1"]),
        ("dart, driver on r1 face up", ["play ember dart", "fit mass driver to R1 face up"]),
        ("Ok just vesper and end", ["play vesper raider", "end"]),
        ("replay vesper lol", ["play vesper raider"]),
        ("r1 attack b1, r2 too", ["R1 attack B1", "R2 attack B1"]),
        ("Advance thanks", ["advance"]),
        ("driver on r1 thrower on r2", ["fit mass driver to R1", "fit ember thrower to R2"]),
        ("both weapons on the magpie", [f"fit {w} to magpie raider" for w in WEAPONS]),
        ("fit driver to r1, thrower too", [f"fit {w} to R1" for w in WEAPONS]),
        ("h3 then end", ["play ember dart", "end"]),
        ("ember dart", ["play ember dart"]),
        (
            "Vesper, ember dart. Both hit blue. done",
            ["play vesper raider, ember dart", "attack blue", "end"],
        ),
        ("play vesper with driver", ["play vesper raider", "fit mass driver to vesper raider"]),
        (
            "launch h3 with h2 and thrower",
            ["play ember dart", "fit mass driver to ember dart", "fit ember thrower to ember dart"],
        ),
    ],
)
def test_a_line_with_one_meaning_is_rewritten(typed, orders):
    assert read(typed) == orders


@pytest.mark.parametrize("typed", ["play ember", "fit driver to raider"])
def test_a_word_that_two_cards_share_is_not_guessed_at(typed):
    with pytest.raises(Unreadable, match="nothing is called"):
        read(typed)


@pytest.mark.parametrize(
    "typed", ["swarm deck please", "Hi! I\u2019ll take the Swarm", "play swarm"]
)
def test_a_ready_deck_is_chosen_in_any_words(typed):
    sector = Sector(position().state.pack, red="choose", blue="choose")
    assert GAME.reader(sector.view())(typed) == ["deck swarm"]
    for talk in ("swarm?", "not the swarm", "I fear the swarm"):
        with pytest.raises(Unreadable):
            GAME.reader(sector.view())(talk)


def test_american_spelling_and_a_parting_word_are_read():
    sector = Sector(position().state.pack).hold("Harbour World", "Slab Armour")
    orders = GAME.reader(sector.view())("play harbor world, armor. end. gg")
    assert orders == ["play harbour world, slab armour", "end"]


def test_a_name_that_two_enemies_share_is_not_guessed_at():
    sector = Sector().field("Raider").facing("Scout", "Scout+Gun")
    with pytest.raises(Unreadable):
        GAME.reader(sector.view())("r1 attack scout")


def test_a_ship_attacks_by_name_in_the_mail_that_launches_it():
    sector = Sector().field("Home", "Scout").hold("Raider").facing("Scout")
    sector.send("play raider\nmy raider attack B1")
    assert not sector.blue.ships
    assert [ship.id for ship in sector.red.ships if ship.attacked == sector.state.turn] == ["R2"]


@pytest.mark.parametrize(("name", "spent"), [("scout", 1), ("scouts", 2), ("scout and scout", 2)])
def test_a_plural_is_all_the_ships_of_a_name(name, spent):
    sector = Sector().field("Scout", "Scout", "Raider").send(f"my {name} attack blue")
    assert sum(ship.attacked == sector.state.turn for ship in sector.red.ships) == spent


def test_a_name_is_refused_if_no_ship_has_it_or_two_that_differ_do():
    sector = Sector().field("Scout", "Scout+Gun")
    assert "Scout may be R1 or R2" in sector.refusal("my scout attack blue")
    assert "no ship called 'titan'" in sector.refusal("R1 attack blue\nmy titan attack blue")


def stocked():
    sector = Sector(position().state.pack).facing("Ember Dart", "Moth Probe")
    sector.field("Gnat Skiff", "Magpie Raider", "Heron Frigate")
    sector.hold("Rogue Comet", "Dead Calm", "Drowned World", "Harbour World", "Mass Driver")
    return GAME.reader(sector.hold("Glint Runner", "Prism Cutter", "Prism Cutter").view())


@pytest.mark.parametrize(
    ("typed", "orders"),
    [
        ("Play all 3 ships", "play glint runner, 2 prism cutter"),
        ("comet, all 3 ships", "play rogue comet, glint runner, 2 prism cutter"),
        ("play all ships", "play glint runner, 2 prism cutter"),
        ("launch my ships", "play glint runner, 2 prism cutter"),
        ("play both planets", "play drowned world, harbour world"),
        ("play all ships but the runner", "play 2 prism cutter|keep glint runner"),
        ("play all but the comet", "play all|keep rogue comet"),
        ("Advance, no comet", "advance|keep rogue comet"),
        (
            "Comet, drowned world and dead calm. That's it",
            "play rogue comet, drowned world, dead calm",
        ),
        ("Attack his ships, then hit blue with whatever's left", "attack all"),
        ("attack his ships", "attack B1, B2"),
        ("2 attack b1, 3 attack blue, end", "R2 attack B1|R3 attack blue|end"),
        ("R1 and the heron attack b1 no pursuit", "my R1 and heron frigate attack B1 no pursuit"),
        ("heron dodge never", "R3 dodge never"),
        ("ugh ok end turn", "end"),
        ("r1-r3 attack b1", "R1 R2 R3 attack B1"),
    ],
)
def test_a_hurried_line_is_read(typed, orders):
    assert stocked()(typed) == orders.split("|")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("play all 4 ships", "you hold 3 ships, not 4"),
        ("play the planet", "you hold 2 planets, not 1"),
        ("2 attack b1, 9 attack blue", "begins at '9 attack blue'"),
    ],
)
def test_a_number_that_fits_nothing_is_refused(typed, cause):
    with pytest.raises(Unreadable, match=cause) as error:
        stocked()(typed)
    assert error.value.correction == ""


def test_a_slip_in_one_clause_is_corrected_in_the_whole_line():
    with pytest.raises(Unreadable, match="'drivr'") as error:
        stocked()("drowned world, mass drivr on r1, end")
    assert error.value.correction == "play drowned world\nfit mass driver to R1\nend"


@pytest.mark.parametrize("orders", ["play scout, raider\nkeep raider", "keep raider\nplay raider"])
def test_a_card_cannot_be_both_played_and_kept(orders):
    assert "another keeps it" in Sector().field("Home").hold("Scout", "Raider").refusal(orders)


def test_a_card_may_be_kept_after_advance():
    sector = Sector().field("Home").hold("Scout", "Raider").send("advance\nkeep raider")
    assert [ship.card.name for ship in sector.red.ships] == ["Scout"]
    assert not sector.notes


def test_ids_and_names_in_one_list_all_attack():
    sector = Sector().field("Scout", "Scout", "Raider").send("my R2 and raider attack blue")
    assert [s.id for s in sector.red.ships if s.attacked == sector.state.turn] == ["R2", "R3"]
    assert "R9" in sector.refusal("my R9 and scout attack blue")


def test_an_order_that_destroys_all_its_targets_has_no_shortfall():
    sector = Sector().field("Raider", "Raider", "Raider").facing("Scout", "Scout")
    sector.send("my raiders attack B1, B2")
    assert not sector.blue.ships
    assert not sector.notes


def test_a_clause_that_may_be_for_one_ship_or_for_all_is_refused():
    with pytest.raises(Unreadable):
        read("R1 attack B1 and dodge never")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("r1 atack b2", "R1 attack B2"),
        ("advnace", "advance"),
        ("dodge nevr", "dodge never"),
        ("paly vesper", "play vesper raider"),
        ("r1 attack b1 with plsma", "R1 attack B1 with plasma"),
    ],
)
def test_a_slip_gets_a_suggestion(typed, meant):
    with pytest.raises(Unreadable) as error:
        read(typed)
    assert error.value.suggestion == meant


@pytest.mark.parametrize(
    "line",
    [
        *("play well!", "play it again", "keep in touch", "attack at dawn", "attack of the clones"),
        *("end of story", "fit as a fiddle", "question for you", "defend yourself", "good game"),
        *("join the club", "scan attached", "advance warning", "sent from my phone", "dodge this"),
        *("Play it safe", "Nice attack on my flagship!", "Take care", "Call me later", "Shoot!"),
        *("General Manager", "Keep well", "2 of us are away", "Pass on", "Keep heart"),
        *("Launch day", "Settle down", "My kids attack at dawn", "All hits", "My cat hits hard"),
        *(
            "challenge armada/sector bob",
            "draw",
            "help",
            "Vesper",
            "Ember Dart!",
            "Both hit hard",
            "Dart, Vesper Raider.",
            "Ember Dart",
            "Gnat Skiff",
        ),
    ],
)
def test_talk_and_club_commands_are_no_orders_and_get_no_suggestion(line):
    with pytest.raises(Unreadable) as error:
        read(line)
    assert error.value.suggestion == ""


def test_a_name_of_one_word_plays_its_card_if_it_is_whole():
    view = Sector(load_scenario("armada/sector").scenario).hold("Wormhole").view()
    assert GAME.reader(view)("wormhole") == ["play wormhole"]


def test_upgrades_in_the_plural_are_shared_among_ships_of_one_name():
    sector = Sector(load_scenario("armada/sector").scenario)
    sector.field("Harbour World", "Gnat Skiff", "Gnat Skiff").hold("Mirror Skin", "Mirror Skin")
    sector.send("\n".join(GAME.reader(sector.view())("mirror skins on the skiffs")))
    assert [len(ship.upgrades) for ship in sector.red.ships] == [1, 1]


def test_both_attack_is_taken_only_where_it_can_mean_no_others():
    empty = Sector().facing("Scout").hold("Scout", "Raider")
    assert GAME.reader(empty.view())("both attack b1 then blue") == ["attack B1, blue"]
    with pytest.raises(Unreadable):
        read("both attack b1 then blue")


@pytest.mark.parametrize("rules", [1, 2])
def test_all_ships_leaves_out_one_that_another_line_keeps(rules):
    table = Sector(rules=rules).field("Home").hold("Scout", "Raider").table
    typed = TypedTable(GAME, table.setup, table.state, table.dealer)
    orders = typed.understood("red", order_lines("play all ships\nkeep raider"))
    assert [order.text for order in orders] == ["play scout", "keep raider"]


def test_whoever_would_discard_a_card_is_told_of_redraw():
    with pytest.raises(Unreadable, match="'redraw' swaps a hand"):
        read("play vesper, dump the mass driver")


def test_a_plural_is_every_enemy_of_that_name():
    view = Sector().field("Raider").facing("Scout", "Raider", "Scout").view()
    assert GAME.reader(view)("attack the scouts") == ["attack B1, B3"]


def test_all_the_ships_with_no_verb_is_no_attack():
    with pytest.raises(Unreadable):
        read("vesper first then all the ships")
