"""Every card, against figures that are written here apart from the sheet."""

import pytest

from engine.core.errors import ScenarioError
from engine.squads.rules.cards import Kind
from tests.engine.squads.field import Field, skirmish

# Copies, hits, and each attack as range and force.
UNITS = {
    "marines": "Scout Marine 4 1 CC1,LR2; Space Marine 8 2 CC1,MR2; Assault Marine 5 2 CC3,SR2;"
    "Terminator 5 4 CC4,SR3; Force Commander 1 5 CC4,SR2; Librarian 1 3 CC4,SR2;"
    "Apothecary 1 2 CC3; Sergeant 2 4 CC2,SR2; Dreadnaught 1 6 CC4",
    "orks": "Gretchin Mob 4 2 CC1,SR1; Boyz 6 2 CC2,SR2; Choppa Boyz 2 2 CC3,SR1;"
    "Shoota Boyz 2 2 CC1,MR3; Stormboyz 4 1 CC2,SR2; Nobz 4 4 CC4,SR2; Warboss 1 6 CC4,SR2;"
    "Mad Dok 1 2 CC3,SR2; Nob Leader 2 4 CC2,SR2; Killa Kan 2 5 CC4",
    "eldar": "Guardian 6 1 CC1,SR3; Ranger 4 1 CC1,LR2; Howling Banshee 4 3 CC4,SR2;"
    "Warp Spider 4 2 CC1,MR3; Dark Reaper 4 1 CC1,LR4; Avatar of Khane 1 8 CC5;"
    "Farseer 1 3 CC4,SR2; Warlock 2 2 CC2,SR2; Wraithlord 1 7 CC5,SR4,LR4",
    "chaos": "Cultists 7 1 CC1,SR1; Horror Daemon 4 3 CC3,SR2; Chaos Space Marine 5 2 CC1,MR2;"
    "Raptor 3 2 CC3,SR2; Obliterator 3 4 CC4,SR3; Bloodthirster 1 7 CC5; Chaos Lord 1 5 CC4,SR2;"
    "Chaos Sorcerer 1 3 CC4,SR2; Aspiring Champion 2 4 CC3,SR2; Defiler 1 6 CC4",
    "tyranids": "Termagant 4 1 CC1,MR1; Hormagant 4 1 CC1; Genestealer 4 1 CC2;"
    "Tyranid Warrior 4 3 CC4,MR2; Hive Tyrant 1 5 CC4,SR2; Zoanthrope 1 3 CC2,SR2;"
    "Tyrant Guard 2 2 CC3; Lictor 2 4 CC3,SR2; Carnifex 1 6 CC4; Gargoyle 4 2 CC1,MR1;"
    "Biovore 2 2 CC1,LR3; Ravener 2 2 CC3",
}
LEADERS = {
    "marines": "Force Commander, Librarian, Sergeant",
    "orks": "Warboss, Nob Leader",
    "eldar": "Avatar of Khane, Farseer, Warlock, Wraithlord",
    "chaos": "Bloodthirster, Chaos Lord, Chaos Sorcerer, Aspiring Champion",
    "tyranids": "Hive Tyrant",
}
# Copies, effect, and who may use the card: these units, or after "-" all but these.
CARDS = f"""
marines | Heavy Bolter | 2 | MR4 | -
marines | Missile Launcher | 2 | LR5 slow | -
marines | Flamer | 1 | SR3 | -Dreadnaught
marines | Chain Sword | 2 | CC3 | -Dreadnaught
marines | Plasma Gun | 1 | MR4 slow | -Dreadnaught
marines | Plasma Pistol | 1 | SR4 slow | {LEADERS["marines"]}
marines | Daemon Hammer | 1 | CC5 | {LEADERS["marines"]}
marines | Assault Cannon | 1 | MR5 | Terminator, Dreadnaught
marines | Thunder Hammer | 1 | CC5 hits2 | Terminator
marines | Lascannon | 1 | LR4 | Terminator, Dreadnaught
marines | Heavy Flamer | 1 | SR4 | Terminator, Dreadnaught
marines | Teleportation | 2 | extra | Terminator
marines | Frag Grenades | 2 | once SR3 | Scout Marine, Space Marine, Assault Marine
marines | Melta Bombs | 1 | once SR5 | Assault Marine
marines | Infiltrate | 2 | extra | Scout Marine
marines | Air Assault | 2 | extra | Assault Marine
marines | Artillery Support | 4 | once LR5 | Scout Marine, {LEADERS["marines"]}
marines | Psychic Attack | 1 | once LR5 | Librarian
marines | Rally | 4 | draw | {LEADERS["marines"]}
orks | Big Shoota | 4 | MR4 | -
orks | Rokkit Launcha | 4 | LR4 | -
orks | Burna | 2 | SR3 | -Killa Kan
orks | Bomb Chuka | 1 | MR3 | -Killa Kan
orks | Mega Blasta | 1 | MR5 slow | -
orks | Power Klaw | 4 | CC5 | Nobz, {LEADERS["orks"]}
orks | Stikkbombs | 6 | once SR3 | -Gretchin Mob, Warboss, Mad Dok, Killa Kan
orks | Big Gunz | 4 | once LR5 | -
orks | Rokkit Packs | 2 | extra | Stormboyz
orks | Waaagh! | 4 | draw | {LEADERS["orks"]}
eldar | Exarch | 4 | hits2 force | -{LEADERS["eldar"]}
eldar | Executioner Blade | 1 | CC5 | Howling Banshee
eldar | Witchblade | 2 | CC4 | -Wraithlord
eldar | Invisibility | 2 | extra | Ranger
eldar | Warp Jump | 2 | extra | Warp Spider
eldar | War Shout | 2 | extra | Howling Banshee
eldar | Heavy Firepower | 2 | extra | Dark Reaper
eldar | Haywire Grenades | 2 | once SR4 | Warp Spider
eldar | Plasma Grenades | 2 | once SR3 | -{LEADERS["eldar"]}
eldar | Psychic Storm | 1 | once LR5 | Farseer, Warlock
eldar | Mind War | 1 | extra | Farseer, Warlock
eldar | Prism Cannon Fire | 1 | once LR5 | -
eldar | Vyper Missiles | 1 | once LR4 | -
eldar | D-Cannon Fire | 1 | once MR5 | -
eldar | Star Cannon Fire | 1 | once MR4 | -
eldar | To War! | 4 | draw | {LEADERS["eldar"]}
chaos | Heavy Bolter | 2 | MR4 | -Horror Daemon, Bloodthirster
chaos | Missile Launcher | 2 | LR5 slow | -Horror Daemon, Bloodthirster
chaos | Flamer | 1 | SR3 | -Horror Daemon, Bloodthirster, Defiler
chaos | Chain Sword | 1 | CC3 | -Horror Daemon, Bloodthirster, Defiler
chaos | Power Fist | 1 | CC4 | -Horror Daemon, Bloodthirster, Defiler
chaos | Plasma Rifle | 1 | MR4 slow | -Horror Daemon, Bloodthirster, Defiler
chaos | Plasma Pistol | 1 | SR4 slow | Chaos Lord, Chaos Sorcerer, Aspiring Champion
chaos | Auto-Cannon | 1 | MR5 | -Horror Daemon, Bloodthirster
chaos | Lascannon | 1 | LR4 | -Horror Daemon, Bloodthirster
chaos | Heavy Flamer | 1 | SR4 | -Horror Daemon, Bloodthirster
chaos | Corruption | 2 | hits2 force | -Defiler
chaos | Teleportation | 2 | extra | Obliterator
chaos | Frag Grenades | 2 | once SR3 | Chaos Space Marine
chaos | Infiltrate | 2 | extra | Cultists
chaos | Ariel Assault | 2 | extra | Raptor
chaos | Bloodlust | 2 | extra | -{LEADERS["chaos"]}
chaos | Daemon Strength | 2 | extra | {LEADERS["chaos"]}
chaos | Summoned | 2 | extra | Horror Daemon
chaos | Doombolt | 1 | once LR5 | Chaos Sorcerer
chaos | Warp Spawn | 4 | draw | {LEADERS["chaos"]}
tyranids | Barbed Strangler | 2 | LR5 slow | Hive Tyrant, Carnifex
tyranids | Devourer | 2 | MR3 | Tyranid Warrior, Hive Tyrant, Carnifex
tyranids | Rending Claws | 2 | CC3 | -Carnifex
tyranids | Bio-Plasma | 2 | MR4 slow | -Carnifex
tyranids | Implant Attack | 1 | CC4 slow | Hive Tyrant
tyranids | Crushing Claws | 1 | CC5 | Carnifex
tyranids | Venom Cannon | 1 | LR4 | Tyranid Warrior, Hive Tyrant, Carnifex
tyranids | Toxin Sacs | 2 | force | -Carnifex
tyranids | Extended Carapace | 2 | hits1 | -Carnifex
tyranids | Infiltrate | 2 | extra | Genestealer, Lictor
tyranids | Synapse | 2 | extra | Tyranid Warrior
tyranids | Stray Spore Mines | 2 | once LR5 | -
tyranids | Warp Blast | 2 | once LR5 | Zoanthrope
"""
ROWS = [line.split(" | ") for line in CARDS.strip().split("\n")]
TESTED_WITH_THE_RULES = {"Speed & Agility", "Ravenous Assault", "Without Number"}
RACES = skirmish().scenario.races


def units(race):
    return [unit.rsplit(maxsplit=3) for unit in map(str.strip, UNITS[race].split(";"))]


def test_the_decks_have_their_printed_sizes():
    sizes = {name: len(race.printed) for name, race in RACES.items()}
    assert sizes == {"marines": 60, "orks": 60, "eldar": 60, "chaos": 61, "tyranids": 60}


@pytest.mark.parametrize("race", UNITS)
def test_no_card_goes_untested(race):
    tested = {row[1] for row in ROWS if row[0] == race} | {unit[0] for unit in units(race)}
    assert set(RACES[race].designs) - TESTED_WITH_THE_RULES == tested


@pytest.mark.parametrize("race", UNITS)
def test_each_unit_deploys_with_its_hits_and_makes_each_of_its_attacks(race):
    phases = {"LR": "long", "MR": "medium", "SR": "short", "CC": "close"}
    for name, copies, hits, attacks in units(race):
        made = set()
        for attack in attacks.split(","):
            game = Field(race).hold(name).turn(f"deploy {name}\nN1 use {phases[attack[:2]]}")
            made |= set(game.shots())
        assert (game.north.units[0].hits, made) == (int(hits), set(attacks.split(","))), name
        assert RACES[race].printed.count(name) == int(copies)


@pytest.mark.parametrize(("race", "card", "copies", "effect", "who"), ROWS)
def test_each_card_has_its_effect_for_those_who_may_use_it(race, card, copies, effect, who):
    assert RACES[race].printed.count(card) == int(copies)
    attaches = RACES[race].designs[card].kind is Kind.ATTACHMENT
    for unit, *_ in units(race):
        game = Field(race).field(unit).hold(card)
        if (unit in who.lstrip("-").split(", ")) == who.startswith("-"):
            assert "not legal" in game.refusal(
                f"attach {card} to N1" if attaches else f"play {card}"
            )
        elif attaches:
            check_attachment(game, card, effect.split())
        else:
            check_event(game, card, effect.split())


def check_attachment(game, card, effect):
    unit = game.north.units[0]
    hits, force, armed = unit.hits, unit.card.force, effect[0][:2].isupper()
    game.turn(f"attach {card} to N1\nN1 use {card if armed else 'close'}")
    assert unit.hits - hits == sum(int(word[4:]) for word in effect if word.startswith("hits"))
    if armed:
        # A Raptor's own Chain Sword may be used in place of an attached one.
        assert effect[0] in game.shots() or unit.card.weapons[0].name == card
        assert (card not in [w.name for w in unit.ready(2)]) == ("slow" in effect)
    else:
        assert game.shots() == [f"CC{force + ('force' in effect)}"]


def check_event(game, card, effect):
    usual = Field(game.north.race.name).field(game.north.units[0].card.name).turn().shots()
    game.turn(f"play {card}")
    added = {"once": effect[1:], "extra": usual[:1], "draw": []}[effect[0]]
    assert sorted(game.shots()) == sorted(usual + added)
    assert len(game.north.hand) == 2 + 3 * (effect == ["draw"])
    assert game.north.discards == [card]


@pytest.mark.parametrize(
    ("column", "text", "cause"),
    [
        ("type", "Q", "must be U"),
        ("hits", "many", "whole number from 1"),
        ("for", "Termnator", "did you mean 'Terminator'"),
        ("weapons", "Bolter 2", "with a range and a force"),
        ("rule", "slow", "mounts N"),
        ("card", "scout  MARINE", "no other marines card"),
    ],
)
def test_a_fault_in_the_sheet_names_its_row_and_column(column, text, cause):
    document = skirmish().scenario.model_dump()
    document["cards"][1][column] = text
    with pytest.raises(ScenarioError, match=cause) as error:
        skirmish().game.read_scenario(document)
    assert error.value.faults[0].path == ("cards", 1, column)
