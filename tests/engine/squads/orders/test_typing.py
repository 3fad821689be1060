"""Orders as people type them, and talk that only looks like them."""

import pytest

from engine.core.errors import Unreadable
from engine.squads.orders.parsing import GRAMMAR
from tests.engine.squads.field import Dice, Field, new_table


def position():
    game = Field().field("Sergeant", "Librarian").facing("Boyz", "Nob Leader")
    return game.hold("Terminator", "Heavy Bolter", "Psychic Attack", "Space Marine", "Scout Marine")


def read(line, table=None):
    table = table or position().table
    return table.game.reader(table.view("north"))(line)


@pytest.mark.parametrize(
    ("typed", "orders"),
    [
        ("Deploy scout", ["deploy scout marine"]),
        ("deploy terminator then 2 scout", ["deploy terminator", "deploy 2 scout marine"]),
        ("deploy terminator; attack", ["deploy terminator", "attack"]),
        ("deploy all and attack deck", ["deploy all", "attack deck"]),
        ("give heavy bolter to N1", ["attach heavy bolter to N1"]),
        ("attach heavy bolter N1", ["attach heavy bolter to N1"]),
        ("N1 attack at S2", ["N1 attack S2"]),
        ("n 1 attack s 2", ["N1 attack S2"]),
        ("attack S1 with N1", ["N1 attack S1"]),
        ("N1 attack S1 then S2", ["N1 attack S1 then S2"]),
        ("N1 attack S1 then N2 attack S2", ["N1 attack S1", "N2 attack S2"]),
        ("attack leader then advance", ["attack leader", "advance"]),
        ("everyone attack nob please", ["attack nob leader"]),
        ("hold N1", ["N1 hold"]),
        ("attach bolter", ["attach heavy bolter"]),
        ("attach bolter to n1", ["attach heavy bolter to N1"]),
        ("bolter on terminator", ["attach heavy bolter to terminator"]),
        ("give sergeant the heavy bolter", ["attach heavy bolter to sergeant"]),
        ("play heavy bolter on n1", ["attach heavy bolter to N1"]),
        ("play heavy bolter at s1", ["play heavy bolter at s1"]),
        (
            "attach heavy bolter to n1, heavy bolter to n2",
            ["attach heavy bolter to N1", "attach heavy bolter to N2"],
        ),
        ("play terminator & scout", ["deploy terminator, scout marine"]),
        ("deploy three space marines", ["deploy 3 space marine"]),
        ("scouts attack boyz", ["my scout marines attack boyz"]),
        ("deploy 2 scouts", ["deploy 2 scout marine"]),
        ("play h1, heavy bolter on n1", ["deploy terminator", "attach heavy bolter to N1"]),
        ("play h1, heavy bolter", ["deploy terminator", "attach heavy bolter"]),
        ("play terminator at s1", ["play terminator at s1"]),
        ("play terminator", ["deploy terminator"]),
        (
            "play scout, h1 and psychic attack",
            ["deploy scout marine, terminator", "play psychic attack"],
        ),
        ("1 psychic attack at deck", ["play psychic attack at deck"]),
        ("psychic attack on s2", ["play psychic attack at S2"]),
        ("sergeant fires at the nob", ["my sergeant attack nob leader"]),
        ("terminator and scout attack s1", ["my terminator and scout marine attack S1"]),
        ("n1 shoot s1, rest attack s2", ["N1 attack S1", "attack S2"]),
        ("shoot the boyz", ["shoot the boyz"]),
        ("psychic on his deck", ["play psychic attack at deck"]),
        ("bolter n1, psychic s1", ["attach heavy bolter to N1", "play psychic attack at S1"]),
        ("terminator in, h4 to n1", ["deploy terminator", "attach heavy bolter to N1"]),
        ("both psychic attacks at deck", ["play 2 psychic attack at deck"]),
        ("psychic x2 at deck", ["play 2 psychic attack at deck"]),
        ("n1 shoot s1, n2 s2", ["N1 attack S1", "N2 attack S2"]),
        ("bolter on sarge", ["attach heavy bolter to sergeant"]),
        ("psychic at their deck, n1 deck too", ["play psychic attack at deck", "N1 attack deck"]),
        (
            "deploy both marines play psychic kill the boyz",
            ["deploy space marine, scout marine", "play psychic attack", "attack boyz"],
        ),
        ("deploy all kill the boyz", ["deploy all", "attack boyz"]),
        ("Finish off the boyz then nob", ["attack boyz, nob leader"]),
        ("n1 n2 on s2", ["N1 N2 attack S2"]),
        ("sergeant on the nob", ["my sergeant attack nob leader"]),
        ("advance, all on s1 then s2", ["advance", "attack S1, S2"]),
        ("advance, kill the nob", ["advance", "attack nob leader"]),
        ("attack s1 with sergeant", ["my sergeant attack S1"]),
        (
            "deploy terminator and attack nob with it",
            ["deploy terminator", "my terminator attack nob leader"],
        ),
        (
            "deploy scout with bolter",
            ["deploy scout marine", "attach heavy bolter to scout marine"],
        ),
        ("keep h1 h4 h5", ["keep terminator, heavy bolter, psychic attack"]),
        ("bolter to n2, psychic", ["attach heavy bolter to N2", "play psychic attack"]),
        (
            "h1 h2, psychic at the nob",
            ["deploy terminator, space marine", "play psychic attack at nob leader"],
        ),
        (
            "termi in, libr -> s1, rest boyz",
            ["deploy terminator", "my librarian attack S1", "attack boyz"],
        ),
        ("N1 gets the bolter. Scout too", ["attach heavy bolter to N1", "deploy scout marine"]),
        ("keep scout, psychic at deck", ["keep scout marine", "play psychic attack at deck"]),
        ("scout, n1 n2 at s1", ["deploy scout marine", "N1 N2 attack S1"]),
        ("bolter on n1, n1 on s1", ["attach heavy bolter to N1", "N1 attack S1"]),
        ("deploy all and kill the nob", ["deploy all", "attack nob leader"]),
        ("keep scout, terminator in", ["keep scout marine", "deploy terminator"]),
        ("ok Bolter On N1 please", ["attach heavy bolter to N1"]),
        ("sergeant use strongest, rest on s1", ["my sergeant use strongest", "attack S1"]),
        ("equip bolter, psychic at s1", ["attach heavy bolter", "play psychic attack at S1"]),
        ("Kill S1", ["attack S1"]),
        ("Advance, gg", ["advance"]),
        ("kill s1 first", ["attack S1"]),
        ("attack leader first then s1", ["attack leader, S1"]),
    ],
)
def test_a_line_with_one_meaning_is_rewritten(typed, orders):
    assert read(typed) == orders


@pytest.mark.parametrize(
    "typed",
    ["psychic at boyz, bolter at s2, frag s1", "psychic at nob, melta at s2, frag s1"],
)
def test_a_correction_loses_none_of_a_lines_orders(typed):
    with pytest.raises(Unreadable) as error:
        read(typed)
    assert error.value.correction == ""


def test_gear_in_the_plural_is_not_given_to_the_last_unit_alone():
    lines = read("deploy scout and terminator with bolters")
    assert lines[1:] == ["attach heavy bolter to scout marine", "attach heavy bolter to terminator"]
    assert position().refusal("\n".join(lines))


@pytest.mark.parametrize(
    "typed",
    [
        *("heavy flamer", "scout, heavy flamer to n1", "keep scout and psychic at deck"),
        *("don't deploy scout, terminator", "scout if you can", "bolter to n1 or n2"),
        *("N1 Sergeant", "H1 Terminator", "Terminator, Heavy Bolter", "N1 Sergeant hits S1 Boyz"),
        *(
            "terminator was great",
            "scout, bolter, psychic at s1",
            "scout",
            "n1 at s1 and attack s2",
        ),
    ],
)
def test_clauses_that_leave_a_doubt_play_nothing(typed):
    try:
        lines = read(typed)
    except Unreadable:
        return
    assert position().refusal("\n".join(lines))


def test_the_clause_at_fault_is_named():
    with pytest.raises(Unreadable, match="the fault begins at 'frob s2'"):
        read("terminator in, bolter on n1, frob s2, advance")


def stocked():
    game = Field().field("Sergeant", "Apothecary", "Space Marine").facing("Boyz", "Nobz")
    units = "Terminator", "Scout Marine", "Scout Marine"
    return game.hold(*units, "Missile Launcher", "Rally", "Rally")


@pytest.mark.parametrize(
    ("typed", "orders"),
    [
        ("Advance, no rally", "advance|keep 2 rally"),
        ("Dont play rally", "keep 2 rally"),
        ("save the rally", "keep 2 rally"),
        ("keep the rallies", "keep 2 rally"),
        ("advance except rally", "advance|keep 2 rally"),
        ("advance but keep one rally", "advance|keep rally"),
        ("advance but only play one rally", "advance|play rally|keep rally"),
        ("advance but N1 attack S2", "advance|N1 attack S2"),
        ("deploy all but the terminator", "deploy all|keep terminator"),
        ("deploy all 3", "deploy terminator, 2 scout marine"),
        ("deploy my units, keep one scout", "deploy terminator, scout marine|keep scout marine"),
        (
            "terminator in. N3, N1 and the terminator fire at his deck",
            "deploy terminator|my N3 and N1 and terminator attack deck",
        ),
        ("n1 and n2 both attack s2", "N1 N2 attack S2"),
        ("2 attack s1", "N2 attack S1"),
        ("apothecary heals the sergeant", "heal the sergeant"),
        ("just advance", "advance"),
        ("Advance, attack deck. Finish him!", "advance|attack deck"),
    ],
)
def test_a_hurried_line_is_read_and_accepted(typed, orders):
    game = stocked()
    lines = read(typed, game.table)
    assert lines == orders.split("|")
    assert game.send("north", "\n".join(lines)).actions


@pytest.mark.parametrize(
    "typed",
    ["no rally, terminator", "all but n1 attack s1", "save the sergeant", "no luck", "my units"],
)
def test_what_may_not_be_about_the_hand_keeps_and_plays_nothing(typed):
    with pytest.raises(Unreadable) as error:
        read(typed, stocked().hold("Sergeant").table)
    assert error.value.correction == ""


def test_a_number_that_does_not_fit_the_hand_is_refused():
    with pytest.raises(Unreadable, match="you hold 3 units, not 4") as error:
        read("deploy all 4", stocked().table)
    assert error.value.correction == ""


def test_ids_and_names_in_one_list_all_obey():
    game = stocked().turn("deploy terminator\nmy N3 and terminator attack S2\nattack S1")
    assert sorted(game.targets()) == ["S1", "S1", "S2", "S2"]


@pytest.mark.parametrize("order", ["heal", "arm speed & agility against"])
def test_a_name_that_fits_one_unit_does_what_its_id_does(order):
    def steps(who):
        game = Field("eldar").field("Guardian", "Warlock").hold("Speed & Agility")
        plan, secret = game.send("north", f"{order} {who}").actions[0].sealed
        return plan, secret["steps"]

    assert steps("the warlock") == steps("N2") != steps("N1")


def test_a_slip_in_one_clause_is_corrected_in_the_whole_line():
    with pytest.raises(Unreadable, match="'missle'") as error:
        read("Terminator in. Missle launcher on N3. No rally", stocked().table)
    meant = ["deploy terminator", "attach missile launcher to N3", "keep 2 rally"]
    assert error.value.correction.splitlines() == meant


def test_the_suggestion_for_a_faulty_clause_has_all_the_others():
    with pytest.raises(Unreadable, match="begins at 'frob rally'") as error:
        read("advance, frob rally. n1 attack s1", stocked().table)
    assert error.value.suggestion.splitlines() == ["advance", "...", "N1 attack S1"]
    assert error.value.correction == ""


def test_an_exclamation_beside_an_order_is_passed_over():
    assert read("Ouch. Deploy everyone") == ["deploy all"]
    assert read("Advance and attack deck. gg") == ["advance", "attack deck"]


def test_a_clause_after_a_named_unit_is_not_given_to_the_whole_squad():
    with pytest.raises(Unreadable):
        read("sergeant use strongest and attack s2")


def test_a_word_that_both_sides_share_is_known_by_where_it_stands():
    game = Field(south="marines").field("Space Marine").facing("Scout Marine")
    game.hold("Chain Sword")
    assert read("marine shoots the marine", game.table) == ["my space marine attack scout marine"]
    assert read("chain sword on marine", game.table) == ["attach chain sword to space marine"]
    assert read("deploy marine", game.hold("Assault Marine").table) == ["deploy assault marine"]


def test_a_name_after_a_target_is_not_played_if_the_enemy_has_it_too():
    game = Field(south="marines").hold("Terminator", "Sergeant").facing("Librarian", "Terminator")
    meant = ["deploy sergeant", "attack librarian, terminator"]
    assert read("sergeant, kill the librarian, terminator", game.table) == meant


def test_both_means_all_only_if_there_are_two():
    game = Field().hold("Terminator", "Sergeant")
    assert read("deploy both", game.table) == ["deploy all"]
    assert read("both units in", game.table) == ["deploy terminator, sergeant"]
    assert read("deploy both", game.hold("Librarian").table) == ["deploy both"]


def test_a_whole_name_is_short_for_another_only_if_that_card_alone_is_in_hand():
    game = Field().hold("Heavy Flamer")
    assert read("attach flamer", game.table) == ["attach heavy flamer"]
    assert read("attach flamer", game.hold("Flamer").table) == ["attach flamer"]


def test_a_target_at_the_end_of_a_list_is_for_the_cards_that_attack():
    table = Field().hold("Rally", "Artillery Support").table
    meant = ["play rally", "play artillery support at deck"]
    assert read("play rally, artillery on deck", table) == meant
    assert read("play artillery support, rally at deck", table)[1:] == []


def test_a_unit_attacks_by_name_in_the_mail_that_deploys_it():
    game = Field().field("Space Marine", "Space Marine").hold("Terminator").facing("Boyz", "Nobz")
    assert "Space Marine may be N1 or N2" in game.refusal("my space marine attack S1")
    game.turn("advance\nmy terminator attack S1\nmy space marines attack S2")
    assert game.targets() == ["S2", "S2", "S1"]


@pytest.mark.parametrize("typed", ["Hi! I'll take the marines", "marines please", "play marines"])
def test_a_printed_deck_is_chosen_in_any_words(typed):
    assert read(typed, new_table(Dice())) == ["deck marines"]


def test_a_deck_list_may_shorten_any_card_of_the_pack():
    assert read("4 scout; 2 nobz", new_table(Dice())) == ["4 scout marine", "2 nobz"]


def test_a_word_that_two_cards_in_hand_share_is_not_guessed_at():
    with pytest.raises(Unreadable, match="nothing is called 'marine'"):
        read("deploy marine")


def test_a_line_with_two_meanings_is_refused():
    with pytest.raises(Unreadable) as error:
        read("N1 use strongest and attack S2")
    assert error.value.correction == ""


def test_a_misspelt_name_is_not_taken_for_talk_because_of_its_small_words():
    with pytest.raises(Unreadable, match="nothing is called") as caught:
        read("deploy avatar of khaine")
    assert caught.value.suggestion.startswith("deploy avatar")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("advnace", "advance"), ("n1 atack s2", "N1 attack S2"), ("depoly all", "deploy all")],
)
def test_a_slip_gets_a_suggestion(typed, meant):
    with pytest.raises(Unreadable) as error:
        read(typed)
    assert error.value.suggestion == meant


@pytest.mark.parametrize(
    "line",
    [
        *("thanks, see you on friday", "attack is the best defence, as they say", "play again?"),
        *("keep up the good work", "hold on a moment", "well played", "sent from my phone"),
        *("pass the salt", "Play it safe", "Nice attack on my flagship!", "Take care", "Hold on"),
        *("Call me later", "General Manager", "Keep well", "use your head", "Heal soon"),
        *("My deck is attached.", "Deck is attached"),
        *("Shoot!", "Fire away", "Target practice", "Give me a break", "My cat attacks postmen"),
        *("Safety first", "Kill me now", "Hit the road", "All on me", "Focus on the job"),
    ],
)
def test_talk_is_no_order_and_gets_no_suggestion(line):
    with pytest.raises(Unreadable) as error:
        read(line)
    assert error.value.suggestion == ""


def test_gear_in_the_plural_is_every_copy():
    table = Field().hold("Space Marine", "Space Marine", "Heavy Bolter", "Heavy Bolter").table
    assert (
        read("heavy bolters on the marines", table) == ["attach heavy bolter to space marine"] * 2
    )


def test_each_seats_phrasebook_has_its_own_ids():
    table = position().table
    for seat, example in [("north", "heal N4"), ("south", "heal S4")]:
        assert example in dict(table.game.phrasebook(table.view(seat)))


@pytest.mark.parametrize(
    ("typed", "orders"),
    [
        ("everything in", ["deploy all"]),
        ("I'll deploy the terminator", ["deploy terminator"]),
        ("put down the scout, aim at the boyz", ["deploy scout marine", "attack boyz"]),
        ("advance but hold the bolter", ["advance", "keep heavy bolter"]),
    ],
)
def test_everyday_verbs_are_read(typed, orders):
    assert read(typed) == orders


def test_a_complaint_does_not_blame_the_words_of_its_own_example():
    with pytest.raises(Unreadable) as error:
        GRAMMAR.parse("deploy all over this whole wide place")
    assert "'over' means nothing after 'deploy all'" in str(error.value)


def test_a_name_before_attack_is_never_a_card_to_deploy():
    table = Field().field("Space Marine").facing("Boyz").hold("Scout Marine").table
    with pytest.raises(Unreadable):
        read("marines attack weakest", table)
