"""Attack! with the shipped pack: setting up, reading orders, secrets, and the computer player."""

from collections import Counter
from random import Random

import pytest

from engine.core.bots import bots_of, play_turn
from engine.core.chance import FastDealer, ScriptedDealer
from engine.core.errors import Illegal, ScenarioError
from engine.core.game import Action, Setup
from engine.core.notes import Refused
from engine.core.syntax import order_lines
from engine.core.table import Table
from engine.spacewar.attack import Attack
from engine.spacewar.attack.rules.deployment import sealed_layout
from pbem.catalog.scenarios import load_scenario
from tests.support.games import check, opened, play_on, started


def dealt(name="attack", seed=None, **options):
    """Without a seed, red holds the first 16 cards of the pack and moves first."""
    dealer = ScriptedDealer([1]) if seed is None else FastDealer(Random(seed))
    scenario = load_scenario(f"spacewar/{name}").scenario
    return Table.start(Attack(), Setup(scenario, 1, options), dealer)[0]


def set_up(table, orders, seat="red"):
    """The names by square, and the general's square."""
    table.play(seat, order_lines(orders))
    cards, general = sealed_layout(table.view(seat))
    return {square: table.state.scenario.units[n].name for square, n in cards.items()}, general


def test_a_player_fixes_the_general_and_some_cards_and_the_rest_are_filled_in():
    orders = "General: LT. COMMANDER CHAVEZ\nplace chavez at 2,6\nplace brother-janner 8, 5"
    names, general = set_up(dealt(), orders)
    assert (general, names[2, 6], names[8, 5]) == ((2, 6), "Lt Commander Chavez", "Brother Janner")
    assert len(set(names.values())) == 16


def test_the_general_may_be_given_by_his_square_and_a_card_by_its_id():
    names, general = set_up(dealt(), "general 3,5\nplace C9 3,5")
    assert names[general] == "Gideon Fax"


@pytest.mark.parametrize(
    ("orders", "cause"),
    [
        ("general Gidion Fax", "did you mean 'Gideon Fax'"),
        ("general Boglob", "you were not dealt Boglob"),
        ("general Brother", "could be"),
        ("place Chavez 1,4", "you set up in rows 5-8"),
        ("place Chavez 3,5", "3,5 is terrain"),
        ("place Chavez 1,5\nplace Fax 1,5", "Line 2.*Chavez already stands at 1,5"),
        ("general Chavez 1,5\nplace Chavez 2,5", "Chavez already stands at 1,5"),
        ("general Chavez\ngeneral Fax", "one general"),
        (
            "general 1,5"
            + "".join(f"\nplace C{n + 1} {n % 8 + 1},{n // 8 + 7}" for n in range(16)),
            "to stand at 1,5, but no card does",
        ),
        ("setup\n1,7 to 1,5", "play begins when every army is set up"),
    ],
)
def test_a_faulty_set_up_is_refused_with_its_cause(orders, cause):
    table = dealt(terrain=True)
    with pytest.raises(Refused, match=cause):
        table.play("red", order_lines(orders))
    assert table.to_act == ("red", "blue")


def test_a_set_up_can_be_replaced_until_the_last_is_in_and_end_does_not_pass_the_first_turn():
    table = dealt()
    set_up(table, "general Chavez 1,8")
    assert set_up(table, "general Fax 5,5")[1] == (5, 5)
    table.dealer.dice[0] = 2
    table.play("blue", order_lines("setup\nend"))
    assert (table.to_act, table.state.owner((5, 5))) == (("blue",), "red")
    with pytest.raises(Refused, match="set up already"):
        table.play("red", order_lines("setup"))


def test_what_is_public_of_a_set_up_is_its_squares_alone():
    seen = []
    for orders in ("general Chavez 1,8\nplace Fax 5,7", "general Fax 7,7\nplace Janner 1,8"):
        table = dealt()
        played = table.play("red", order_lines(orders))
        events = played.events + table.play("blue", order_lines("setup")).events
        texts = [action.text for action in played.actions]
        seen.append((texts, events, table.state.dump(), table.dealer.known("blue")))
    assert seen[0] == seen[1]


def test_the_automatic_general_cannot_be_told_from_the_squares_or_the_cards_held():
    posts = Counter()
    for seed in range(60):
        table = dealt(seed=seed, packs=2)
        names, general = set_up(table, "setup")
        assert {row for _, row in names} == {7, 8}
        posts[general] += 1
    assert len(posts) == 8


def test_with_two_packs_a_player_picks_sixteen_from_a_whole_pack():
    table = dealt(packs=2)
    names, _ = set_up(table, "pick Alen the Seer, Corporal Higgs\npick Boglob")
    assert len(names) == 16
    assert {"Alen the Seer", "Corporal Higgs", "Boglob"} <= set(names.values())
    with pytest.raises(Refused, match="an army has 16 cards, and this makes 17"):
        set_up(table, "\n".join(f"pick {unit.name}" for unit in table.state.scenario.units[:17]))


def test_four_players_set_up_ten_cards_each_in_their_corners_and_one_may_resign_first():
    table = dealt("attack-4", seed=1)
    for seat in ("red", "blue", "yellow"):
        table.play(seat, order_lines("setup"))
    table.play("green", order_lines("resign"))
    corners = Counter((s.seat, x > 4, y > 4) for (x, y), s in table.state.stands.items())
    assert corners == dict.fromkeys(
        [("red", False, True), ("blue", False, False), ("yellow", True, True)], 10
    )


@pytest.mark.parametrize(("place", "value"), [(1, [[1, 1]] * 16), (2, 34), (2, [0]), (-1, 1)])
def test_a_forged_set_up_is_exposed_by_its_secrets_and_does_not_crash_a_replay(place, value):
    table = dealt()
    sealed = list(table.game.actions(table.view("red"))[0].sealed)
    sealed[place] = value
    forged = Action("setup", tuple(sealed))
    with pytest.raises(Illegal):
        table.game.check_secrets(table.view("red"), forged)
    table.apply_in_public("red", forged, table.dealer)
    table.play("blue", order_lines("setup"))
    assert len(table.state.army("red")) == 16


def test_a_mid_game_save_opens_no_enemy_card_or_rank_on_the_board():
    log = play_on(started(opened("spacewar/attack")), batches=90)
    assert log.table.state.killed
    assert not log.closing
    for seat in (*log.seats, None):
        match = check(log, seat).match
        known = match.dealer.known(seat)
        for stand in match.table.state.stands.values():
            assert (stand.card in known, stand.rank in known) == (stand.seat == seat,) * 2


def test_every_set_up_on_offer_can_be_sent_whatever_the_cards_are_called():
    document = load_scenario("spacewar/attack").scenario.model_dump()
    odd = ["The One Who Is", "Unit #7", "Smith, John", "Squad 1,2", "Who?", "Dreadnought at"]
    for row, name in zip(document["cards"], odd, strict=False):
        row["name"] = name
    game = Attack()
    table, _ = Table.start(game, Setup(game.read_scenario(document), 1), ScriptedDealer())
    for action in game.actions(table.view("red")):
        assert table.preview("red", order_lines(game.spell(action))).actions == [action]
        assert game.reader(table.view("red"))(game.spell(action)) == [game.spell(action)]


def test_a_pack_that_is_too_small_is_refused():
    document = load_scenario("spacewar/attack").scenario.model_dump()
    with pytest.raises(ScenarioError, match="at least 32 cards, and this one has 31"):
        Attack().read_scenario({**document, "cards": document["cards"][:31]})


@pytest.mark.parametrize("seat", ["red", "blue"])
def test_the_tactical_player_beats_the_random_one(seat):
    wins, bots = 0, bots_of(Attack())
    for seed in range(10):
        table, generator = dealt(seed=seed, abilities=bool(seed % 2)), Random(seed)
        while not table.outcome:
            mover = table.to_act[0]
            play_turn(table, mover, bots["tactical" if mover == seat else "random"], generator)
        wins += table.outcome.winners == (seat,)
    assert wins >= 7
