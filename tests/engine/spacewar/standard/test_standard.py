"""The standard game. With an unshuffled pack, red has the first cards and blue the next."""

import json

import pytest

from engine.core.errors import Illegal
from engine.core.game import Action
from pbem.reports.report import Extras, Referee, report
from tests.engine.spacewar.laid import laid, play, refusal, row, shipped, story
from tests.support.games import REFEREE, check, opened, send, started

SIX = [
    row("Ann", "915111"),
    row("Bob", "191111"),
    row("Cy", "111911"),
    row("Di", "555555"),
    row("Ed", "555555"),
    row("Flo", "555555"),
]


def held(table):
    names = [unit.name for unit in table.setup.scenario.units]
    stacks = table.state.stacks.values()
    return [" ".join(names[table.dealer.values[card]] for card in stack) for stack in stacks]


def test_stacks_are_equal_and_only_the_caller_sees_his_top_card():
    table = shipped("standard-4", seed=0)
    assert [len(stack) for stack in table.state.stacks.values()] == [8] * 4
    assert [len(table.view(seat).known) for seat in table.seats] == [1, 0, 0, 0]


def test_the_winner_goes_under_its_stack_the_loser_dies_and_the_call_passes():
    table = laid("standard", SIX)
    assert story(table, play(table, "red", "Call WS")) == [
        "Round 1: red calls Weapon Skill. Red's Ann (9) kills blue's Di (5)."
    ]
    assert (held(table), table.to_act) == (["Bob Cy Ann", "Ed Flo"], ("blue",))


def test_all_the_highest_cards_survive_a_tie():
    table = laid("standard", SIX, players=3, order=[0, 1, 3, 4, 2, 5])
    play(table, "red", "speed")
    assert held(table) == ["Bob Ann", "Ed Di", "Flo"]


def test_the_call_skips_a_player_who_is_out_and_the_last_with_a_card_wins():
    table = laid("standard", [SIX[0], SIX[1], SIX[3]], players=3)
    assert "Blue has no cards left, and is out." in story(table, play(table, "red", "call speed"))
    assert "you are out" in refusal(table, "blue", "always best")
    play(table, "green", "call bravery")
    assert table.outcome.winners == ("green",)


def test_endless_ties_stop_at_the_limit_and_equal_stacks_share_the_win():
    table = laid("standard", [row("Ann"), row("Bob")], packs=2)
    play(table, "blue", "always best")
    play(table, "red", "always best")
    assert (table.state.round, table.outcome.winners) == (12, ("red", "blue"))


def test_odds_count_the_unseen_cards_and_a_top_card_that_has_been_seen():
    table = laid("standard", [SIX[0], SIX[1], SIX[3], SIX[4]], order=[0, 1, 2, 3])
    notes = {option.order: option.note for option in table.game.options(table.view("red"))}
    assert notes["call speed"] == "Wins 33%, ties 67%, dies 0%."
    play(table, "red", "call speed")
    play(table, "blue", "call speed")
    notes = {option.order: option.note for option in table.game.options(table.view("red"))}
    assert notes["call speed"] == "Wins 0%, ties 100%, dies 0%."


def test_play_goes_on_until_somebody_without_a_standing_call_must_call():
    table = laid("standard", SIX)
    play(table, "blue", "always speed for ED")
    played = play(table, "red", "call weapon skill\nend")
    assert "blue calls Speed (a standing call)" in story(table, played)[1]
    assert (table.state.round, table.to_act, played.ended) == (3, ("red",), True)


def test_a_mail_is_read_whole_before_any_round_is_played():
    table = laid("standard", SIX)
    assert "calls Toughness" in story(table, play(table, "red", "always best\nAnn: toughness"))[1]
    table = laid("standard", SIX)
    assert "calls Speed." in story(table, play(table, "red", "always best\ncall speed"))[1]


def test_a_player_may_be_asked_about_one_card_and_may_drop_all_his_calls():
    table = laid("standard", SIX)
    play(table, "red", "always best\nalways ask for ann")
    assert table.state.round == 1
    play(table, "red", "always ask")
    facts = dict(table.game.status(table.view("red")).facts)
    assert facts["Your standing calls"].startswith("none")


@pytest.mark.parametrize(
    ("seat", "orders", "cause"),
    [
        ("blue", "call speed", "it is red's call"),
        ("blue", "end", "it is red's call"),
        ("red", "call speed\ncall bravery", "a mail may hold one call"),
        ("red", "call speed\nalways best for floo", "did you mean 'Flo'?"),
        ("red", "always ask", "your standing calls already"),
    ],
)
def test_a_bad_mail_is_refused_whole(seat, orders, cause):
    assert cause in refusal(laid("standard", SIX), seat, orders)


@pytest.mark.parametrize("payload", [None, 7, "luck", ["speed"], {"*": ["speed"]}])
def test_a_forged_payload_is_illegal_or_counts_for_nothing(payload):
    table = laid("standard", SIX)
    for text in ("end", "stand"):
        with pytest.raises(Illegal):
            table.apply("red", Action(text, (payload,)))
    table.apply_in_public("red", Action("stand", (payload,)), table.dealer)
    assert table.state.round == 1


def test_the_rest_play_on_when_the_caller_resigns():
    table = laid("standard", SIX, players=3)
    play(table, "blue", "always bravery")
    play(table, "red", "resign")
    assert (held(table), table.to_act) == (["", "Di Cy", "Flo"], ("green",))


def test_neither_a_save_nor_a_report_gives_away_a_hidden_card_or_a_standing_call():
    log = started(opened("spacewar/standard"))
    stacks, values = log.table.state.stacks, log.dealer.values
    names = [log.setup.scenario.units[values[card]].name for card in stacks["red"]]
    send(log, "red", f"always speed for {names[1]}")
    assert not check(log, "blue").match.dealer.known("blue")
    assert not any(names[1] in json.dumps(entry.model_dump()) for entry in log.entries[1:])
    send(log, "red", "call best")
    known = check(log, "blue").match.dealer.known("blue")
    assert [card in known for card in stacks["blue"][:2] + stacks["red"][:1]] == [1, 0, 0]
    assert log.table.state.plans["red"] not in known
    mail = report(log, "blue", 0, Referee("referee@club.test", REFEREE), Extras())
    assert [name for name in names if name in mail.text] == names[:1]


def mails(table, orders):
    sent = dict.fromkeys(table.seats, 0)
    while not table.outcome:
        sent[seat := table.to_act[0]] += 1
        play(table, seat, orders(seat))
    return sent


@pytest.mark.parametrize("name", ["standard", "standard-3", "standard-6"])
def test_always_best_is_the_only_mail_that_a_player_need_send(name):
    table = shipped(name, seed=1, packs=4)
    assert mails(table, lambda seat: "always best" if seat == "red" else "call best")["red"] == 1


def test_even_by_hand_one_pack_takes_at_most_twenty_mails():
    games = (shipped("standard", seed) for seed in range(10))
    assert max(max(mails(table, lambda _: "call best").values()) for table in games) <= 20
